// Both games, played without touching the screen.

import assert from "node:assert/strict";
import { test } from "node:test";
import { LAPTOP, inspect, sees, serve, type } from "./table.js";

/** Presses Tab until the focus is on the control of this name, and then a key. */
async function reach(page, role, name, key = "Enter") {
  const control = page.getByRole(role, { name }).last();
  await control.waitFor();
  for (let presses = 0; !(await control.evaluate((one) => one === document.activeElement)); presses++) {
    assert.ok(presses < 60, `Tab does not reach ${name}`);
    await page.keyboard.press("Tab");
  }
  if (key) await page.keyboard.press(key);
}

const focusIsIn = (page, part) => page.locator(part).evaluate((one) => one.contains(document.activeElement));

test("a delve by keyboard alone", async (t) => {
  const table = await serve(t, "orcstabber", "--seed", "4");
  const [gm, page] = await Promise.all([table.gm(), table.player(LAPTOP)]);
  await reach(page, "button", "Skip to your move");
  await page.keyboard.type("Grim the Bold");
  await reach(page, "radio", "Farmer", "Space");
  await reach(page, "radio", "Tuition", "ArrowDown");
  await sees(page, "legend", "What was Grim the Bold");
  await inspect(page, "champion");
  await reach(page, "button", /^Join$/);
  await sees(page, "#sheet", "Grim the Bold the Farmer");

  await type(gm, "next dice 1 1 1 1 5 4 3");
  await sees(gm, "#story", "next dice");
  await reach(page, "button", /^Go$/);
  await sees(page, ".move.paper", "Stab");
  await sees(page, ".move.closed", /Shoot.*Arrow/);
  await type(gm, "next clear", "next dice 6 5");
  await sees(gm, ".entry:last-child", "6 5");
  await reach(page, "button", /^Stab$/);
  await sees(page, ".prompt", "Pick one");
  assert.ok(await focusIsIn(page, ".prompt"), "a second Enter must answer nothing");
  assert.equal(await page.locator(".entry:last-child .die circle").count(), 11);
  await inspect(page, "dice-laptop");

  await reach(page, "button", /^Pick two/);
  await reach(page, "checkbox", /Ration/, "Space");
  await reach(page, "checkbox", /Loot/, "Space");
  await sees(page, ".tally", "2 of 2");
  await inspect(page, "two-picks");
  await reach(page, "button", "Answer");
  await sees(page, ".entry:last-child", /Ration.*Loot|Loot.*Ration/s);
  assert.ok(await focusIsIn(page, "#hand"));

  await reach(page, "button", "Menu");
  await reach(page, "button", "Rules");
  await page.getByRole("dialog", { name: "Rules" }).waitFor();
  await page.keyboard.press("Escape");
  assert.ok(await focusIsIn(page, "[aria-label=Menu]"));

  await reach(page, "textbox", "Command", "");
  await page.keyboard.type("lea");
  await sees(page, "#completions", "leave");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await sees(page, ".ending", "Grim the Bold");
  await page.keyboard.press("ArrowUp");
  assert.equal(await page.getByLabel("Command").inputValue(), "leave");
  await inspect(gm, "ending-laptop");
});

test("a word is spelled by keyboard alone", async (t) => {
  const page = await (await serve(t, "drowword", "--seed", "4", "--set", "narrator=off")).gm();
  await type(page, "join Ash stealer", "next tiles EARTI?NOS");
  await reach(page, "button", /^Charm$/);
  await page.getByRole("timer").waitFor();
  await page.keyboard.type("tracxo");
  await sees(page, "#spoken", "T R A C O");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("e\n");
  await sees(page, ".prompt", '"trace"');
});
