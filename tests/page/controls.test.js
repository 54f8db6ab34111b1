// Games that the page has never met: every kind of control and piece, hostile text, and a long story.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DARK, PHONE, button, fromMenu, here, inspect, press, sees, serve, sitDown, textOf, type } from "./table.js";

const SMALL_PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };
const PHONE_ON_ITS_SIDE = { viewport: { width: 760, height: 360 }, hasTouch: true, isMobile: true };

test("each kind of argument and question has its control", async (t) => {
  const table = await serve(t, here("fair.lua"), "--seed", "1");
  const [page, other] = await Promise.all([table.player(), table.player({ ...PHONE_ON_ITS_SIDE, ...DARK })]);
  const told = (text) => sees(page, ".entry:last-child", text);

  await page.locator(".move.closed").click();
  await sees(page, "#refusal", "It costs a ticket.");
  await press(page, "Buy");
  await page.getByRole("spinbutton").fill("12");
  await press(page, "Buy");
  assert.equal(await textOf(page, "#refusal"), "", "a number out of bounds is not sent");
  await page.getByRole("spinbutton").fill("2");
  await press(page, "Less");
  await press(page, "More");
  await inspect(page, "number");
  await press(page, "Buy");
  await told("You buy 3 tickets.");
  await sees(page, ".move.paper", /Hoopla.*Win 25%/);

  await press(page, "Order");
  await page.getByLabel("Who is it for?").fill("Old Meg");
  await page.getByRole("group", { name: "What does Old Meg want on it?" }).getByLabel("brown sauce").check();
  await page.getByLabel("Anything else?").fill('say "when"');

  // Somebody else's question takes the form's place, and gives it back as it was.
  await press(other, "Shy");
  await button(page, "Leave it to chance").waitFor();
  await inspect(other, "on-its-side");
  await press(other, "A large nut");
  await sees(page, "#story", "You aim at: A large nut.");
  await press(page, "No");
  await told(/Keep it\? no.*Given back/);
  await press(page, "Skip");
  await told("Called nothing.");
  await page.getByLabel("jam").check();
  await inspect(page, "arguments");
  await press(page, "Order");
  await told('Old Meg gets brown sauce and jam: say "when"');

  await press(page, "Ride");
  await page.getByLabel("Carousel").check();
  await press(page, "Ride");
  await press(page, "Swan");
  await told("You take the swan.");

  await press(page, "Write");
  await page.getByRole("textbox", { name: "How was your day?" }).fill("It rained.\n\nThen it stopped.");
  await inspect(page, "paragraphs");
  await page.keyboard.press("Control+Enter");
  await told("Then it stopped.");
  assert.equal(await textOf(page, ".entry:last-child .text"), "It rained.\n\nThen it stopped.");

  await press(page, "Fortune");
  await told("The Tower");
  assert.equal(await page.locator(".card.playing.red").count(), 2);
  assert.equal(await page.locator(".card.named").count(), 3);
  await inspect(page, "cards");

  await press(page, "Juggle");
  await told("Pool");
  assert.equal(await page.locator(".entry:last-child .die").count(), 13);
  assert.equal(await page.locator(".die.out").count(), 1);
  assert.equal(await page.locator(".entry:last-child .total").count(), 2, "a pool has no sum");
  await inspect(page, "dice");

  await press(other, "Sheet");
  assert.equal(await other.locator("#sheet .boxes .filled").count(), 3);
  assert.equal(await other.locator("#sheet .pie .filled").count(), 4);
  await inspect(other, "gauges-dark");

  await fromMenu(page, "Roll dice");
  await page.getByLabel("Which dice?").fill("d");
  await page.keyboard.press("Enter");
  await page.locator("dialog").getByRole("alert").waitFor();
  await press(page, "d20");
  await press(page, "Roll dice");
  await told("d20");
});

test("text from players and mods stays text", async (t) => {
  const table = await serve(t, here("hostile.lua"));
  const page = await table.player(SMALL_PHONE);
  const shows = async (...places) => {
    for (const place of places) await sees(page, "body", `<b class=bait>${place}</b>`);
    assert.equal(await page.locator("img, .bait, body script").count(), 0);
  };
  await shows("name", "help", "argument");
  await sitDown(page, "<img>&amp;");
  await sees(page, "#story", "<img>&amp; joins.");
  await type(page, "note <script>alert(1)</script><b class=bait>note</b>");
  await shows("note", "sheet", "prompt", "move", "why", "move-help");
  await fromMenu(page, "Rules");
  await shows("title");
  await press(page, "Close");
  await fromMenu(page, "About");
  await shows("credit");
  await press(page, "Close");
  await press(page, "Stir");
  await press(page, "Refuse");
  await shows("heading", "label", "modifier", "card", "clock", "outcome", "question", "option", "refusal");
  await inspect(page, "hostile");
  await page.locator("button.choice").first().click();
  await shows("ending");
});

test("a long story keeps a short page, and can be read back", async (t) => {
  const table = await serve(t, here("fair.lua"), "--seed", "1");
  const gm = await table.gm();
  for (let notes = 1; notes <= 300; notes++) {
    await gm.evaluate((line) => {
      document.getElementById("command").value = line;
      document.querySelector("#line [type=submit]").click();
    }, `/note Note ${notes}.`);
    await gm.waitForTimeout(10);
  }
  await sees(gm, ".entry:last-child", "Note 300.");
  assert.equal(await gm.locator(".entry").count(), 250);

  await gm.reload();
  await press(gm, "Read earlier");
  await sees(gm, ".note", "Note 41.");
  await press(gm, "Read earlier");
  await sees(gm, ".note", "Note 1.");
  const notes = await gm.locator(".note").allTextContents();
  assert.deepEqual(
    notes,
    Array.from({ length: 300 }, (_, at) => `Note ${at + 1}.`),
  );

  const place = () => gm.locator("#scroll").evaluate((scroll) => scroll.scrollTop);
  const [before, player] = [await place(), await table.player()];
  await press(player, "Stroll");
  await sees(gm, ".entry:last-child", "You stroll");
  assert.equal(await place(), before, "a reader who has gone back is left there");
});

test("a socket that died in silence is replaced when the phone wakes", async (t) => {
  const table = await serve(t, here("fair.lua"));
  let [sockets, isAsleep] = [0, false];
  const page = await table.player(PHONE, (page) =>
    page.routeWebSocket(/socket/, (socket) => {
      const isFirst = ++sockets === 1;
      socket.connectToServer().onMessage((frame) => (isFirst && isAsleep) || socket.send(frame));
    }),
  );
  isAsleep = true;
  const gm = await table.gm();
  await type(gm, "note While you slept.");
  await sees(gm, ".note", "While you slept.");
  assert.equal(await page.locator(".note").count(), 0);
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await sees(page, ".note", "While you slept.");
  assert.equal(sockets, 2);
});

test("a hint ranks the choices, and a tap plays one", async (t) => {
  const page = await (
    await serve(t, here("../../examples/pig.lua"), "--seed", "1", "--set", "points=12", "--set", "turns=2")
  ).player();
  await fromMenu(page, "Hint");
  await sees(page, "dialog .warning", "won");
  await page.getByLabel("Aim for").fill("won");
  await page.keyboard.press("Enter");
  const best = page.locator(".ranked").first();
  assert.match(await best.innerText(), /^push\s+\d+\.\d%$/);
  await inspect(page, "hint");
  await best.click();
  await page.locator("#story .die").waitFor();
  await type(page, "hint won");
  await sees(page, ".entry.own", "highest first");
});
