// A group plays Drowword: two phones, and the GM at a laptop.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DARK, PHONE, button, fromMenu, inspect, press, sees, serve, sitDown, textOf, type } from "./table.js";

async function gather(t, ...flags) {
  const table = await serve(t, "drowword", "--seed", "4", "--set", "narrator=off", ...flags);
  const [gm, ash, mab] = await Promise.all([table.gm(), table.player(), table.player({ ...PHONE, ...DARK })]);
  return { table, gm, ash, mab, sit: () => sitDown(ash, "Ash", "Stealer").then(() => sitDown(mab, "Mab", "Charmer")) };
}

async function rig(gm, tiles) {
  await type(gm, `next tiles ${tiles}`);
  await sees(gm, ".entry:last-child", [...tiles].join(" "));
}

const tap = (page, letter) =>
  page
    .locator(".loose")
    .getByRole("button", { name: new RegExp(`^${letter}\\b`), pressed: false })
    .first()
    .tap();

test("friends join, move, and spell a word under one clock", async (t) => {
  const { gm, ash, mab, sit } = await gather(t);
  assert.ok(
    await gm.getByRole("img", { name: /QR code/ }).evaluate((code) => code.decode().then(() => code.naturalWidth > 0)),
  );
  await inspect(gm, "gm-invites");
  await inspect(ash, "newcomer");
  await sit();
  await sees(gm, ".company", /Ash.*Mab/);
  await gm
    .locator("#sheet")
    .getByRole("img", { name: /QR code/ })
    .waitFor();
  await inspect(gm, "gathering");

  await sees(ash, ".move", /Steal.*Success 9%/);
  await sees(mab, ".move", /Steal.*Success 5%/);
  await rig(gm, "EMK");
  await press(ash, "More about Steal");
  await sees(ash, ".chart", "9.2%");
  await ash.locator("#hand").getByRole("textbox").fill("the spoon");
  await inspect(ash, "move-in-full");
  await press(ash, "Steal");
  for (const page of [gm, ash, mab]) await sees(page, ".entry:last-child", /steal the spoon.*Mixed success/s);
  assert.deepEqual(await mab.locator(".entry:last-child .tile b").allTextContents(), ["E", "M", "K"]);
  await inspect(mab, "moves-dark");
  await inspect(gm, "moves-laptop");

  await rig(gm, "EARTI?NOS");
  await press(mab, "Deceive");
  for (const page of [gm, ash, mab]) await sees(page, "[role=timer]", /[01]:\d\d/);
  await sees(ash, "#hand", "Waiting for Mab");
  assert.equal(await button(ash, "Play word").count(), 0);
  await press(gm, "Stop the clock");
  await sees(ash, ".timer", "Paused");
  assert.equal(await textOf(ash, "[role=timer]"), await textOf(gm, "[role=timer]"));
  await press(gm, "Start the clock");

  for (const letter of "TRO") await tap(mab, letter);
  await press(mab, "Play word");
  await sees(mab, "#refusal", "too short");
  await inspect(mab, "word-refused");
  await press(mab, "Take back O, 1 point");
  await tap(mab, "A");
  await tap(mab, "Blank");
  await inspect(mab, "blank");
  await press(mab, "C");
  await tap(mab, "E");
  assert.deepEqual(await mab.locator(".rack .tile b").allTextContents(), [..."TRACE"]);
  await inspect(ash, "word-watched");
  await inspect(gm, "word-laptop");
  await press(mab, "Play word");
  await sees(mab, ".prompt", '"trace"');
  await press(mab, "Yes");
  await sees(ash, "#sheet", /Mab.*Hold 2/s);
  await press(ash, "Sheet");
  await inspect(ash, "sheet");

  await press(ash, "Home");
  await sees(mab, "#hand", "The game is over");
  await inspect(mab, "ending-dark");
  await press(gm, "Nightfall");
  await sees(mab, "#story", "Night 2");
});

test("the clock runs out, and a late line answers nothing", async (t) => {
  const { gm, ash, sit } = await gather(t, "--set", "word_seconds=3");
  await sit();
  await rig(gm, "EARTINOS");
  await press(ash, "Charm");
  await ash.getByRole("timer").waitFor();
  await ash.getByLabel("Command").fill("steal");
  await sees(gm, "#story", "Too late");
  await ash.locator("#hand[data-view=offers]").waitFor();
  await ash.keyboard.press("Enter");
  await sees(ash, "#refusal", /./);
  assert.equal(await ash.getByLabel("Command").inputValue(), "steal");
  assert.doesNotMatch(await textOf(gm, "#story"), /tries Steal/);

  await rig(gm, "QZ");
  await button(ash, "Vanish").dblclick({ delay: 60 });
  await type(ash, "note that is all");
  await sees(gm, ".note", "that is all");
  assert.equal((await textOf(gm, "#story")).match(/tries Vanish/g).length, 1);
});

