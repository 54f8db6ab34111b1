// Whatever the shipped games ask, the page has a control for it: a player who only taps is never stuck.

import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "./table.js";

const TURNS = 25;
const LEAVING = /^(Home|Leave|Back|Not yet|Just watch|Journal)$/;

for (const game of ["drowword", "orcstabber"]) {
  test(`tapping at random plays ${game}`, async (t) => {
    const page = await (await serve(t, game, "--seed", "7")).player();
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
      // A tap may meet a button that the last one has just taken away.
      await buttons
        .nth(below(count))
        .tap({ timeout: 3000 })
        .catch(() => {});
      await page.locator("#hand:not(.settling)").waitFor();
    }
    assert.ok((await page.locator(".outcome").count()) >= 2);
  });
}
