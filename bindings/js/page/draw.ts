// Boards and their repeats, as elements. Text goes in only as text.

import type { Cell, Conflict } from "../src/index.js";

export function byId<Kind extends HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export function element<Name extends keyof HTMLElementTagNameMap>(
  name: Name,
  text = "",
  kind = "",
): HTMLElementTagNameMap[Name] {
  return Object.assign(document.createElement(name), { textContent: text, className: kind });
}

/** In the words of the command: `8 twice in column 1 (r1c1, r4c1)`. */
export function describe({ digit, unit, cells }: Conflict): string {
  const [row, column] = cells[0];
  const index = { row, column, box: row - (row % 3) + Math.floor(column / 3) }[unit];
  const names = cells.map(([row, column]: Cell) => `r${row + 1}c${column + 1}`);
  return `${digit} twice in ${unit} ${index + 1} (${names.join(", ")})`;
}

/** Fills `board` with 81 cells. */
export function addCells<Kind extends HTMLElement>(
  board: HTMLElement,
  make: (index: number) => Kind,
): Kind[] {
  const cells = Array.from({ length: 81 }, (_, index) => make(index));
  for (const cell of [...cells.slice(18, 27), ...cells.slice(45, 54)])
    cell.classList.add("ends-band");
  board.append(...cells);
  return cells;
}

/** Marks the cells that clash, and no others. */
export function markClashes(cells: HTMLElement[], found: Conflict[]): void {
  const clashing = new Set(
    found.flatMap((own) => own.cells.map(([row, column]) => 9 * row + column)),
  );
  cells.forEach((cell, index) => {
    cell.classList.toggle("clash", clashing.has(index));
    cell.ariaInvalid = String(clashing.has(index));
  });
}
