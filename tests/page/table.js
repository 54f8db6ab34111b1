// A real server and real browsers, for the tests to play at.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const here = (path) => fileURLToPath(new URL(path, import.meta.url));

export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };
export const LAPTOP = { viewport: { width: 1366, height: 800 } };
export const DARK = { colorScheme: "dark" };

export const BINARY = process.env.SPORRAN ?? here("../../target/debug/sporran");
/** A folder for a picture of every state that the tests inspect. */
const SHOTS = process.env.SHOTS;
/** Takes the page's modules and styles from their folder, so that an edit needs no build. */
const FROM_SOURCE = process.env.FROM_SOURCE;

export const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu"],
});
after(() => browser.close());

/** Starts `sporran serve`. It and its guests are closed when the test ends, which fails if a page met an error. */
export async function serve(t, ...args) {
  const home = mkdtempSync(join(tmpdir(), "sporran-page-"));
  mkdirSync(join(home, "mods"));
  const [contexts, faults] = [[], []];
  let server;

  async function start(port) {
    const flags = ["--port", port, "--json", "--save", "game.json"];
    server = spawn(BINARY, ["serve", ...args, ...flags], {
      cwd: home,
      env: { ...process.env, SPORRAN_HOME: home },
      stdio: ["ignore", "pipe", "inherit"],
    });
    for await (const line of createInterface(server.stdout)) return JSON.parse(line);
    throw new Error("The server did not start.");
  }

  async function kill() {
    if (server.kill("SIGKILL")) await once(server, "exit");
  }

  t.after(async () => {
    for (const context of contexts) await context.close();
    await kill();
    rmSync(home, { recursive: true });
    assert.deepEqual(faults, []);
  });
  const links = await start("0");

  async function open(url, device, prepare) {
    const context = await browser.newContext({ reducedMotion: "reduce", deviceScaleFactor: SHOTS ? 2 : 1, ...device });
    contexts.push(context);
    context.setDefaultTimeout(20_000);
    const page = await context.newPage();
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on(
      "console",
      (message) => message.type() === "error" && !/WebSocket/.test(message.text()) && faults.push(message.text()),
    );
    page.on(
      "request",
      (request) => request.url().startsWith(url) || /^(blob|data):/.test(request.url()) || faults.push(request.url()),
    );
    if (FROM_SOURCE) {
      const source = (route) => here(`../../src/web/page/${basename(route.request().url())}`);
      await page.route(/\.(js|css)$/, (route) => route.fulfill({ path: source(route) }));
    }
    await prepare?.(page);
    await page.goto(url);
    await page.locator("#hand:not([data-view=opening]) h2").first().waitFor({ state: "attached" });
    return page;
  }

  return {
    home,
    links,
    kill,
    restart: () => start(new URL(links.url).port),
    player: (device = PHONE, prepare) => open(links.url, device, prepare),
    gm: (device = LAPTOP, prepare) => open(links.gm_url, device, prepare),
  };
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const press = (page, name) => button(page, name).click();
export const textOf = (page, part) => page.locator(part).innerText();

/** Waits until a part of the page says something. */
export function sees(page, part, text) {
  return page.locator(part).filter({ hasText: text }).first().waitFor({ state: "attached" });
}

/** Types lines in the command box. */
export async function type(page, ...lines) {
  for (const line of lines) {
    await page.getByLabel("Command").fill(line);
    await page.keyboard.press("Enter");
  }
}

/** Joins as a newcomer would: a name, then a choice from each list. */
export async function sitDown(page, name, ...choices) {
  await page.locator("#hand").getByRole("textbox").fill(name);
  for (const choice of choices) await page.getByRole("radio", { name: choice }).check();
  await page.locator("#hand .primary").click();
  await page.locator("#hand:not([data-view=welcome])").waitFor();
}

export async function fromMenu(page, entry) {
  await press(page, "Menu");
  await press(page, entry);
}

/** Holds the page as it stands to WCAG 2.2 AA and to the width of its screen. */
export async function inspect(page, state) {
  await page.locator("#hand:not(.settling)").waitFor({ state: "attached" });
  if (SHOTS) await page.screenshot({ path: join(SHOTS, `${state}.png`) });
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
  const faults = await page.evaluate(async () => {
    // axe cannot judge contrast over a gradient, and takes what is half scrolled under a sticky bar for too small.
    const plain = new CSSStyleSheet();
    plain.replaceSync("body { background-image: none } .actions { position: static !important }");
    document.adoptedStyleSheets = [plain];
    const { violations } = await window.axe.run({
      rules: { "target-size": { enabled: true } },
      resultTypes: ["violations"],
      preload: false,
    });
    document.adoptedStyleSheets = [];
    const spills = [...document.querySelectorAll("body, #scroll, #hand, #sheet, .contents")].filter(
      (part) => part.scrollWidth > part.clientWidth + 1,
    );
    return [
      ...violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
      ...spills.map((part) => `too wide: ${part.id || part.className}`),
    ];
  });
  assert.equal(faults.join("\n"), "", state);
}
