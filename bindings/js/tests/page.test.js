// The page, opened from disk in Chromium. `SCREENSHOTS` names a folder for pictures of it.

import assert from "node:assert/strict";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { BUILT, browser, CLASH, digitsOf, PUZZLE, project, SOLUTION } from "./support.js";

const PAGE = join(BUILT, "sudoku-check.html");
const [chromium, folder] = [await browser(), project()];

/** At the end of its test, the page must have had no error and asked for nothing but itself. */
async function open(context, settings) {
  const [page, trouble] = [await chromium.newPage(settings), []];
  page.on(
    "request",
    (request) => /^(file|data):/.test(request.url()) || trouble.push(request.url()),
  );
  page.on("pageerror", (error) => trouble.push(error));
  page.on("console", (message) => trouble.push(message.text()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(trouble, []);
  });
  await page.goto(pathToFileURL(PAGE).href);
  return page;
}

const gridOf = (page) =>
  page.$$eval("#grid input", (cells) => cells.map((cell) => cell.value || ".").join(""));
const rowsOf = (board) => board.match(/.{9}/g);

async function reportOn(page, name, content) {
  await page.setInputFiles("#file", { name, mimeType: "text/plain", buffer: Buffer.from(content) });
  await page.waitForSelector("#progress", { state: "hidden" });
  return page.innerText("#report");
}

test("it is small", () => assert.ok(statSync(PAGE).size < 200_000));

test("repeats light up as one types, by keyboard alone", async (context) => {
  const page = await open(context);
  await page.keyboard.press("Tab");
  await page.keyboard.type("5.a35");
  assert.equal(await page.innerText("#repeats"), "5 twice in row 1 (r1c1, r1c4)");
  assert.equal(await page.locator("[aria-invalid=true]").count(), 2);
  assert.equal(
    await page.$eval(".clash", (cell) => getComputedStyle(cell).textDecorationLine),
    "underline",
  );
  for (const key of ["Backspace", "Backspace", "ArrowDown", "7", "Tab"])
    await page.keyboard.press(key);
  assert.equal((await gridOf(page)).slice(0, 13), "5.3.........7");
  assert.match(await page.innerText("#verdict"), /several solutions/);
  assert.equal(await page.evaluate(() => document.activeElement.id), "pasted");
});

test("a pasted board is judged, and never solved", async (context) => {
  const page = await open(context);
  const spaced = rowsOf(PUZZLE).map((row) =>
    row
      .match(/.../g)
      .map((box) => [...box].join(" "))
      .join(" | "),
  );
  const forms = [
    ` ${PUZZLE}\n`,
    spaced.toSpliced(3, 0, "------+-------+------").join("\r\n"),
    ["┌───┐", ...spaced.map((row) => `│ ${row.replaceAll("|", "│")} │`)].join("\n"),
    rowsOf(PUZZLE)
      .map((row) => `| ${[...row.replaceAll(".", " ")].join(" | ")} |`)
      .join("\n"),
    JSON.stringify(digitsOf(PUZZLE)),
    JSON.stringify(rowsOf(PUZZLE)),
    JSON.stringify(rowsOf(PUZZLE).map((row) => digitsOf(row).map((cell) => cell || null))),
  ];
  for (const text of forms) {
    await page.click("#clear");
    await page.fill("#pasted", text);
    assert.equal(await gridOf(page), PUZZLE, text);
    assert.match(await page.innerText("#verdict"), /exactly one solution/);
  }
  await page.fill("#pasted", `531${PUZZLE.slice(3)}`);
  assert.match(await page.innerText("#verdict"), /No digit repeats.*no solution/);
  await page.fill("#pasted", PUZZLE.slice(1));
  assert.match(await page.innerText("#trouble"), /80 cells, expected 81/);
  assert.ok(await page.isHidden("#verdict"));
});

test("a file gives its counts and its first failures", async (context) => {
  const page = await open(context);
  const report = await reportOn(
    page,
    "a.txt",
    `\uFEFF${PUZZLE}\r\n\r\n${CLASH}\r\n${PUZZLE.slice(2)}\r\n${SOLUTION}`,
  );
  assert.match(report, /4 boards: 2 valid, 1 invalid, 1 malformed/);
  const captions = await page.locator("figcaption").allInnerTexts();
  assert.deepEqual(captions, [
    "Line 3: 8 twice in column 1 (r1c1, r4c1)",
    "Line 4: 79 cells, expected 81",
  ]);
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "dropped"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, PUZZLE);
  await page.getByText("No digit repeats in any board").waitFor();
});

test("it never says that all is well about what it did not read", async (context) => {
  const page = await open(context);
  const markup = "<img src=x onerror=alert(1)>";
  const others = [
    `id,puzzle\n1,${CLASH}\n`,
    JSON.stringify([CLASH]),
    rowsOf(CLASH).join("\n"),
    gzipSync(CLASH),
    "",
  ];
  for (const content of others) {
    assert.match(await reportOn(page, "a.csv", content), /Not checked.*sudoku-check a\.csv/s);
  }
  for (const line of [markup, `${CLASH} easy`, `${PUZZLE}${" ".repeat(3 << 20)}${CLASH}`]) {
    const report = await reportOn(page, markup, `${PUZZLE}\n${line}\n${PUZZLE}\n`);
    assert.match(
      report,
      /^<img.*Not fully checked.*1 line not read. The first is line 2.*sudoku-check FILE/s,
    );
  }
  assert.equal(await page.locator("img").count(), 0);
});

test("a million boards show progress, and leave the page alive", async (context) => {
  const page = await open(context);
  writeFileSync(join(folder, "many.txt"), `${`${PUZZLE}\r\n`.repeat(999_999)}${CLASH}\r\n`);
  await page.evaluate(() => {
    window.steps = new Set();
    setInterval(() => window.steps.add(document.getElementById("progress").value), 1);
  });
  await page.setInputFiles("#file", join(folder, "many.txt"));
  assert.match(await page.innerText("figcaption"), /Line 1000000: 8 twice/);
  assert.match(await page.innerText("#report"), /1,000,000 boards: 999,999 valid, 1 invalid/);
  assert.ok((await page.evaluate(() => window.steps.size)) > 10);
});

for (const [name, width, colorScheme] of [
  ["light", 900, "light"],
  ["phone", 340, "dark"],
]) {
  test(`it fits a screen of ${width} pixels, in ${colorScheme}`, async (context) => {
    const page = await open(context, { viewport: { width, height: 660 }, colorScheme });
    await page.fill("#pasted", CLASH);
    await page.locator("#pasted").blur();
    const shoot = (more, fullPage) =>
      process.env.SCREENSHOTS &&
      page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}${more}.png`), fullPage });
    await shoot("", false);
    await reportOn(page, "puzzles.txt", `puzzle\n${CLASH}\n${PUZZLE.slice(1)}\n${PUZZLE}`);
    await shoot("-file", true);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    const paper = await page.$eval("body", (body) => getComputedStyle(body).backgroundColor);
    assert.equal(Number(paper.match(/\d+/)) < 128, colorScheme === "dark");
  });
}
