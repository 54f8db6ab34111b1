// A game with secrets, on three phones and on one that is passed around.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DARK, PHONE, button, fromMenu, here, inspect, press, sees, serve, sitDown, type } from "./table.js";

const WRECKER = here("../../examples/wrecker.lua");
const CREW = ["Ash", "Bo", "Cy"];

/** The roles that are anywhere in the document, shown or not. */
const rolesOn = async (page) => [...new Set((await page.content()).match(/saboteur|sailor/g))];

test("each phone holds its own secret and no other", async (t) => {
  const table = await serve(t, WRECKER, "--seed", "1");
  const [gm, ...phones] = await Promise.all([
    table.gm(),
    table.player(),
    table.player({ ...PHONE, ...DARK }),
    table.player(),
  ]);
  const [ash, bo, cy] = phones;
  await sitDown(ash, "Ash");
  await ash.getByText("Not now").click();
  await sees(ash, ".not-now", "It takes three");
  await inspect(ash, "not-now");
  await sitDown(bo, "Bo");
  await sitDown(cy, "Cy");
  await press(ash, "Sail");

  const roles = [];
  for (const page of phones) {
    await sees(page, ".secret", /Private: for you.*You are a/);
    await sees(page, "#sheet", /saboteur|sailor/);
    const seen = await rolesOn(page);
    assert.equal(seen.length, 1);
    roles.push(...seen);
    assert.equal(await page.locator(".odds").count(), 0);
    assert.ok(await button(page, "Undo").isDisabled());
  }
  assert.deepEqual(roles.toSorted(), ["saboteur", "sailor", "sailor"]);
  await sees(gm, ".secret", "Private: for Cy");
  await inspect(bo, "secret-dark");
  await inspect(gm, "secrets-laptop");

  const latecomer = await table.player();
  await sees(latecomer, "#hand", "The ship has sailed.");
  assert.deepEqual(await rolesOn(latecomer), []);
  await inspect(latecomer, "watching");

  await press(ash, "Toast");
  await ash.getByRole("radio", { name: "Bo" }).check();
  await press(ash, "Toast");
  await sees(cy, "#hand", "Waiting for Bo");
  await press(bo, "Drink");
  await sees(cy, "#story", "Bo drinks.");

  const saboteur = CREW[roles.indexOf("saboteur")];
  await press(cy, "Vote");
  await sees(ash, ".prompt", "Who goes ashore?");
  await inspect(ash, "vote");
  await press(bo, saboteur);
  await sees(bo, "#hand", "Waiting for Ash and Cy");
  await inspect(bo, "waiting-dark");
  await press(ash, saboteur);
  await press(gm, "Answer for Cy");
  await press(gm, "Ash");
  for (const page of phones) await sees(page, ".ending", "The ship makes port.");
});

test("one device is passed on before each secret, and cleared after", async (t) => {
  const main = `
    import { startPage } from "./page.js";
    import { socketTransport } from "./socket.js";
    const socket = socketTransport();
    startPage({
      ...socket,
      open(listener) { socket.open(listener); listener.notice("Storage is denied."); },
      isShared: true,
      licences: "The terms of use.",
    });`;
  const table = await serve(t, WRECKER, "--seed", "1");
  const page = await table.gm(PHONE, (page) =>
    page.route("**/main.js", (route) => route.fulfill({ contentType: "text/javascript", body: main })),
  );
  await sees(page, "#banners", "Storage is denied.");
  await inspect(page, "notice");
  await press(page, "Dismiss");
  await type(page, ...CREW.map((name) => `join ${name}`), "sail");

  const roles = [];
  for (const name of CREW) {
    await sees(page, "#hand", `Pass the device to ${name}`);
    assert.deepEqual(await rolesOn(page), []);
    if (name === "Ash") await inspect(page, "pass");
    await press(page, `I am ${name}`);
    roles.push(...(await rolesOn(page)));
    if (name === "Ash") await inspect(page, "passed");
    await press(page, "Hide this");
  }
  assert.deepEqual(roles.toSorted(), ["saboteur", "sailor", "sailor"]);

  await page.reload();
  await press(page, "Sheet");
  await press(page, "Bo’s sheet");
  await button(page, "I am Bo").waitFor();
  assert.deepEqual(await rolesOn(page), []);
  await press(page, "I am Bo");
  assert.deepEqual(await rolesOn(page), [roles[1]]);
  await press(page, "Hide this");

  await press(page, "Vote");
  for (const name of CREW) {
    await sees(page, "#hand", `Pass the device to ${name}`);
    assert.ok(!(await page.locator(".typed").allTextContents()).includes("Cy"), "a vote is shown");
    await press(page, `I am ${name}`);
    await page.locator(".choices").getByRole("button", { name: "Cy" }).click();
  }
  await sees(page, ".ending", roles[2] === "saboteur" ? "makes port" : "rocks");

  await fromMenu(page, "About");
  await sees(page, "dialog", "The terms of use.");
});
