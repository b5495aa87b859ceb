// Times the package beside plain JavaScript and a solver from npm. Run `build` first, and then
// `node --expose-gc benchmark.js`. The contenders take turns, and each figure is a best time.

import { SudokuSolver } from "@algorithm.ts/sudoku";
import { checkBatch, isValidSudoku, solutions, solutionsBatch } from "./dist/index.js";

const COUNT = 32_768;
const SOLUTION =
  "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
const PUZZLE = "4.....8.5.3..........7......2.....6.....8.4......1.......6.3.7.5..2.....1.4......";

let state = 81;
/** @param {number} bound */
function random(bound) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * bound);
}

/** @template T @param {T[]} items */
function shuffled(items) {
  return items
    .map((item) => ({ item, key: random(1e9) }))
    .sort((a, b) => a.key - b.key)
    .map((own) => own.item);
}

/** The same puzzle, with its lines in another order and its digits named anew. @param {string} board */
function disguised(board) {
  const lines = () => shuffled([0, 3, 6]).flatMap((band) => shuffled([band, band + 1, band + 2]));
  const [rows, columns, names] = [lines(), lines(), [0, ...shuffled([1, 2, 3, 4, 5, 6, 7, 8, 9])]];
  return rows.flatMap((row) =>
    columns.map((column) => names[Number(board[9 * row + column]) || 0]),
  );
}

const masks = new Uint16Array(27);

/** The baseline: one pass with three arrays of masks. @param {Uint8Array} cells @param {number} start */
function plainLoop(cells, start) {
  masks.fill(0);
  for (let row = 0; row < 9; row++) {
    for (let column = 0; column < 9; column++) {
      const digit = cells[start + 9 * row + column];
      if (digit === 0) continue;
      const bit = 1 << digit;
      const box = 18 + row - (row % 3) + ((column / 3) | 0);
      if ((masks[row] | masks[9 + column] | masks[box]) & bit) return false;
      masks[row] |= bit;
      masks[9 + column] |= bit;
      masks[box] |= bit;
    }
  }
  return true;
}

/** Prints nanoseconds for each board. @param {number} count @param {Record<string, () => unknown>} contenders */
function race(count, contenders) {
  const best = Object.keys(contenders).map(() => Number.POSITIVE_INFINITY);
  for (let turn = 0; turn < 15; turn++) {
    Object.values(contenders).forEach((contender, index) => {
      const start = performance.now();
      contender();
      best[index] = Math.min(best[index], ((performance.now() - start) * 1e6) / count);
    });
  }
  Object.keys(contenders).forEach((name, index) => {
    console.log(`| ${name} | ${best[index].toFixed(1)} | ${(best[0] / best[index]).toFixed(1)}x |`);
  });
}

const boards = Array.from({ length: COUNT }, () =>
  disguised(SOLUTION).map((digit) => (random(81) < 30 ? digit : 0)),
);
const packed = Uint8Array.from(boards.flat());
const texts = boards.map((cells) => cells.join(""));
console.log("| Contender | ns a board | Speed-up |\n|---|--:|--:|");
race(COUNT, {
  "A plain bit-mask loop, on bytes": () =>
    boards.filter((_, index) => !plainLoop(packed, 81 * index)),
  "`checkBatch`, on bytes": () => checkBatch(packed),
  "`isValidSudoku`, on each string": () => texts.filter((text) => !isValidSudoku(text)),
});

const puzzles = Array.from({ length: 200 }, () => disguised(PUZZLE));
const [solver, forSolver] = [
  new SudokuSolver({ childMatrixWidth: 3 }),
  puzzles.map((cells) => cells.map((digit) => digit - 1)),
];
race(puzzles.length, {
  "`@algorithm.ts/sudoku`, finding one solution": () =>
    forSolver.map((cells) => solver.solve(cells, null)),
  "`solutions`": () => puzzles.map(solutions),
  "`solutionsBatch`": () => solutionsBatch(puzzles),
});

/** MiB that are held after so many more boards. @param {number} count */
function heldAfter(count) {
  for (let done = 0; done < count; done += 2 * COUNT) {
    checkBatch(packed);
    checkBatch(texts);
  }
  globalThis.gc?.();
  const { heapUsed, external } = process.memoryUsage();
  return ((heapUsed + external) / 2 ** 20).toFixed(1);
}
console.log(
  `\nNode ${process.versions.node} holds ${heldAfter(1e6)} MiB after a million boards, and ${heldAfter(9e6)} MiB after ten million.`,
);
