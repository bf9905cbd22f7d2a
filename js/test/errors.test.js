// Bad input and time limits. After each, the module must work as before.

import assert from "node:assert/strict";
import { afterEach, test } from "node:test";

import { project, puzzles } from "./support.js";

const { canon, classify, classify_file, explain, generate, hint, levels, rate, solve } = await project().load();
const [puzzle] = puzzles;
const expected = classify(puzzles.slice(0, 300), { er: true });
const BLANK = ".".repeat(81);

afterEach(() => {
  assert.deepEqual(classify(puzzles.slice(0, 300), { er: true }), expected);
  assert.equal(classify_file(puzzle, { er: true }).records[0].er, expected[0].er);
});

function refused(call, kind, message) {
  assert.throws(call, error => {
    assert.ok(error instanceof Error);
    assert.deepEqual([error.name, error.kind], ["NinefoldError", kind]);
    assert.match(error.message, message);
    return true;
  });
}

test("a damaged puzzle throws when it is alone, and has a record in an array", () => {
  for (const job of [classify, solve, canon, rate, explain, hint]) {
    refused(() => job(puzzle.slice(1)), "input", /the puzzle cannot be read: .*80/);
    for (const other of [undefined, null, 7, {}]) assert.throws(() => job(other), TypeError);
  }
  const rows = [null, "", `${puzzle}\0${puzzle}`, "\ud800", puzzle.replace(/.{9}/g, "$&\r\n"), undefined];
  assert.deepEqual(solve(rows), [...Array(4).fill("malformed"), solve(puzzle), "malformed"]);
  assert.match(classify([puzzle.slice(1)])[0].error, /80/);
  assert.throws(() => classify(Array(81).fill(0)), /a puzzle is a string/);
});

test("a bad option is named", () => {
  refused(() => classify(puzzle, { timeLimit: 1 }), "request", /no option "timeLimit", only .*time_limit/);
  refused(() => classify([], { order: "x-wingg" }), "request", /`order`.*x-wing/);
  refused(() => classify(puzzle, { fields: ["level"] }), "request", /`scale/);
  refused(() => classify(puzzle, { counts: "no" }), "request", /`counts`: give true or false/);
  refused(() => classify(puzzle, "graded"), "request", /must be an object/);
  refused(() => classify(puzzle, { scale: "[[level]]\nnom = 1\n" }), "request", /line 2/);
  for (const time_limit of [0, -1, NaN, Infinity])
    refused(() => solve(puzzle, { time_limit }), "request", /`time_limit`/);
  for (const seed of [-1, 0.5, NaN, 2n ** 64n]) refused(() => generate(1, { seed }), "request", /`seed`/);
  refused(() => generate(1, { against: [puzzle, "12"] }), "input", /`against\[1\]` cannot be read/);
  refused(() => generate(1e12), "request", /`count`/);
  refused(() => generate(1, { clues: 16 }), "impossible", /17/);
  refused(() => generate(1, { scale: "everyday", level: "Tough" }), "request", /Beginner/);
  refused(() => explain(puzzle, { short: true, moves: true }), "request", /only one/);
  refused(() => hint(puzzle, { strength: 4 }), "request", /`strength`/);
  refused(() => hint(puzzle, { entries: "12" }), "input", /the entries/);
  refused(() => hint(BLANK), "input", /several solutions/);
  refused(() => levels("weekly"), "request", /everyday/);
  assert.throws(() => generate({ seed: 1 }), /a count and then options/);
});

test("a file that cannot be read says why", () => {
  refused(() => classify_file("", { name: "a.txt" }), "input", /a\.txt holds no puzzle/);
  refused(() => classify_file(Buffer.from("PK\x03\x04\0\0"), { name: "a.xlsx" }), "input", /a\.xlsx: .*workbook.*CSV/);
  refused(() => classify_file(Buffer.from([0x1f, 0x8b, 8, 0])), "input", /truncated/);
  assert.throws(() => classify_file(new Uint8Array(257 << 20)), /over 256 MiB/);
  assert.throws(() => classify_file(new Blob([puzzle])), /arrayBuffer/);
});

test("what a callback throws is passed on, even if it restarts the module", () => {
  for (const mine of [new Error("mine"), new WebAssembly.RuntimeError("mine")]) {
    const on_batch = () => {
      throw mine;
    };
    assert.throws(
      () => classify_file(puzzles.join("\n"), { on_batch }),
      error => error === mine,
    );
  }
});

test("a time limit gives up only the slow puzzle", () => {
  const endless = { solutions: true, max_solutions: 1e9, time_limit: 0.2 };
  const statuses = classify([puzzles[1], BLANK, puzzles[1]], endless).map(record => record.status);
  assert.deepEqual(statuses, ["solved", "timed-out", "solved"]);
  assert.equal(classify_file(`${puzzle}\n${BLANK}`, endless).report.status["timed-out"], 1);
  const [hard] = generate(1, { seed: 1, where: "er>=8.5" });
  assert.equal(rate(hard, { time_limit: 1e-9 }).reason, "timed-out");
  refused(() => explain(hard, { explainer: true, time_limit: 1e-9 }), "timed-out", /time limit/);
});

test("generate keeps its finds when time runs out", () => {
  assert.throws(
    () => generate(1e7, { seed: 1, timeout: 2 }),
    ({ kind, found }) => kind === "timed-out" && found[0] === generate(1, { seed: 1 })[0],
  );
});
