import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

export const PACKAGE = fileURLToPath(new URL("..", import.meta.url));
export const ROOT = join(PACKAGE, "..");
export const MINIMAL = join(ROOT, "datasets/minimal.txt");
export const puzzles = lines(readFileSync(MINIMAL, "utf8")).filter(line => !line.startsWith("#"));

export function lines(text) {
  return text.split("\n").filter(Boolean);
}

/** The lines that the native command prints. Its exit status is 1 if a line of the input is malformed. */
export function native(args, input = "") {
  const command = process.env.NINEFOLD ?? join(ROOT, "target/debug/ninefold");
  const ran = spawnSync(command, args.split(" "), { input, encoding: "utf8", maxBuffer: 1 << 30 });
  if (ran.status !== 0 && ran.status !== 1) throw new Error(`${command} ${args}: ${ran.error ?? ran.stderr}`);
  return lines(ran.stdout);
}

export function nativeJson(args, input) {
  return native(args, input).map(line => JSON.parse(line));
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "ninefold-"));
  after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** A project outside the checkout that has installed the built package from its file. */
export function project() {
  const folder = scratchFolder();
  const npm = (cwd, ...args) => execFileSync("npm", [...args, "--silent"], { cwd, encoding: "utf8" }).trim();
  const write = (name, text) => writeFileSync(join(folder, name), text);
  write("package.json", '{ "type": "module" }');
  npm(folder, "install", "--offline", `./${npm(PACKAGE, "pack", "--ignore-scripts", "--pack-destination", folder)}`);
  write("all.js", 'export * from "ninefold"; export * from "ninefold/files";');
  return { folder, write, load: () => import(pathToFileURL(join(folder, "all.js"))) };
}

export async function launchBrowser() {
  const onPath = process.env.PATH.split(delimiter).map(folder => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("put chromium on the PATH, or name it in CHROMIUM");
  const browser = await chromium.launch({ executablePath });
  after(() => browser.close());
  return browser;
}
