// Whatever the shipped games ask, the page has a control for it: a player who only taps is never stuck.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, serve } from "./table.js";

const TURNS = 20;
const LEAVING = /^(Home|Leave|Back|Not yet|Just watch)$/;

for (const game of ["drowword", "orcstabber"]) {
  test(`tapping at random plays ${game}`, async (t) => {
    const unanswered = new Set();
    const page = await (
      await serve(t, game, "--seed", "7")
    ).player(PHONE, (page) =>
      page.on("websocket", (socket) => {
        socket.on(
          "framesent",
          ({ payload }) => JSON.parse(payload).get !== "chances" && unanswered.add(JSON.parse(payload).id),
        );
        socket.on("framereceived", ({ payload }) => unanswered.delete(JSON.parse(payload).id));
      }),
    );
    const hand = page.locator("#hand");
    let seed = 7;
    const below = (count) => (seed = (seed * 48271) % 2147483647) % count;

    for (let turn = 0; turn < TURNS && (await hand.getAttribute("data-view")) !== "ending"; turn++) {
      for (const box of await hand.getByRole("textbox").all()) await box.fill(`Name${turn}`);
      for (const group of await hand.locator("fieldset").all()) {
        for (const choice of (await group.locator("input").all()).slice(0, 2)) await choice.check();
      }
      const buttons = hand
        .locator(".play[aria-disabled=false], .commands .chip, button.choice, .actions .button:enabled")
        .filter({ hasNotText: LEAVING });
      const count = await buttons.count();
      assert.ok(count > 0, `nothing to tap in: ${await hand.innerText()}`);
      await buttons.nth(below(count)).tap();
      do await page.waitForTimeout(150);
      while (unanswered.size > 0);
    }
    assert.ok((await page.locator(".outcome").count()) >= 2);
  });
}
