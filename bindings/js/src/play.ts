import { type Board, type Cell, cellAt, isBytes, putBoard } from "./board.js";
import { bytes, checked, play, room, wasm } from "./wasm.js";

function within(name: string, value: number, lowest: number, highest: number): number {
  if (typeof value !== "number") throw new TypeError(`the ${name} must be a number`);
  if (!Number.isInteger(value) || value < lowest || value > highest) {
    throw new RangeError(`the ${name} is ${value}, expected ${lowest} to ${highest}`);
  }
  return value;
}

function indexOf(row: number, column: number): number {
  return 9 * within("row", row, 0, 8) + within("column", column, 0, 8);
}

/** A game in progress: its clues, its entries, what clashes, and its last 32 moves. */
export class Play {
  // The module has room for one game, so each keeps its own bytes and lends them for a call.
  readonly #state: Uint8Array;

  /** Starts a game whose clues are the digits of `puzzle`. It throws if one of them repeats. */
  constructor(puzzle: Board) {
    putBoard(puzzle);
    checked(wasm.play_start(room));
    this.#state = play.slice();
  }

  /** Resumes a game that was saved here, in Rust or in C. It throws if the bytes are damaged. */
  static load(save: Uint8Array): Play {
    if (!isBytes(save)) throw new TypeError("a saved game is a Uint8Array");
    if (save.length !== 64) throw new RangeError(`${save.length} bytes, expected 64`);
    const game = new Play(new Uint8Array(81));
    bytes.set(save);
    game.#call(wasm.play_load);
    return game;
  }

  /** Writes a digit, whether or not it clashes. Rows and columns count from 0. A clue throws. */
  enter(row: number, column: number, digit: number): void {
    this.#call(wasm.play_enter, indexOf(row, column), within("digit", digit, 1, 9));
  }

  /** Blanks a cell. A clue throws. */
  erase(row: number, column: number): void {
    this.#call(wasm.play_enter, indexOf(row, column), 0);
  }

  /** Takes back the latest move, and gives its cell, or `null` if none is left. */
  undo(): Cell | null {
    const index = this.#call(wasm.play_undo);
    return index < 81 ? cellAt(index) : null;
  }

  /** The 81 digits, row by row, with 0 for a blank. */
  board(): Uint8Array {
    return bytes.slice(0, this.#call(wasm.play_board));
  }

  /** The cells that the puzzle gives. */
  clues(): Cell[] {
    return Array.from(bytes.subarray(0, this.#call(wasm.play_clues)), cellAt);
  }

  /** The cells whose digit is also elsewhere in their row, column or box. */
  clashes(): Cell[] {
    return Array.from(bytes.subarray(0, this.#call(wasm.play_clashes)), cellAt);
  }

  /** Whether every cell is filled, and none clashes. */
  isWon(): boolean {
    return this.#call(wasm.play_is_won) === 1;
  }

  /** The clues and entries as 64 bytes, with a serial number and a checksum. Moves are not saved. */
  save(serial = 0): Uint8Array {
    return bytes.slice(0, this.#call(wasm.play_save, within("serial", serial, 0, 2 ** 32 - 1)));
  }

  #call(call: typeof wasm.play_enter, first?: number, second?: number): number {
    play.set(this.#state);
    const result = checked(call(room, first, second));
    this.#state.set(play);
    return result;
  }
}
