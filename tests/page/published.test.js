// A published game, opened from a file.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { BINARY, PHONE, browser, fromMenu, here, inspect, press, sees, textOf, type } from "./table.js";

const TALLY = `local game = sporran.game({ id = "tally", name = "Tally </title> & <b>Co</b>", credit = "By Ann </script><!-- Onymous" })
game:state({ count = 0 })
game:command({ id = "up", run = function(state) state.count = state.count + 1 say("The count is {}.", state.count) end })
game:command({ id = "spin", run = function() while true do end end })
game:command({ id = "race", run = function() say("Heard {}.", ask({ id = "race", text = "Quick!", seconds = 1, optional = true }) or "nothing") end })`;

/** A folder to publish in, and a browser that may load nothing but its files. */
async function desk(t) {
  const cwd = mkdtempSync(join(tmpdir(), "sporran-published-"));
  const [context, faults] = [await browser.newContext({ reducedMotion: "reduce", ...PHONE }), []];
  context.setDefaultTimeout(30_000);
  context.on("weberror", (fault) => faults.push(fault.error().stack));
  context.on(
    "console",
    (message) => message.type() === "error" && !/autofocus/.test(message.text()) && faults.push(message.text()),
  );
  context.on("request", (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    rmSync(cwd, { recursive: true });
    assert.deepEqual(faults, []);
  });
  const write = (name, text) => writeFileSync(join(cwd, name), text);
  const run = (args, input) =>
    execFileSync(BINARY, args, { cwd, input, env: { ...process.env, SPORRAN_HOME: "home" }, encoding: "utf8" });

  async function open(name) {
    const page = await context.newPage();
    await page.goto(pathToFileURL(join(cwd, name)).href);
    return page;
  }

  async function tally(source = TALLY) {
    write("tally.lua", source);
    run(["publish", "tally.lua"]);
    return ready(await open("tally.html"));
  }
  return { cwd, write, run, open, tally };
}

async function ready(page) {
  await page.locator("#hand:not([data-view=opening]) h2").first().waitFor({ state: "attached" });
  return page;
}

async function countTo(page, count) {
  await type(page, "up");
  await sees(page, "#story", `The count is ${count}.`);
}

async function download(page, entry, path) {
  const [file] = await Promise.all([page.waitForEvent("download"), fromMenu(page, entry)]);
  await file.saveAs(path);
  return file.suggestedFilename();
}

async function openSave(page, ...paths) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), fromMenu(page, "Open a save")]);
  await chooser.setFiles(paths);
  await page.getByRole("dialog").locator(".primary").click();
}

test("Drowword plays from a file, and a reload resumes it in the middle of a word", async (t) => {
  const { run, open } = await desk(t);
  run(["publish", "drowword", "--set", "narrator=off"]);
  const page = await ready(await open("drowword.html"));
  await inspect(page, "published-opening");
  await type(page, "join Ash stealer");
  await sees(page, "#sheet", "Ash");
  await type(page, "/next tiles NSORRAE");
  await sees(page, "#story", /N.?S.?O.?R/);
  await type(page, "steal the spoon");
  await page.locator("#hand .tile").first().waitFor();
  await page.reload();
  await page.locator("#hand .tile").first().waitFor();
  await inspect(page, "published-word");
  await type(page, "snorer");
  await sees(page, "#story", /snorer/i);
  assert.equal(await textOf(page, "#refusal"), "");
  assert.equal(await textOf(page, "#banners"), "");
  await fromMenu(page, "About");
  await page.getByText("Licences").click();
  assert.match(await textOf(page, "dialog pre"), /SCOWL[^]*mlua[^]*Emscripten/);
});

test("a save goes to the REPL and comes back, with its story and its undo", async (t) => {
  const { cwd, run, tally } = await desk(t);
  const page = await tally();
  await countTo(page, 1);
  const [save, log] = [join(cwd, "moved.json"), join(cwd, "moved.json.log")];
  const name = await download(page, "Download the save", save);
  assert.equal(await download(page, "Download the save’s log", log), `${name}.log`);
  const played = run(["play", "tally.lua", "--save", "moved.json"], "up\nup\nlog\n");
  assert.match(played, /count is 3[^]*count is 1/);
  assert.doesNotMatch(played, /missing|edited/);

  await openSave(page, save, log);
  await sees(page, "#story", /count is 1[^]*count is 3/);
  await page.reload();
  await type(await ready(page), "/undo");
  await sees(page, "#sheet", "2");
});

