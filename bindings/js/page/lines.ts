// Checking a text with a board on each line, a slice at a time.

import { checkBatch, Verdict } from "../src/index.js";

const SLICE = 1 << 20;
/** Of a longer line only this much is held, and it is not read. */
const LONGEST_LINE = 4096;
const MOST_SHOWN = 6;
/** One word of about as many characters as a board has, and nothing else, was meant as a board. */
const NEARLY_A_BOARD = /^[\w.]{64,98}$/;

export interface Line {
  number: number;
  text: string;
}

export class Findings {
  /** How many boards have each `Verdict`. */
  readonly counts = [0, 0, 0, 0];
  readonly failures: Line[] = [];
  /** The lines that are neither empty nor a board. */
  unread = 0;
  firstUnread?: Line;
  #lines = 0;

  add(lines: string[]): void {
    const texts = lines.map((line) =>
      line.length > LONGEST_LINE ? "(a very long line)" : line.trim(),
    );
    const verdicts = checkBatch(texts);
    texts.forEach((text, index) => {
      const [number, verdict] = [this.#lines + index + 1, verdicts[index]];
      if (verdict === Verdict.MALFORMED && !NEARLY_A_BOARD.test(text)) {
        this.unread += Number(text !== "");
        if (text !== "") this.firstUnread ??= { number, text };
        return;
      }
      this.counts[verdict]++;
      if (verdict >= Verdict.CONFLICT && this.failures.length < MOST_SHOWN)
        this.failures.push({ number, text });
    });
    this.#lines += lines.length;
  }
}

/** Gives the lines of a file, many at a time, with the bytes that have been read. */
export async function* linesOf(file: Blob): AsyncGenerator<[string[], number]> {
  const decoder = new TextDecoder();
  let [rest, isAfterCr] = ["", false];
  for (let end = SLICE; end < file.size + SLICE; end += SLICE) {
    const stream = end < file.size;
    const text = decoder.decode(await file.slice(end - SLICE, end).arrayBuffer(), { stream });
    const lines = text.slice(Number(isAfterCr && text.startsWith("\n"))).split(/\r\n|\r|\n/);
    lines[0] = rest + lines[0];
    [rest, isAfterCr] = [
      stream ? (lines.pop() ?? "").slice(0, LONGEST_LINE + 1) : "",
      text.endsWith("\r"),
    ];
    yield [lines, Math.min(end, file.size)];
  }
}
