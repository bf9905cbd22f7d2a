// The grid that is played on.

import { byId, make } from "./dom.js";
import { CELLS, clashes, type Game, housesOf, notesIn } from "./game.js";

const squares = CELLS.map(cell => make("div", { role: "gridcell", tabIndex: -1, onfocus: () => select(cell) }));
export let selected = 0;

byId("board").append(
  ...CELLS.slice(0, 9).map(row => make("div", { role: "row" }, ...squares.slice(9 * row, 9 * row + 9))),
);

function select(cell: number): void {
  selected = cell;
  squares.forEach((square, other) => {
    square.tabIndex = other === cell ? 0 : -1;
    square.ariaSelected = String(other === cell);
  });
}

/** Selects a cell. If the focus is on the board it follows, so that there is one cursor. */
export function goTo(cell: number): void {
  const hasFocus = document.activeElement === squares[selected];
  select(cell);
  if (hasFocus) focus();
}

export function focus(): void {
  squares[selected].focus({ preventScroll: true });
}

/** Goes on at the other side of an edge. */
export function move(rows: number, columns: number): void {
  const { row, column } = housesOf(selected);
  squares[9 * ((row + rows + 8) % 9) + ((column + columns + 8) % 9)].focus();
}

export function draw(game: Game): void {
  squares.forEach((square, cell) => {
    const digit = game.entries[cell].replace(".", "");
    const notes = [...notesIn(game, cell)].map(note => note.replace(".", ""));
    const isGiven = game.puzzle[cell] !== ".";
    const isWrong = !isGiven && clashes(game, cell);
    const noted = notes.filter(Boolean).join(" ");
    square.className = isGiven ? "given" : isWrong ? "wrong" : noted ? "noted" : "";
    square.replaceChildren(...(noted ? notes.map(note => make("span", {}, note)) : [digit]));
    const { row, column } = housesOf(cell);
    const content = digit
      ? `${digit}${isGiven ? ", given" : isWrong ? ", clashes" : ""}`
      : noted
        ? `notes ${noted}`
        : "empty";
    square.ariaLabel = `Row ${row}, column ${column}: ${content}`;
  });
}

/** Shades some cells, until the board is drawn again. */
export function point(isPointed: (cell: number) => boolean): void {
  squares.forEach((square, cell) => square.classList.toggle("pointed", isPointed(cell)));
}