test("a reload, a killed server and a new phone all keep the seat", async (t) => {
  const { table, gm, ash, mab, sit } = await gather(t, "--set", "word_seconds=600");
  await sit();
  await rig(gm, "EARTINOS");
  await press(ash, "Charm");
  await button(ash, "Play word").waitFor();
  await ash.reload();
  await tap(ash, "R");

  await table.kill();
  await sees(ash, "#banners", "Reconnecting");
  await inspect(ash, "reconnecting");
  await table.restart();
  for (const page of [gm, ash, mab]) await page.locator("body[data-status=open]").waitFor();
  assert.equal((await textOf(ash, "#story")).match(/tries Charm/g).length, 1);
  await button(ash, "Play word").waitFor();

  const late = await table.player();
  await late.locator("#hand").getByRole("textbox").fill("Inga");
  await late.getByRole("radio", { name: "Vanisher" }).check();
  await press(late, "Join");
  await sees(late, "#hand", "as soon as it is answered");

  await ash.close();
  const phone = await table.player();
  await press(phone, "I am Ash");
  await sees(gm, "#banners", "asks for Ash");
  await inspect(gm, "gm-is-asked");
  await press(gm, "Hand it over");
  await button(phone, "Play word").waitFor();

  await press(gm, "Answer for Ash");
  await press(gm, "Skip");
  await sees(phone, "#story", "You could have spelled");
  await sees(phone, "#story", "Inga the Vanisher");
  await gm.getByRole("button", { name: /^Who is here/ }).click();
  await inspect(gm, "people");
  await press(gm, "Hand over Ash");
  await gm.getByRole("button", { name: /\(Mab\)/ }).click();
  await mab.getByRole("group", { name: "Play as" }).getByRole("button", { name: "Ash" }).click();
  await rig(gm, "QZ");
  await press(mab, "Mischief");
  await sees(gm, "#story", "Ash tries Mischief");
});

test("the menu, and the GM's screen", async (t) => {
  const { table, gm, ash, mab, sit } = await gather(t);
  await sit();
  assert.equal(await button(ash, "GM").count(), 0);

  await press(gm, "GM");
  await inspect(gm, "gm-screen");
  await gm.getByRole("button", { name: /^Force/ }).click();
  await gm.getByRole("radio", { name: /^Success/i }).check();
  await press(gm, "Force");
  await gm.locator("dialog").waitFor({ state: "detached" });
  await press(ash, "Vanish");
  await sees(mab, ".outcome[data-tone=good]", "Success");
  await sees(ash, ".entry:last-child", "Vanish");
  assert.ok(await button(mab, "Undo").isDisabled());
  await press(ash, "Undo");
  await sees(mab, ".stepped", "Undone");
  await press(gm, "Redo");
  await sees(mab, ".stepped", "Redone");

  writeFileSync(
    join(table.home, "mods/sing.lua"),
    'require("drowword"):move({ id = "sing", success = "A", mixed = "B", failure = "C" })',
  );
  await press(gm, "GM");
  await gm.getByRole("button", { name: /^Reload mods/ }).click();
  await button(ash, "Sing").waitFor();

  await press(gm, "GM");
  await gm.getByRole("button", { name: /^Options/ }).click();
  await inspect(gm, "options");
  await gm.getByRole("button", { name: /^Word seconds/ }).click();
  await gm.locator("dialog").getByRole("textbox").fill("90");
  await gm.keyboard.press("Enter");
  await sees(gm, "#story", "word_seconds to 90");

  await fromMenu(ash, "Roll on a table");
  await ash.getByRole("button", { name: /^Omens/ }).click();
  await sees(mab, ".entry:last-child p.item", /./);
  await fromMenu(ash, "Dark colours");
  await ash.reload();
  assert.equal(await ash.evaluate(() => getComputedStyle(document.documentElement).colorScheme), "dark");

  await press(mab, "Menu");
  await inspect(mab, "menu-dark");
  await press(mab, "Rules");
  await sees(mab, "dialog .reading", "Orkney");
  await inspect(mab, "rules-dark");
  await press(mab, "Close");
  await fromMenu(ash, "Help");
  await sees(ash, "dialog .columns", "steal");
  await inspect(ash, "help");
  await press(ash, "Close");
  await fromMenu(ash, "Look in the bag");
  await sees(ash, "dialog .bag", "In the bag");
  await inspect(ash, "bag");
  await press(ash, "Close");

  await fromMenu(ash, "Add a note");
  await ash.getByLabel("Your note").fill("The gauger knows.");
  await ash.keyboard.press("Enter");
  await sees(mab, ".note", "The gauger knows.");
  const [journal] = await Promise.all([mab.waitForEvent("download"), fromMenu(mab, "Download journal")]);
  assert.match(readFileSync(await journal.path(), "utf8"), /Ash the Stealer.*The gauger knows/s);
});
