// What people paste, as a board that the package takes.

import { isValidSudoku } from "../src/index.js";

/** The 81 cells of a line, a drawn grid or a JSON list, with `""` for a blank. It throws for anything else. */
export function cellsOf(pasted: string): string[] {
  const text = pasted.trim();
  const board = text.startsWith("[") ? listIn(text) : rowsIn(text);
  isValidSudoku(board);
  const cells =
    typeof board === "string"
      ? [...board]
      : board.flatMap((row) => (typeof row === "string" && row ? [...row] : row));
  return cells.map((cell) => (Number(cell) ? String(cell) : ""));
}

function listIn(text: string): string[] {
  try {
    return JSON.parse(text);
  } catch {
    throw new SyntaxError("it starts as a JSON list does, but is no JSON");
  }
}

function rowsIn(text: string): string | string[] {
  // A line with no digit and no blank is only ruled. Between two bars, a space alone is a blank.
  const lines = text.replace(/[\u2502\u2503\u2551]/g, "|").split(/[\r\n]+/);
  const rows = lines
    .map((line) => (line.split("|").length === 11 ? line.replace(/\| +(?=\|)/g, "|.") : line))
    .filter((line) => !/^[-+=|:\s\u2500-\u257f]*$/.test(line))
    .map((line) => line.replace(/[\s|,]/g, "").replace(/_/g, "."));
  if (rows.length === 9) return rows;
  if (rows.length > 1) throw new RangeError(`${rows.length} rows, expected 9`);
  return rows.join("");
}
