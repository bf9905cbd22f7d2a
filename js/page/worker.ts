// All calls to the package, off the main thread. Each half of it is fetched when it is first needed.

import type { FileRecord, HintOptions } from "ninefold";

const SCALE = "everyday";
/** The scale's own ordering, and then trials, so that no puzzle is stuck. */
const ORDER = "hints";
const SECONDS_FOR_A_PUZZLE = 10;
/** The most records that the page lists. The report counts all. */
const LISTED = 100;

const engine = () => import("ninefold");

/** Anything but a bare line may be a drawn grid, which takes the reader of files. */
async function puzzleIn(text: string): Promise<string> {
  if (!/\s/.test(text.trim())) return text;
  const { records } = (await import("ninefold/files")).classify_file(text, {
    name: "the text",
    order: "singles",
    assume_unique: true,
  });
  if (records.length > 1) throw new Error("give one puzzle here, or a list under Grade");
  return records[0].puzzle ?? text;
}

const jobs = {
  async grade(list: File | string, column?: string) {
    const { classify_file } = await import("ninefold/files");
    const first: FileRecord[] = [];
    const { report, html } = classify_file(typeof list === "string" ? list : await list.arrayBuffer(), {
      name: typeof list === "string" ? "the pasted text" : list.name,
      column,
      scale: SCALE,
      order: ORDER,
      fields: ["er", "ep", "ed", "effort"],
      time_limit: SECONDS_FOR_A_PUZZLE,
      no_sets: true,
      html: true,
      on_batch(records) {
        first.push(...records.slice(0, LISTED - first.length));
        postMessage({ done: records[records.length - 1].index });
      },
    });
    return { first, report, html };
  },

  async steps(text: string) {
    return (await engine()).explain(await puzzleIn(text), {
      order: ORDER,
      short: true,
      svg: true,
      time_limit: SECONDS_FOR_A_PUZZLE,
    });
  },

  async levels() {
    return (await engine()).levels(SCALE);
  },

  async make(level: string) {
    return (await engine()).generate(1, { scale: SCALE, level, symmetry: "rotate-180" })[0];
  },

  async hint(puzzle: string, options: HintOptions) {
    return (await engine()).hint(puzzle, { ...options, svg: true, time_limit: SECONDS_FOR_A_PUZZLE });
  },
};

export type Jobs = typeof jobs;
export type Reply = { done: number } | { result: unknown } | { error: string };

onmessage = async ({ data: [name, args] }: MessageEvent<[keyof Jobs, unknown[]]>) => {
  try {
    postMessage({ result: await (jobs[name] as (...args: unknown[]) => unknown)(...args) });
  } catch (error) {
    postMessage({ error: (error as Error).message });
  }
};
