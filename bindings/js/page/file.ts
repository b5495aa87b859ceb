// The file that is dropped or chosen.

import { conflicts, Verdict } from "../src/index.js";
import { addCells, byId, describe, element, markClashes } from "./draw.js";
import { Findings, type Line, linesOf } from "./lines.js";

const input = byId<HTMLInputElement>("file");
const progress = byId<HTMLProgressElement>("progress");
/** The check of an earlier file stops when it sees that this has changed. */
let latest = 0;

function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function show(name: string, verdict: string, kind: string, ...more: string[]): void {
  const details = more.map((text) => element("p", text));
  byId("report").replaceChildren(
    element("h3", name),
    element("p", verdict, `verdict ${kind}`),
    ...details,
  );
}

function adviceFor(name: string): string {
  const argument = /^\w[\w.-]*$/.test(name) ? name : "FILE";
  return `For CSV, JSON, grids, Parquet and other formats, use the command: sudoku-check ${argument}`;
}

async function check(file: File): Promise<void> {
  const [own, findings] = [++latest, new Findings()];
  show(file.name, "Checking…", "");
  byId("failures").replaceChildren();
  Object.assign(progress, { hidden: false, max: Math.max(file.size, 1), value: 0 });
  try {
    for await (const [lines, bytes] of linesOf(file)) {
      if (own !== latest) return;
      findings.add(lines);
      progress.value = bytes;
      // A file with no board in its first slice is of another kind.
      if (findings.unread > 0 && !hasBoards(findings)) break;
    }
    if (own === latest) report(file.name, findings);
  } catch {
    if (own === latest)
      show(file.name, "Not checked: it could not be read as a file.", "bad", adviceFor(file.name));
  }
  if (own === latest) progress.hidden = true;
}

function hasBoards({ counts }: Findings): boolean {
  return counts.some((count) => count > 0);
}

function report(name: string, findings: Findings): void {
  const { counts, failures, unread, firstUnread } = findings;
  if (!hasBoards(findings)) {
    show(
      name,
      "Not checked: this is no text file with a board on each line.",
      "bad",
      adviceFor(name),
    );
    return;
  }
  const [invalid, malformed] = [counts[Verdict.CONFLICT], counts[Verdict.MALFORMED]];
  const valid = counts[Verdict.PARTIAL] + counts[Verdict.SOLVED];
  const boards = counted(valid + invalid + malformed, "board");
  const parts = Object.entries({ valid, invalid, malformed }).map(
    ([kind, count]) => `${count.toLocaleString("en")} ${kind}`,
  );
  const details = [`${boards}: ${parts.join(", ")}`];
  if (firstUnread) {
    const start = firstUnread.text.slice(0, 100);
    details.push(
      `${counted(unread, "line")} not read. The first is line ${firstUnread.number}: ${start}`,
      adviceFor(name),
    );
  }
  if (invalid + malformed > 0)
    show(
      name,
      `Failed: ${(invalid + malformed).toLocaleString("en")} of ${boards}.`,
      "bad",
      ...details,
    );
  else if (firstUnread)
    show(name, "Not fully checked: some lines are no boards.", "bad", ...details);
  else show(name, "No digit repeats in any board.", "good", ...details);
  byId("failures").replaceChildren(...failures.map(drawFailure));
}

function drawFailure({ number, text }: Line): HTMLElement {
  const figure = element("figure");
  try {
    const [found, board] = [conflicts(text), element("div", "", "board")];
    markClashes(
      addCells(board, (index) => element("span", text[index].replace(/[.0]/, ""))),
      found,
    );
    Object.assign(board, { role: "img", ariaLabel: text });
    figure.append(board, element("figcaption", `Line ${number}: ${describe(found[0])}`));
  } catch (error) {
    figure.append(
      element("code", text),
      element("figcaption", `Line ${number}: ${(error as Error).message}`),
    );
  }
  return figure;
}

function take(files?: FileList | null): void {
  if (files?.length === 1) void check(files[0]);
  if (files && files.length > 1) {
    latest++;
    progress.hidden = true;
    byId("failures").replaceChildren();
    show(
      counted(files.length, "file"),
      "Not checked: drop one file at a time.",
      "bad",
      adviceFor(""),
    );
  }
}

input.addEventListener("change", () => {
  take(input.files);
  // So that choosing the same file again, once it is mended, is a change too.
  input.value = "";
});
// Anywhere else on the page, the browser would leave it to show the file.
for (const kind of ["dragover", "drop"] as const) {
  window.addEventListener(kind, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (kind === "drop") take(event.dataTransfer.files);
  });
}
