// The view in which a puzzle is made and played.

import type { Hint } from "ninefold";

import * as board from "./board.js";
import { button, byId, figure, hasModifier, make, onSubmit } from "./dom.js";
import { entered, erased, type Game, housesOf, newGame, noteToggled, numberOf } from "./game.js";
import { Runner } from "./runner.js";

const STORED = "ninefold-game-1";
const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
/** By each key's name in lower case. */
const KEYS: Record<string, () => void> = {
  ...Object.fromEntries(DIGITS.map(digit => [digit, () => write(digit)])),
  arrowup: () => board.move(-1, 0),
  arrowdown: () => board.move(1, 0),
  arrowleft: () => board.move(0, -1),
  arrowright: () => board.move(0, 1),
  h: tellMore,
  n: toggleNotes,
  u: undo,
  delete: erase,
  backspace: erase,
  0: erase,
};

const maker = new Runner("play-status");
const hinter = new Runner("play-status");
const level = byId<HTMLSelectElement>("level");
const hintButton = byId("hint");
let hasStarted = false;
let game: Game | undefined;
let history: Game[] = [];
/** Each press of the button tells more, and the last one fills the digit in. */
let told: { strength: number; hint?: Hint } = { strength: 0 };

/** Sets the view up when it is first shown, so that the other views do not wait for the engine. */
export async function startPlaying(): Promise<void> {
  if (hasStarted) return;
  hasStarted = true;
  byId("digits").append(...DIGITS.map(digit => button(String(digit), () => write(digit))));
  hintButton.onclick = tellMore;
  byId("notes").onclick = toggleNotes;
  byId("erase").onclick = erase;
  byId("undo").onclick = undo;
  byId("game").onkeydown = onKey;
  onSubmit("play-form", makePuzzle);

  const stored = !game && withStorage(storage => JSON.parse(storage.getItem(STORED) ?? "null") as Game | null);
  if (stored) begin(stored);
  level.append(...((await maker.run("levels")) ?? []).map(name => make("option", {}, name)));
  level.value = game?.level || "Easy";
  if (game) maker.say(`Level: ${game.level}`);
  else await makePuzzle();
}

export function play(puzzle: string, itsLevel: string): void {
  begin(newGame(puzzle, itsLevel));
  level.value = itsLevel;
  maker.cancel(`Level: ${itsLevel}`);
}

async function makePuzzle(): Promise<void> {
  const wanted = level.value;
  const puzzle = await maker.run("make", wanted);
  if (puzzle) play(puzzle, wanted);
}

/** A browser may forbid storage, and then a game only does not outlast a reload. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** The game before it stays in the history, so that a slip of the finger loses nothing. */
function begin(next: Game): void {
  history = game && game.entries !== game.puzzle ? [game] : [];
  byId("game").hidden = false;
  board.goTo(Math.max(0, next.entries.indexOf(".")));
  show(next);
  requestAnimationFrame(board.focus);
}

function show(next: Game): void {
  if (game?.puzzle !== next.puzzle) maker.say(`Level: ${next.level}`);
  game = next;
  withStorage(storage => storage.setItem(STORED, JSON.stringify(next)));
  board.draw(next);
  hinter.cancel();
  told = { strength: 0 };
  hintButton.textContent = "Hint";
  byId("told").replaceChildren();
  byId("undo").ariaDisabled = String(!history.length);
  // For a full grid, the hint is the verdict.
  if (!next.entries.includes(".")) tellMore();
}

function change(edit: (game: Game, cell: number) => Game): void {
  if (game?.puzzle[board.selected] !== ".") return;
  history.push(game);
  show(edit(game, board.selected));
}

function write(digit: number): void {
  change((game, cell) => (byId("notes").ariaPressed === "true" ? noteToggled : entered)(game, cell, digit));
}

function erase(): void {
  change(erased);
}

function undo(): void {
  const earlier = history.pop();
  if (earlier) show(earlier);
}

function toggleNotes(): void {
  byId("notes").ariaPressed = String(byId("notes").ariaPressed !== "true");
}

function onKey(event: KeyboardEvent): void {
  const act = KEYS[event.key.toLowerCase()];
  if (!act || hasModifier(event)) return;
  event.preventDefault();
  act();
}

async function tellMore(): Promise<void> {
  if (!game || (told.hint === undefined && told.strength > 0)) return;
  if (told.strength === 3 && told.hint?.kind === "step") {
    const [place] = told.hint.steps[told.hint.steps.length - 1].places!;
    board.goTo(numberOf(place));
    return change((game, cell) => entered(game, cell, place.digit));
  }
  const strength = Math.min(told.strength + 1, 3) as 1 | 2 | 3;
  const asked = (told = { strength });
  const hint = await hinter.run("hint", game.puzzle, { entries: game.entries, notes: game.notes, strength });
  if (told !== asked) return;
  told = { strength: hint ? strength : 0, hint };
  if (hint) showHint(hint, strength);
}

function showHint(hint: Hint, strength: number): void {
  const lines = hint.text.split("\n").map(line => make("p", { className: hint.kind === "mistake" ? "bad" : "" }, line));
  const isWhole = hint.kind === "step" && strength === 3;
  byId("told").replaceChildren(...(isWhole ? hint.steps.map(step => figure(step.name, step)) : lines));
  byId("told").querySelector("p")?.scrollIntoView({ block: "nearest" });
  if (hint.kind === "mistake") board.point(cell => cell === numberOf(hint.cell));
  if (hint.kind !== "step") return;
  hintButton.textContent = ["Where?", "How?", "Fill it in"][strength - 1];
  if (strength === 1) return;
  const { houses, cells } = hint.step.pattern!;
  const isInHouse = (cell: number) => houses.some(({ kind, number }) => housesOf(cell)[kind] === number);
  const placed = hint.steps.flatMap(step => step.places ?? []);
  board.point(cell => (isWhole ? placed : cells).some(it => numberOf(it) === cell) || (!isWhole && isInHouse(cell)));
}
