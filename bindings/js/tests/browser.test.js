// The packed package in Chromium: under Vite, and with no tool at all.

import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import * as vite from "vite";
import { browser, PUZZLE, project } from "./support.js";

const [root, chromium] = [project(), await browser()];

function pageWith(module) {
  return `<!doctype html><script type="module">
    import { isValidSudoku, solutions } from "${module}";
    document.body.innerHTML = "<p>" + isValidSudoku("${PUZZLE}") + solutions("${PUZZLE}");
  </script><body>`;
}

async function expectItRuns(server) {
  const page = await chromium.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);
  assert.equal(await page.textContent("p"), "true1");
  await page.close();
}

test("from a plain script", async (context) => {
  await writeFile(join(root, "index.html"), pageWith("./node_modules/sudoku-check/dist/index.js"));
  const server = createServer(async ({ url }, response) => {
    response.setHeader("Content-Type", url.endsWith(".js") ? "text/javascript" : "text/html");
    response.end(await readFile(join(root, url)).catch(() => ""));
  });
  context.after(() => server.close());
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  await expectItRuns(server);
});

test("under Vite, as it develops and as it builds", async (context) => {
  await writeFile(join(root, "index.html"), pageWith("sudoku-check"));
  const local = { host: "127.0.0.1", port: 0 };
  const settings = { root, logLevel: "error", server: local, preview: local };
  const developing = await (await vite.createServer(settings)).listen();
  context.after(() => developing.close());
  await expectItRuns(developing.httpServer);
  await vite.build(settings);
  const built = await vite.preview(settings);
  context.after(() => built.close());
  await expectItRuns(built.httpServer);
});
