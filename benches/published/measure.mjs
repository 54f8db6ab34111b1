// Each round opens the file in a fresh profile, joins, and gives a command.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const { chromium } = createRequire(new URL("../../tests/page/", import.meta.url))("playwright-core");
const ROUNDS = Number(process.env.ROUNDS ?? 7);
const GAMES = [
  { id: "orcstabber", lines: ["join Ash 1 1", "go"] },
  { id: "drowword", lines: ["join Ash stealer", "steal the spoon"] },
];

/** In the page: notes the frame in which the first controls are drawn. */
function watchForControls() {
  window.firstScreen = new Promise((resolve) => {
    const look = () =>
      document.querySelector("#hand:not([data-view=opening]) h2")
        ? resolve(performance.now())
        : requestAnimationFrame(look);
    look();
  });
}

/**
 * In the page: the time from a command to its part of the story.
 * @param {string} line
 */
function timeCommand(line) {
  return new Promise((resolve) => {
    const start = performance.now();
    new MutationObserver(() => resolve(performance.now() - start)).observe(document.getElementById("story"), {
      childList: true,
    });
    document.getElementById("command").value = line;
    document.querySelector("#line [type=submit]").click();
  });
}

const cwd = mkdtempSync(join(tmpdir(), "sporran-bench-"));
const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
console.log(
  "| Game | Size | First screen | A command, at once after another | After a reload |\n|---|--:|--:|--:|--:|",
);
for (const { id, lines } of GAMES) {
  execFileSync(resolve(process.argv[2]), ["publish", id], { cwd, env: { ...process.env, SPORRAN_HOME: "home" } });
  const [file, rounds] = [join(cwd, `${id}.html`), []];
  for (let round = 0; round < ROUNDS; round++) {
    const page = await browser.newPage();
    await page.addInitScript(watchForControls);
    await page.goto(pathToFileURL(file).href);
    const first = await page.evaluate("firstScreen");
    await page.evaluate(timeCommand, lines[0]);
    const command = await page.evaluate(timeCommand, lines[1]);
    await page.reload();
    rounds.push([first, command, await page.evaluate("firstScreen")]);
    await page.close();
  }
  const median = (at) => rounds.map((times) => times[at]).sort((a, b) => a - b)[ROUNDS >> 1];
  const times = [0, 1, 2].map((at) => `${median(at).toFixed(0)} ms`);
  console.log(`| ${id} | ${(statSync(file).size / 1e6).toFixed(2)} MB | ${times.join(" | ")} |`);
}
await browser.close();
rmSync(cwd, { recursive: true });
