// `npm run bench -- NINEFOLD` measures the built package, against a release build of the command with AVX2.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, gzipSync } from "node:zlib";

import { classify, generate, hint, levels } from "ninefold";

if (process.argv.length !== 3) throw new Error("name the command, as in `npm run bench -- ../target/release/ninefold`");
const command = resolve(process.env.INIT_CWD ?? "", process.argv[2]);
const GRADES = ["easy", "medium", "hard", "fiendish"];
const ROUNDS = 15;

function milliseconds(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

function show(what, values, unit) {
  const sorted = values.toSorted((one, other) => one - other);
  const [median, high] = [0.5, 0.95].map(share => sorted[Math.ceil(share * sorted.length) - 1].toPrecision(3));
  console.log(`${what.padEnd(36)} median ${median.padStart(6)}, 95th percentile ${high.padStart(6)} ${unit}`);
}

function sizes() {
  const dist = fileURLToPath(new URL("../dist", import.meta.url));
  const scripts = readdirSync(dist, { recursive: true }).filter(name => name.endsWith(".js"));
  for (const [entry, other] of [
    ["ninefold", /files/],
    ["ninefold/files", /main|index/],
  ]) {
    const own = scripts.filter(name => !other.test(name));
    const all = Buffer.concat(own.map(name => readFileSync(join(dist, name))));
    const [gzip, brotli] = [gzipSync(all, { level: 9 }), brotliCompressSync(all)].map(it =>
      Math.round(it.length / 1000),
    );
    console.log(`${entry.padEnd(36)} ${gzip} kB with gzip, ${brotli} kB with brotli`);
  }
}

/** The command's time is that of its report, so it leaves out the start of the process. It writes no records. */
function batches() {
  const folder = mkdtempSync(join(tmpdir(), "ninefold-"));
  const list = join(folder, "list.txt");
  const text = execFileSync(command, ["generate", "--count", "100000", "--seed", "1"], { maxBuffer: 1 << 24 });
  writeFileSync(list, text);
  const puzzles = String(text).trim().split("\n");
  const flags = ["classify", list, "--threads", "1", "--backend", "avx2", "--no-sets", "--report", "-"];
  const rounds = Array.from({ length: ROUNDS }, () => {
    const own = milliseconds(() => classify(puzzles));
    return [own, 1000 * JSON.parse(execFileSync(command, flags, { stdio: "pipe" })).run.seconds];
  });
  rmSync(folder, { recursive: true });
  show(
    "classify, for each puzzle",
    rounds.map(([own]) => (1000 * own) / puzzles.length),
    "µs",
  );
  show(
    "classify, as a multiple of native",
    rounds.map(([own, native]) => own / native),
    "",
  );
  console.log(`${"  the same in the first call".padEnd(36)} ${(rounds[0][0] / rounds[0][1]).toPrecision(3)}`);
}

/** Every hint of whole games. */
function hints() {
  const times = { all: [], hard: [] };
  for (const puzzle of GRADES.flatMap(grade => generate(25, { seed: 1, grade, order: "graded" }))) {
    const entries = [...puzzle];
    while (entries.includes(".")) {
      let steps;
      const time = milliseconds(() => ({ steps } = hint(puzzle, { entries: entries.join("") })));
      times.all.push(time);
      if (steps.length > 1) times.hard.push(time);
      const [{ row, column, digit }] = steps.at(-1).places;
      entries[9 * (row - 1) + column - 1] = digit;
    }
  }
  show("hint", times.all, "ms");
  show("hint where no single is left", times.hard, "ms");
}

function newPuzzles(name, options, seeds) {
  const times = Array.from({ length: seeds }, (_, seed) => milliseconds(() => generate(1, { ...options, seed })));
  show(`generate ${name}`, times, "ms");
}

sizes();
console.log(`${"The first call".padEnd(36)} ${milliseconds(() => generate(1, { seed: 1 })).toFixed(0)} ms`);
batches();
hints();
for (const order of ["human", "graded"])
  for (const grade of GRADES) newPuzzles(`${grade}, ${order}`, { grade, order }, 200);
for (const level of levels("everyday")) newPuzzles(`level ${level}`, { scale: "everyday", level }, 40);
