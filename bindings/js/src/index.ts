import {
  type Board,
  type Boards,
  type Cell,
  cellAt,
  countBoards,
  putBoard,
  putBoards,
  putText,
} from "./board.js";
import {
  bytes,
  checked,
  boards as inModule,
  puzzles as puzzlesInModule,
  room,
  wasm,
} from "./wasm.js";

export type { Board, Boards, Cell, Digit } from "./board.js";
export { Play } from "./play.js";

/** What `checkBatch` gives for a board. One that is partial or solved is valid. */
export const Verdict = { PARTIAL: 0, SOLVED: 1, CONFLICT: 2, MALFORMED: 3 } as const;

export interface Conflict {
  digit: number;
  unit: "row" | "column" | "box";
  cells: [Cell, Cell];
}

const UNITS = ["row", "column", "box"] as const;
const AT_A_TIME = inModule.length / 81;

/** Whether no digit repeats in a row, a column or a box. A malformed board throws. */
export function isValidSudoku(board: Board): boolean {
  if (typeof board === "string" && putText(board) === 81) {
    const verdict = wasm.verdict_of_text(room);
    if (verdict !== Verdict.MALFORMED) return verdict !== Verdict.CONFLICT;
  }
  putBoard(board);
  return wasm.verdict(room) !== Verdict.CONFLICT;
}

/** Every repeat: in rows first, then in columns, then in boxes. A malformed board throws. */
export function conflicts(board: Board): Conflict[] {
  putBoard(board);
  const found: Conflict[] = [];
  for (let at = 0, end = checked(wasm.conflicts(room)); at < end; at += 4) {
    const cells: [Cell, Cell] = [cellAt(bytes[at + 2]), cellAt(bytes[at + 3])];
    found.push({ digit: bytes[at], unit: UNITS[bytes[at + 1]], cells });
  }
  return found;
}

/** How many solutions a puzzle has, with 2 for several. A malformed board throws. */
export function solutions(board: Board): 0 | 1 | 2 {
  putBoard(board);
  return checked(wasm.solutions(room)) as 0 | 1 | 2;
}

/** The `Verdict` on each board. */
export function checkBatch(boards: Boards): Uint8Array {
  return inParts(boards, (first, count) => {
    putBoards(boards, first, count);
    wasm.check_batch(room, count);
  });
}

/** For each answer, 1 if it is complete, is valid and keeps the clues of its puzzle, and otherwise 0. */
export function solvesBatch(puzzles: Boards, answers: Boards): Uint8Array {
  const [wanted, given] = [countBoards(puzzles), countBoards(answers)];
  if (wanted !== given) throw new RangeError(`${wanted} puzzles, but ${given} answers`);
  return inParts(puzzles, (first, count) => {
    putBoards(puzzles, first, count);
    puzzlesInModule.set(inModule.subarray(0, 81 * count));
    putBoards(answers, first, count);
    wasm.solves_batch(room, count);
  });
}

/** For each puzzle 0, 1, or 2 for several solutions; or -1 if it is malformed. */
export function solutionsBatch(boards: Boards): Int8Array {
  const counts = inParts(boards, (first, count) => {
    putBoards(boards, first, count);
    wasm.solutions_batch(room, count);
  });
  return new Int8Array(counts.buffer);
}

/** Gathers the results that `work` leaves in the module, for as many boards at a time as that holds. */
function inParts(boards: Boards, work: (first: number, count: number) => void): Uint8Array {
  const results = new Uint8Array(countBoards(boards));
  for (let first = 0; first < results.length; first += AT_A_TIME) {
    const count = Math.min(AT_A_TIME, results.length - first);
    work(first, count);
    results.set(bytes.subarray(0, count), first);
  }
  return results;
}
