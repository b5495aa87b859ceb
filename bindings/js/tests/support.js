// Boards, a plain check to hold the package to, and the package as users install it.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

export const PUZZLE =
  "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
export const SOLUTION =
  "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
export const CLASH = `8${PUZZLE.slice(1)}`;

/** Where `build` has written the package and the page. */
export const BUILT = process.env.BUILT;
export const TARBALL = join(
  BUILT,
  readdirSync(BUILT).find((name) => name.endsWith(".tgz")),
);

/** A project of its own that has installed the packed package. */
export function project() {
  const folder = mkdtempSync(join(tmpdir(), "sudoku-check-"));
  after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  execFileSync("npm", ["install", "--silent", "--offline", "--no-audit", TARBALL], { cwd: folder });
  return folder;
}

export async function browser() {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], {
    encoding: "utf8",
  }).trim();
  const own = await chromium.launch({ executablePath });
  after(() => own.close());
  return own;
}

/** Whole numbers below a bound, from a seed. */
export function seeded(seed) {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

export function digitsOf(text) {
  return Array.from(text, (cell) => Number(cell) || 0);
}

/** Solved, partial, with a repeat or with a stray. */
export function varied(random) {
  const [shift, blanks] = [random(9), [0, 0, 1, 40, 90][random(5)]];
  const cells = digitsOf(SOLUTION).map((digit) => 1 + ((digit + shift) % 9));
  for (let count = 0; count < blanks; count++) cells[random(81)] = 0;
  for (let count = random(3); count > 0; count--) cells[random(81)] = random(random(6) ? 10 : 256);
  return cells;
}

/** The cells whose digit is also elsewhere in a unit, by hash sets. */
export function clashing(cells) {
  const [seen, repeated] = [new Set(), new Set()];
  const keys = (digit, at) => [
    `${digit} r${Math.floor(at / 9)}`,
    `${digit} c${at % 9}`,
    `${digit} b${Math.floor(at / 27)}${Math.floor((at % 9) / 3)}`,
  ];
  for (const key of cells.flatMap((digit, at) => (digit ? keys(digit, at) : []))) {
    (seen.has(key) ? repeated : seen).add(key);
  }
  return [...cells.keys()].filter((at) => keys(cells[at], at).some((key) => repeated.has(key)));
}

export function verdictOf(cells) {
  if (cells.some((cell) => cell > 9)) return 3;
  if (clashing(cells).length > 0) return 2;
  return cells.includes(0) ? 0 : 1;
}

/** Up to two, by trying every digit in the first blank. */
export function countSolutions(cells) {
  if (clashing(cells).length > 0) return 0;
  const blank = cells.indexOf(0);
  let count = Number(blank < 0);
  for (let digit = 1; blank >= 0 && digit <= 9 && count < 2; digit++) {
    count += countSolutions(cells.with(blank, digit));
  }
  return Math.min(count, 2);
}
