// Each job of the page in Chromium, on a desktop by keyboard and on a phone by touch.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { build, preview } from "vite";

import { launchBrowser, MINIMAL, native, nativeJson, PACKAGE, puzzles, scratchFolder } from "./support.js";

const vite = {
  configFile: join(PACKAGE, "vite.config.js"),
  root: join(PACKAGE, "page"),
  logLevel: "error",
  build: { outDir: scratchFolder() },
  preview: { port: 0 },
};
await build(vite);
const server = await preview(vite);
after(() => server.close());
const [address] = server.resolvedUrls.local;
const browser = await launchBrowser();
const puzzle = puzzles[1];
const [record] = nativeJson("classify - --scale everyday --with er,effort,solution --records -", puzzle);

const DEVICES = {
  desktop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
};

for (const [device, settings] of Object.entries(DEVICES)) {
  /** A test that also fails if the page throws, fetches from elsewhere, or is wider than its window. */
  const job = (name, steps) =>
    test(`${device}: ${name}`, async () => {
      const context = await browser.newContext(settings);
      const page = await context.newPage();
      const faults = [];
      page.on("pageerror", error => faults.push(error.message));
      page.on("console", message => message.type() === "error" && faults.push(message.text()));
      context.on("request", request => request.url().startsWith(address) || faults.push(request.url()));
      const use = target => (settings.hasTouch ? target.tap() : target.press("Enter"));
      const press = (name, role = "button") => use(page.getByRole(role, { name, exact: true }).first());
      const sees = text => page.getByText(text).filter({ visible: true }).first().waitFor();
      await page.goto(address);
      await steps({ page, press, sees });
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), settings.viewport.width);
      assert.deepEqual(faults, []);
      await context.close();
    });
  const cells = page => page.getByRole("gridcell");
  const grid = async page => (await cells(page).allTextContents()).map(text => text || ".").join("");

  job("grades a pasted grid, and says what is wrong with a bad one", async ({ page, press, sees }) => {
    await page.fill("#list", puzzle.replace(/.{9}/g, "$&\n"));
    await press("Grade");
    await sees(`Level: ${record.level}`);
    await sees(`ER ${record.er.toFixed(1)}`);
    await sees(`About ${Math.round(record.effort / 60)} min`);
    for (const [text, cause] of [
      [puzzle.slice(1), /80/],
      [".".repeat(81), /more than one solution/],
      ["hello", /no puzzle/],
    ]) {
      await page.fill("#list", text);
      await press("Grade");
      await sees(cause);
    }
  });

  job("draws the report of a dropped list, whose name stays text", async ({ page, sees }) => {
    const list = ["id,puzzle", ...puzzles.slice(0, 300).map((it, place) => `${place},${it}`)].join("\r\n");
    const dataTransfer = await page.evaluateHandle(list => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([list], "<img src=x>.csv"));
      return transfer;
    }, list);
    await page.dispatchEvent("h1", "drop", { dataTransfer });
    await sees("Read 300 puzzles from <img src=x>.csv");
    assert.equal(await page.locator("tbody tr").count(), 100);
    const hard = nativeJson("classify - --scale everyday --records -", list).filter(it => it.level === "Hard");
    const row = page.frameLocator("iframe").getByRole("row", { name: RegExp(`^Hard ${hard.length} `) });
    await row.locator(".bar").waitFor();
  });

  job("asks which of two columns to read", async ({ page, press, sees }) => {
    await page.fill("#list", `one,other\n${puzzles[0]},${puzzle}\n`);
    await press("Grade");
    await page.getByLabel("The column with the puzzles").fill("other");
    await press("Read this column");
    await sees(`Level: ${record.level}`);
  });

  job("stays usable during a long list, and stops it", async ({ page, press, sees }) => {
    const buffer = Buffer.from(readFileSync(MINIMAL, "utf8").repeat(20));
    await page.setInputFiles("#file", { name: "long.txt", mimeType: "text/plain", buffer });
    await sees(/so far/);
    await press("Stop");
    await sees("Stopped.");
    await press("Example");
    await sees("Level: Fiendish");
  });

  job("steps through a solution", async ({ page, press, sees }) => {
    const [{ steps }] = nativeJson(`explain ${puzzle} --order hints --short --json`);
    await press("Steps", "link");
    await page.fill("#puzzle", puzzle.replace(/(...)(...)(...)/g, "| $1 | $2 | $3 |\n"));
    await press("Show the steps");
    await sees(steps[0].sentence);
    await (settings.hasTouch ? press("Next") : page.keyboard.press("ArrowRight"));
    await sees(`Step 2 of ${steps.length}`);
    await press("Next hard");
    await sees(steps.slice(2).find(step => !step.places.length).sentence);
    assert.ok(await page.locator("#step img").evaluate(image => image.decode().then(() => image.width > 300)));
  });

  job("makes a puzzle of a level, and finishes it by hints", async ({ page, press, sees }) => {
    await press("Play", "link");
    await sees("Level: Easy");
    await page.selectOption("#level", "Hard");
    await press("New puzzle");
    await sees("Level: Hard");
    const made = await grid(page);
    assert.equal(nativeJson("classify - --scale everyday --records -", made)[0].level, "Hard");
    for (const label of ["Hint", "Where?", "How?"]) await press(label);
    await page.locator("#told img").first().waitFor();
    await (settings.hasTouch ? press("Fill it in") : page.locator('[aria-selected="true"]').press("h"));
    assert.equal(await page.locator('[role="gridcell"]:focus:not([aria-selected="true"])').count(), 0);
    await page.evaluate(async () => {
      while (!document.querySelector("#told").textContent.includes("solved")) {
        document.querySelector("#hint").click();
        await new Promise(resolve => setTimeout(resolve, 2));
      }
    });
    assert.deepEqual([await grid(page)], native("solve -", made));
  });

  job("takes digits and notes, finds a mistake, and keeps the game", async ({ page, press, sees }) => {
    await press("Example");
    await press("Play");
    await sees("Level: Fiendish");
    const key = (label, key) => (settings.hasTouch ? press(label) : page.keyboard.press(key));
    await (settings.hasTouch ? cells(page).nth(1).tap() : cells(page).first().press("ArrowRight"));
    const wrong = String((record.solution[1] % 9) + 1);
    await key(wrong, wrong);
    await key("Hint", "h");
    await page.locator("#told .bad", { hasText: "r1c2" }).waitFor();
    await key("Undo", "u");
    assert.equal(await grid(page), puzzle);
    for (const [label, pressed] of [
      ["Notes", "n"],
      ["2", "2"],
      ["5", "5"],
    ])
      await key(label, pressed);
    await page.reload();
    await page.getByRole("gridcell", { name: "Row 1, column 2: notes 2 5" }).click();
    await key("Erase", "Delete");
    assert.equal(await grid(page), puzzle);
  });
}
