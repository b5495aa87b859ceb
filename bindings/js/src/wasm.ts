// The module that `lib.rs` is compiled to, and the parts of its memory. That never grows.

import hexadecimal from "../target/sudoku_check.hex";

type Call = (room: number, first?: number, second?: number) => number;

/** `lib.rs` says what each call does. */
interface Exports {
  memory: WebAssembly.Memory;
  room(): number;
  bound(part: number): number;
  parse: Call;
  verdict_of_text: Call;
  verdict: Call;
  conflicts: Call;
  solutions: Call;
  check_batch: Call;
  solves_batch: Call;
  solutions_batch: Call;
  play_start: Call;
  play_enter: Call;
  play_undo: Call;
  play_board: Call;
  play_clues: Call;
  play_clashes: Call;
  play_is_won: Call;
  play_save: Call;
  play_load: Call;
}

const code = new Uint8Array(hexadecimal.length / 2).map((_, at) =>
  Number.parseInt(hexadecimal.slice(2 * at, 2 * at + 2), 16),
);
export const wasm = new WebAssembly.Instance(new WebAssembly.Module(code))
  .exports as unknown as Exports;
export const room = wasm.room();

function part(number: number): Uint8Array {
  const start = wasm.bound(number);
  return new Uint8Array(wasm.memory.buffer, room + start, wasm.bound(number + 1) - start);
}

export const boards = part(0);
export const puzzles = part(1);
export const bytes = part(2);
export const play = part(3);

/** The message of the last call, which has failed. */
export function failure(): RangeError {
  return new RangeError(String.fromCharCode(...bytes.subarray(0, bytes.indexOf(0))));
}

/** Gives the result of a call back, or throws its message. */
export function checked(result: number): number {
  if (result < 0) throw failure();
  return result;
}
