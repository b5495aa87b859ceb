// The board that is typed or pasted.

import { conflicts, solutions } from "../src/index.js";
import { addCells, byId, describe, element, markClashes } from "./draw.js";
import { cellsOf } from "./pasted.js";

const EXAMPLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -9, ArrowDown: 9 };

const pasted = byId<HTMLTextAreaElement>("pasted");
const cells = addCells(byId("grid"), makeCell);

function makeCell(index: number): HTMLInputElement {
  const cell = element("input");
  // The grid is one stop for the Tab key, so only the cell that was last used takes it.
  Object.assign(cell, {
    inputMode: "numeric",
    autocomplete: "off",
    tabIndex: index === 0 ? 0 : -1,
  });
  cell.ariaLabel = `Row ${Math.floor(index / 9) + 1}, column ${(index % 9) + 1}`;
  cell.addEventListener("focus", () => {
    for (const other of cells) other.tabIndex = other === cell ? 0 : -1;
    cell.select();
  });
  cell.addEventListener("keydown", (event) => {
    const step = event.key === "Backspace" && !cell.value ? -1 : STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    cells[index + step]?.focus();
  });
  cell.addEventListener("input", (event) => {
    const typed = ((event as InputEvent).data ?? cell.value).slice(-1);
    cell.value = /[1-9]/.test(typed) ? typed : "";
    showTrouble("");
    judge();
    if (/[0-9. ]/.test(typed)) cells[index + 1]?.focus();
  });
  cell.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (text.length <= 1) return;
    event.preventDefault();
    pasted.value = text;
    take(text);
  });
  return cell;
}

function showTrouble(message: string): void {
  byId("trouble").textContent = message;
  // The verdict is of the grid, and must not pass for one of a text that was not read.
  byId("verdict").hidden = message !== "";
}

function take(text: string): void {
  try {
    const digits = text.trim() ? cellsOf(text) : [];
    cells.forEach((cell, index) => {
      cell.value = digits[index] ?? "";
    });
    showTrouble("");
    judge();
  } catch (error) {
    showTrouble(`That is no board: ${(error as Error).message}.`);
  }
}

function judge(): void {
  const board = cells.map((cell) => cell.value);
  const found = conflicts(board);
  markClashes(cells, found);
  byId("repeats").replaceChildren(...found.map((own) => element("li", describe(own))));
  const [textContent, kind] = verdictOn(board, found.length > 0);
  Object.assign(byId("verdict"), { textContent, className: `verdict ${kind}` });
}

function verdictOn(board: string[], hasRepeats: boolean): [string, string] {
  if (hasRepeats) return ["A digit repeats, so there is no solution.", "bad"];
  if (!board.some(Boolean)) return ["The board is empty.", ""];
  if (board.every(Boolean)) return ["Solved: every cell is filled, and no digit repeats.", "good"];
  const count = solutions(board);
  const words = ["no solution", "exactly one solution", "several solutions"][count];
  return [`No digit repeats. The puzzle has ${words}.`, ["bad", "good", ""][count]];
}

pasted.addEventListener("input", () => take(pasted.value));
for (const [button, text] of [
  ["example", EXAMPLE],
  ["clear", ""],
]) {
  byId(button).addEventListener("click", () => {
    pasted.value = text;
    take(text);
  });
}
judge();
