import type { PuzzleRecord } from "ninefold";

const FAULTS: Record<string, string> = {
  "no-solution": "It has no solution",
  "multiple-solutions": "It has more than one solution",
  malformed: "It cannot be read",
  "timed-out": "It takes too long",
};

/** What is wrong with a puzzle, as a sentence. A proper one has none. */
export function fault({ status, error }: PuzzleRecord): string | undefined {
  return FAULTS[status] && `${FAULTS[status]}${error ? `: ${error}` : ""}.`;
}
