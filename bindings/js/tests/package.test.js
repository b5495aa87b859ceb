import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  CLASH,
  clashing,
  countSolutions,
  digitsOf,
  PUZZLE,
  project,
  SOLUTION,
  seeded,
  TARBALL,
  varied,
  verdictOf,
} from "./support.js";

const folder = project();
writeFileSync(join(folder, "all.js"), 'export * from "sudoku-check";');
const { checkBatch, conflicts, isValidSudoku, Play, solutions, solutionsBatch, solvesBatch } =
  await import(join(folder, "all.js"));

const random = seeded(81);
const BOARDS = Array.from({ length: 1500 }, () => varied(random));
const rowsOf = (cells) => Array.from({ length: 9 }, (_, row) => cells.slice(9 * row, 9 * row + 9));
const textOf = (cells) => cells.map((cell) => (cell > 9 ? "x" : cell || ".")).join("");
const FORMS = [
  (cells) => cells,
  (cells) => Int32Array.from(cells),
  textOf,
  (cells) => rowsOf(textOf(cells)),
  (cells) => rowsOf(textOf(cells)).join("\n"),
  (cells) => rowsOf([...textOf(cells)]),
  (cells) => rowsOf(cells.map((cell) => cell || null)),
];

test("it is small, and depends on nothing", () => {
  assert.ok(statSync(TARBALL).size <= 30_000, `${statSync(TARBALL).size} bytes`);
  const about = JSON.parse(readFileSync(join(folder, "node_modules/sudoku-check/package.json")));
  assert.equal(about.dependencies, undefined);
});

test("every form of a board gets the verdict of hash sets", () => {
  const expected = BOARDS.map(verdictOf);
  assert.equal(new Set(expected).size, 4);
  for (const form of FORMS) {
    assert.deepEqual([...checkBatch(BOARDS.map(form))], expected);
    BOARDS.forEach((cells, index) => {
      if (expected[index] === 3) assert.throws(() => isValidSudoku(form(cells)), RangeError);
      else assert.equal(isValidSudoku(form(cells)), expected[index] < 2);
    });
  }
  for (const count of [0, 1, 15, 16, 17, 511, 512, 513, 1500]) {
    const packed = Buffer.from([9, ...BOARDS.slice(0, count).flat()]).subarray(1);
    assert.deepEqual([...checkBatch(packed)], expected.slice(0, count));
  }
});

test("conflicts name the cells that hash sets find", () => {
  assert.deepEqual(conflicts(CLASH)[0], {
    digit: 8,
    unit: "column",
    cells: [
      [0, 0],
      [3, 0],
    ],
  });
  for (const cells of [...BOARDS.filter((own) => verdictOf(own) < 3), Array(81).fill(7)]) {
    const found = conflicts(cells).flatMap((own) =>
      own.cells.map(([row, column]) => 9 * row + column),
    );
    assert.deepEqual(new Set(found), new Set(clashing(cells)));
  }
});

test("an answer solves its puzzle if it is solved and keeps the clues", () => {
  const answers = BOARDS.map((_, index) => (index % 2 ? digitsOf(SOLUTION) : BOARDS[index]));
  const expected = BOARDS.map((puzzle, index) => {
    const keeps = puzzle.every((clue, at) => clue === 0 || clue === answers[index][at]);
    return Number(keeps && verdictOf(answers[index]) === 1);
  });
  assert.deepEqual([...solvesBatch(BOARDS, Uint8Array.from(answers.flat()))], expected);
  assert.deepEqual(
    [...solvesBatch([PUZZLE, PUZZLE, null], [SOLUTION, PUZZLE, SOLUTION])],
    [1, 0, 0],
  );
});

test("solutions are those that a plain search counts", () => {
  const boards = BOARDS.filter((cells) => cells.filter(Boolean).length > 42).slice(0, 400);
  const expected = boards.map((cells) => (verdictOf(cells) === 3 ? -1 : countSolutions(cells)));
  assert.equal(new Set(expected).size, 4);
  assert.deepEqual([...solutionsBatch(boards)], expected);
  boards.forEach((cells, index) => {
    if (expected[index] >= 0) assert.equal(solutions(cells), expected[index]);
  });
  assert.deepEqual([PUZZLE, ".".repeat(81), `531${PUZZLE.slice(3)}`].map(solutions), [1, 2, 0]);
});

