// A game's state. Cells are numbered from 0 to 80, row by row.

import type { Cell, House } from "ninefold";

export interface Game {
  puzzle: string;
  level: string;
  /** With the givens, and `.` for a blank. */
  entries: string;
  /** Nine characters for each cell, as the package takes them. */
  notes: string;
}

export const CELLS = Array.from({ length: 81 }, (_, cell) => cell);
const NO_NOTES = ".".repeat(9);

export function newGame(puzzle: string, level: string): Game {
  return { puzzle, level, entries: puzzle, notes: NO_NOTES.repeat(81) };
}

export function numberOf({ row, column }: Cell): number {
  return 9 * (row - 1) + column - 1;
}

export function housesOf(cell: number): Record<House["kind"], number> {
  const row = Math.floor(cell / 9);
  const column = cell % 9;
  return { row: row + 1, column: column + 1, box: row - (row % 3) + Math.floor(column / 3) + 1 };
}

function peersOf(cell: number): number[] {
  const { row, column, box } = housesOf(cell);
  const isPeer = (other: number) => {
    const houses = housesOf(other);
    return other !== cell && (houses.row === row || houses.column === column || houses.box === box);
  };
  return CELLS.filter(isPeer);
}

export function notesIn(game: Game, cell: number): string {
  return game.notes.slice(9 * cell, 9 * cell + 9);
}

export function clashes({ entries }: Game, cell: number): boolean {
  return entries[cell] !== "." && peersOf(cell).some(peer => entries[peer] === entries[cell]);
}

function replaced(text: string, start: number, part: string): string {
  return text.slice(0, start) + part + text.slice(start + part.length);
}

/** The digit also leaves the notes of the cell's peers. */
export function entered(game: Game, cell: number, digit: number): Game {
  const notes = peersOf(cell).reduce((notes, peer) => replaced(notes, 9 * peer + digit - 1, "."), game.notes);
  return { ...game, entries: replaced(game.entries, cell, String(digit)), notes: replaced(notes, 9 * cell, NO_NOTES) };
}

export function noteToggled(game: Game, cell: number, digit: number): Game {
  const place = 9 * cell + digit - 1;
  const notes = replaced(game.notes, place, game.notes[place] === "." ? String(digit) : ".");
  return { ...game, entries: replaced(game.entries, cell, "."), notes };
}

export function erased(game: Game, cell: number): Game {
  return { ...game, entries: replaced(game.entries, cell, "."), notes: replaced(game.notes, 9 * cell, NO_NOTES) };
}
