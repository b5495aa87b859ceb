// Putting the caller's boards where the module reads them.

import { boards, bytes, failure, room, wasm } from "./wasm.js";

/** A digit, or for a blank `0`, `"0"`, `"."`, `""` or `null`. */
export type Digit = number | string | null;
/** 81 characters or a drawn grid, 81 cells, or nine rows of nine cells. */
export type Board = string | ArrayLike<Digit> | ArrayLike<ArrayLike<Digit>>;
/** An array of boards, or 81 digits for each board. */
export type Boards = readonly Board[] | Uint8Array;
/** Both count from 0. */
export type Cell = [row: number, column: number];

/** What is wrong with a board. It is made only if it is thrown, since a batch has no use for it. */
type Fault = () => Error;

const MALFORMED = 255;
const encoder = new TextEncoder();

export function cellAt(index: number): Cell {
  return [Math.floor(index / 9), index % 9];
}

/** Puts a text in `bytes`, and gives its length there. It is -1 if the text is too long. */
export function putText(text: string): number {
  const { read, written } = encoder.encodeInto(text, bytes);
  return read === text.length ? written : -1;
}

/** Puts one board first among the module's boards, or throws. */
export function putBoard(board: Board): void {
  const fault = put(board, 0);
  if (fault) throw fault();
}

/** Also true of bytes from another frame or worker, which `instanceof` would miss. */
export function isBytes(value: unknown): value is Uint8Array {
  return ArrayBuffer.isView(value) && (value as Uint8Array)[Symbol.toStringTag] === "Uint8Array";
}

export function countBoards(all: Boards): number {
  if (Array.isArray(all)) return all.length;
  if (!isBytes(all)) throw new TypeError("expected an array of boards, or a Uint8Array of digits");
  if (all.length % 81 !== 0) throw new RangeError(`${all.length} cells, expected a multiple of 81`);
  return all.length / 81;
}

/** Puts some boards of a batch in the module. One that cannot be read gets a cell that is no digit. */
export function putBoards(all: Boards, first: number, count: number): void {
  if (isBytes(all)) {
    boards.set(all.subarray(81 * first, 81 * (first + count)));
    return;
  }
  for (let index = 0; index < count; index++) {
    if (put(all[first + index], index)) boards[81 * index] = MALFORMED;
  }
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return typeof value === "object" && typeof (value as ArrayLike<unknown>)?.length === "number";
}

function put(board: unknown, index: number): Fault | undefined {
  if (typeof board === "string") {
    const length = putText(board);
    if (length < 0) return () => new RangeError(`a board has at most ${bytes.length} bytes`);
    return wasm.parse(room, length, index) < 0 ? failure : undefined;
  }
  if (!isList(board)) return () => new TypeError("expected a string, 81 cells or nine rows");
  if (board.length === 81) return putCells(board, 81, 81 * index, 0);
  if (board.length !== 9) {
    return () => new RangeError(`${board.length} items, expected 81 cells or nine rows`);
  }
  for (let row = 0; row < 9; row++) {
    const cells: unknown = board[row];
    if (typeof cells !== "string" && !isList(cells)) {
      return () => new TypeError(`row ${row + 1} is neither a list nor a string`);
    }
    if (cells.length !== 9) {
      return () => new RangeError(`row ${row + 1} has ${cells.length} cells, expected 9`);
    }
    const fault = putCells(cells, 9, 81 * index, 9 * row);
    if (fault) return fault;
  }
  return undefined;
}

function putCells(
  cells: ArrayLike<unknown>,
  count: number,
  board: number,
  first: number,
): Fault | undefined {
  for (let index = 0; index < count; index++) {
    const value = cells[index];
    const digit = digitOf(value);
    if (digit < 0) return strayIn(first + index, value);
    boards[board + first + index] = digit;
  }
  return undefined;
}

function strayIn(cell: number, value: unknown): Fault {
  const [row, column] = cellAt(cell);
  const Kind = typeof value === "number" || typeof value === "string" ? RangeError : TypeError;
  return () => new Kind(`r${row + 1}c${column + 1} is neither a digit 1-9 nor a blank`);
}

/** It is 0 for a blank, and -1 for anything that is no cell. */
function digitOf(value: unknown): number {
  if (typeof value === "number") return (value & 15) === value && value <= 9 ? value : -1;
  if (value === null || value === "." || value === "") return 0;
  return typeof value === "string" && value.length === 1 ? "0123456789".indexOf(value) : -1;
}