test("bad input throws, and names the cell", () => {
  const last = (cell) => [...Array(80).fill(0), cell];
  const bad = [
    ...[10, 256, 257, -1, 2.5, Number.NaN, 2 ** 32 + 1, "12", "x", "５"].map((cell) => [
      last(cell),
      RangeError,
      /r9c9/,
    ]),
    ...[undefined, true, 1n, {}, [1], Symbol()].map((cell) => [last(cell), TypeError, /r9c9/]),
    [`${PUZZLE.slice(0, 80)}é`, RangeError, /r9c9/],
    [`${PUZZLE.slice(0, 79)}é`, RangeError, /r9c8/],
    [PUZZLE.slice(1), RangeError, /80 cells/],
    [PUZZLE.repeat(999), RangeError, /at most/],
    [rowsOf(PUZZLE).with(3, "123"), RangeError, /row 4/],
    [rowsOf(PUZZLE).with(3, null), TypeError, /row 4/],
    ...[null, undefined, 5, {}].map((board) => [board, TypeError, /expected/]),
  ];
  for (const [board, { name }, message] of bad) {
    for (const call of [isValidSudoku, conflicts, solutions, (own) => new Play(own)]) {
      assert.throws(() => call(board), { name, message });
    }
    assert.deepEqual([...checkBatch([SOLUTION, board, PUZZLE])], [1, 3, 0]);
  }
  assert.throws(() => checkBatch(new Uint8Array(80)), RangeError);
  assert.throws(() => checkBatch(PUZZLE), TypeError);
  assert.throws(() => solvesBatch([PUZZLE], []), RangeError);
});

test("a game keeps its clues, its clashes and its moves", () => {
  const [game, other] = [new Play(PUZZLE), new Play(SOLUTION)];
  const cells = digitsOf(PUZZLE);
  const blanks = [...cells.keys()].filter((at) => cells[at] === 0);
  for (let move = 0; move < 200; move++) {
    const at = blanks[random(blanks.length)];
    cells[at] = random(10);
    if (cells[at]) game.enter(Math.floor(at / 9), at % 9, cells[at]);
    else game.erase(Math.floor(at / 9), at % 9);
    assert.deepEqual(
      game.clashes().map(([row, column]) => 9 * row + column),
      clashing(cells),
    );
    assert.deepEqual([game.isWon(), other.isWon()], [false, true]);
  }
  game.enter(0, 2, (cells[2] % 9) + 1);
  assert.deepEqual([game.undo(), other.undo(), [...game.board()]], [[0, 2], null, cells]);
  assert.equal(game.clues().length, 30);
  assert.throws(() => game.erase(0, 0), /r1c1 is a clue/);
  assert.throws(() => game.enter(0, 9, 1), RangeError);
  assert.throws(() => game.enter(0, 2, "1"), TypeError);
  assert.throws(() => new Play(CLASH), /8 twice in column 1/);
});

test("a saved game has the bytes that it has in Rust", () => {
  const source = readFileSync(new URL("../../../tests/library/saves.rs", import.meta.url), "utf8");
  const golden = Uint8Array.from(source.match(/GOLDEN[^=]*=([^;]*)/)[1].match(/0x../g), Number);
  const game = new Play(PUZZLE);
  game.enter(0, 2, 5);
  game.enter(8, 6, 1);
  assert.deepEqual(game.save(0x01020304), golden);
  assert.deepEqual(Play.load(golden).clashes(), game.clashes());
  assert.throws(() => Play.load(golden.with(20, 1)), RangeError);
  assert.throws(() => Play.load(golden.subarray(1)), RangeError);
});

test("its types hold in a strict project, and the manual's examples run", () => {
  const manual = readFileSync(new URL("../../../docs/javascript.md", import.meta.url), "utf8");
  const code = [...manual.matchAll(/```js\n(.*?)```/gs)].map((block) => block[1]).join("");
  const checked = code.replace(/^(.*); \/\/ (.*)$/gm, "assert.deepEqual($1, $2);");
  assert.ok(checked.split("assert.").length > 5);
  writeFileSync(join(folder, "manual.js"), `import assert from "node:assert/strict";\n${checked}`);
  execFileSync("node", ["manual.js"], { cwd: folder });
  writeFileSync(join(folder, "manual.ts"), `${code}\n// @ts-expect-error\nsolutions(5);`);
  const tsc = new URL("../node_modules/.bin/tsc", import.meta.url).pathname;
  execFileSync(tsc, ["--strict", "--noEmit", "--module", "nodenext", "manual.ts"], {
    cwd: folder,
    stdio: "inherit",
  });
});
