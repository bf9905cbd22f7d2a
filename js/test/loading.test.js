// The ways to import the installed package, and the code in its docs.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { build, createServer, preview } from "vite";

import { launchBrowser, native, PACKAGE, project, ROOT } from "./support.js";

const { folder, write } = project();
const browser = await launchBrowser();
const [puzzle] = native("generate --count 1 --seed 1");

/** An app that makes a puzzle on its main thread, and another in a worker, to which it writes at once. */
function writeApp(specifier) {
  const imports = `import { generate } from "${specifier}";`;
  write("index.html", '<!doctype html><script type="module" src="main.js"></script>');
  write("worker.js", `${imports} onmessage = ({ data }) => postMessage(generate(1, data)[0]);`);
  write(
    "main.js",
    `${imports}
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.postMessage({ seed: 1 });
    worker.onmessage = ({ data }) => document.body.innerHTML = "<p>" + [data, generate(1, { seed: 1 })] + "</p>";`,
  );
}

async function check(context, server) {
  context.after(() => server.close());
  const page = await browser.newPage();
  page.on("pageerror", error => context.diagnostic(error.message));
  await page.goto(server.resolvedUrls.local[0]);
  assert.equal(await page.textContent("p"), `${puzzle},${puzzle}`);
  await page.close();
}

const vite = { root: folder, configFile: false, logLevel: "error", server: { port: 0 }, preview: { port: 0 } };

test("from a script of type module, as plain files", async context => {
  writeApp("./node_modules/ninefold/dist/index.js");
  await check(context, await preview({ ...vite, build: { outDir: "." } }));
});

test("with Vite's server", async context => {
  writeApp("ninefold");
  await check(context, await (await createServer(vite)).listen());
});

test("with Vite's build", async context => {
  writeApp("ninefold");
  await build({ ...vite, build: { chunkSizeWarningLimit: Infinity } });
  await check(context, await preview(vite));
});

test("the code in the docs runs in Node, and has the right types", () => {
  const node = (...args) => execFileSync(process.execPath, args, { cwd: folder, stdio: ["ignore", "pipe", 2] });
  const pages = ["js/README.md", "docs/javascript.md", "docs/guides/apps.md"];
  const names = pages.map((page, place) => {
    const blocks = [...readFileSync(join(ROOT, page), "utf8").matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code);
    // A block that starts with a file's name is for a browser.
    const code = blocks.filter(block => !/^\/\/ \w+\.js/.test(block)).join("\n");
    assert.match(code, /from "ninefold/, page);
    write(`page${place}.js`, code);
    node(`page${place}.js`);
    return `page${place}.js`;
  });
  const flags = "--noEmit --strict --checkJs --noImplicitAny false --module nodenext --target es2022".split(" ");
  execFileSync(process.execPath, [join(PACKAGE, "node_modules/typescript/bin/tsc"), ...flags, ...names], {
    cwd: folder,
    stdio: ["ignore", 2, 2],
  });
});

test("the package does not tell where it was built", () => {
  const module = readFileSync(join(folder, "node_modules/ninefold/dist/wasm/main/bytes.js"), "utf8");
  assert.ok(module.includes("ninefold/src/solver") && !module.includes(join(ROOT, "src")));
});
