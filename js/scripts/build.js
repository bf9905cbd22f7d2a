// Builds the package into dist/. It installs what it needs, apart from Rust and Node.

import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const TRIPLE = "wasm32-unknown-unknown";
const target = resolve(process.env.CARGO_TARGET_DIR ?? "target");

// All output goes to standard error, since `npm pack` prints the name of its file.
const run = (program, args, options) => execFileSync(program, args, { stdio: ["ignore", 2, 2], ...options });

function installTools() {
  if (!existsSync("node_modules/typescript")) {
    // The flags undo those that an outer npm may pass on.
    run("npm", ["ci", "--include=dev", "--dry-run=false"], { shell: process.platform === "win32" });
  }
  const library = execFileSync("rustc", ["--print", "target-libdir", "--target", TRIPLE], { encoding: "utf8" });
  if (!existsSync(library.trim())) run("rustup", ["target", "add", TRIPLE]);
}

/** Writes the bindings of one module, and its bytes, to src/wasm/NAME. */
function buildModule(name, features) {
  // Panics name their source files, and a package should not tell where it was built.
  const folders = [
    [resolve(".."), "ninefold"],
    [process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "cargo"],
  ];
  const remaps = JSON.stringify(folders.map(([from, to]) => `--remap-path-prefix=${from}=${to}`));
  const config = `target.${TRIPLE}.rustflags=${remaps}`;
  // Either variable would replace the flags in .cargo/config.toml, and with them the vector instructions.
  const env = { ...process.env, RUSTFLAGS: undefined, CARGO_ENCODED_RUSTFLAGS: undefined };
  const build = ["build", "--locked", "--release", "--target", TRIPLE, "--features", features];
  run("cargo", [...build, "--config", config], { env });

  const folder = `src/wasm/${name}`;
  const module = join(target, TRIPLE, "release", "ninefold_js.wasm");
  run("cargo", ["run", "--locked", "--quiet", "--package", "bindgen", module, folder]);
  // One character for each byte, which gzip packs about as well as the bytes. Base64 would add a third.
  const text = readFileSync(`${folder}/bindings_bg.wasm`, "latin1");
  const escaped = text.replace(/["\\\n\r]/g, character => JSON.stringify(character).slice(1, -1));
  writeFileSync(`${folder}/bytes.js`, `export default "${escaped}";\n`);
  writeFileSync(`${folder}/bytes.d.ts`, "declare const bytes: string;\nexport default bytes;\n");
}

installTools();
for (const folder of ["dist", "src/wasm"]) rmSync(folder, { recursive: true, force: true });
buildModule("main", "");
buildModule("files", "files");
run(process.execPath, ["node_modules/typescript/bin/tsc"]);
cpSync("src/wasm", "dist/wasm", { recursive: true, filter: path => !/\.(wasm|d\.ts)$/.test(path) });
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`../${licence}`, licence);