test("a file that is no save changes nothing, and a new game starts afresh", async (t) => {
  const { cwd, write, tally } = await desk(t);
  const page = await tally();
  await countTo(page, 1);
  write("shopping.json", '["eggs"]');
  await openSave(page, join(cwd, "shopping.json"));
  await sees(page, "#banners", "shopping.json");
  await countTo(page, 2);
  await fromMenu(page, "New game");
  await page.getByRole("dialog").locator(".primary").click();
  await sees(page, "#sheet", "0");
  await page.reload();
  await countTo(await ready(page), 1);
  assert.doesNotMatch(await textOf(page, "#story"), /count is 2/);
});

test("where storage is denied it plays, says so, and still gives its save", async (t) => {
  const { cwd, write, run, open } = await desk(t);
  write("tally.lua", TALLY);
  run(["publish", "tally.lua"]);
  write(
    "host.html",
    '<iframe src="tally.html" sandbox="allow-scripts allow-downloads" width="380" height="740"></iframe>',
  );
  const page = await open("host.html");
  const frame = await ready(page.frameLocator("iframe"));
  await sees(frame, "#banners", "will not store the game");
  await press(frame, "Up");
  await sees(frame, "#story", "The count is 1.");
  await frame.getByLabel("Command").fill("up");
  await page.keyboard.press("Enter");
  await sees(frame, "#story", "The count is 2.");
  const [file] = await Promise.all([page.waitForEvent("download"), fromMenu(frame, "Download the save")]);
  await file.saveAs(join(cwd, "kept.json"));
  assert.match(run(["play", "tally.lua", "--save", "kept.json"], "up\n"), /count is 3/);
});

test("a second tab catches up, and overwrites nothing", async (t) => {
  const { open, tally } = await desk(t);
  const first = await tally();
  await countTo(first, 1);
  const second = await ready(await open("tally.html"));
  await countTo(first, 2);
  await type(second, "up");
  await sees(second, "#banners", "another tab");
  await countTo(second, 3);
});

test("an edited game goes on, and a stored game that does not open is kept aside", async (t) => {
  const { cwd, tally } = await desk(t);
  await countTo(await tally(), 1);
  const edited = await tally(TALLY.replace("+ 1", "+ 10"));
  await countTo(edited, 11);
  await edited.evaluate(async () => {
    const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const store = (await answer(indexedDB.open("sporran"))).transaction("games", "readwrite").objectStore("games");
    const key = [document.getElementById("game").dataset.identity, "save"];
    const head = await answer(store.get(key));
    await answer(store.put({ ...head, save: head.save.replace(/"sporran_save":\d+/, '"sporran_save":99') }, key));
  });
  const broken = await tally();
  await sees(broken, "#banners", "this is a new game");
  await broken.reload();
  await download(await ready(broken), "Download the earlier game", join(cwd, "earlier.json"));
  assert.match(readFileSync(join(cwd, "earlier.json"), "utf8"), /"sporran_save":99/);
});

test("the clock runs out, an endless rule is stopped, and the title stays text", async (t) => {
  const page = await (await desk(t)).tally();
  assert.equal(await page.title(), "Tally </title> & <b>Co</b>");
  await type(page, "race");
  await sees(page, "#story", "Heard nothing.");
  await type(page, "spin");
  await sees(page, "#refusal", "too long");
  await countTo(page, 1);
  await fromMenu(page, "About");
  await sees(page, "dialog", "By Ann </script><!-- Onymous");
});

test("a secret waits until the device has been passed", async (t) => {
  const { write, run, open } = await desk(t);
  write("whisper.lua", readFileSync(here("whisper.lua")));
  run(["publish", "whisper.lua"]);
  const page = await ready(await open("whisper.html"));
  for (const name of ["Ash", "Bex"]) {
    await type(page, `join ${name}`);
    await sees(page, "#story", `${name} sits down.`);
  }
  await type(page, "deal");
  await sees(page, "#table", /Pass the device to Ash/);
  assert.doesNotMatch(await textOf(page, "body"), /traitor/);
  await inspect(page, "published-passing");
});
