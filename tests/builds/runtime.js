// Publishes both games and every example, and plays each in the file's own Worker beside `sporran play --json`.
// Every reply must be the same, and so must the saves. It needs only Node: node tests/builds/runtime.js

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const BINARY = resolve(process.env.SPORRAN ?? join(ROOT, "target/debug/sporran"));
const GAMES = ["drowword", "orcstabber"];
const STALE = "The runtime differs from the native engine. If src/ has changed, run .ci/build-runtime";
const LOOKS = ["/sheet", "/help", "/rules", "/bag", "/table", "/recap", "/log 3", "/credits", "/mods", "/gm"];
const ODD_LINES = ["/undo", "/redo", "/roll 4d6kh3", "/odds 3d6!", "/note Zoë ✓ 𝔘", "nonsense", "/roll 99999999999d6"];

/** Runs the script of a published file's Worker, with the few globals that it has there. */
function runWorker(html) {
  const part = (id) => new RegExp(`<script id="${id}"[^>]*>([^<]*)`).exec(html)[1];
  const self = {};
  new Function("self", atob(part("worker")))(self);
  self.onmessage({ data: { runtime: part("runtime"), bundle: part("bundle") } });
  return async (order) => {
    const { outcome, crash } = await new Promise((resolve) => {
      self.postMessage = resolve;
      self.onmessage({ data: { now: 0, ...order } });
    });
    assert.equal(crash ?? outcome.error, null, `${STALE}: ${crash ?? outcome.error}`);
    return outcome;
  };
}

/** Opens a game on both sides. Each `send` then gives the reply that they agree on. */
async function openBoth(t, game, seed, fill) {
  const cwd = mkdtempSync(join(tmpdir(), "sporran-runtime-"));
  const options = { cwd, env: { ...process.env, SPORRAN_HOME: "home" } };
  mkdirSync(join(cwd, "mods"));
  fill(join(cwd, "mods"));
  execFileSync(BINARY, ["publish", game, "--output", "game.html"], options);
  const obey = runWorker(readFileSync(join(cwd, "game.html"), "utf8"));
  const native = spawn(BINARY, ["play", game, "--json", "--seed", seed, "--save", "game.json"], options);
  const replies = createInterface(native.stdout)[Symbol.asyncIterator]();
  const nextReply = async () => JSON.parse((await replies.next()).value);
  t.after(async () => {
    native.stdin.end();
    await once(native, "exit");
    rmSync(cwd, { recursive: true });
  });

  let save;
  async function frameFor(order) {
    const outcome = await obey(order);
    save = outcome.save ?? save;
    return JSON.parse(outcome.frames.at(-1));
  }
  function compare(frame, reply, line) {
    const shared = ({ ok, error, events, question, view, ending }) => ({ ok, error, events, question, view, ending });
    try {
      assert.deepEqual(shared(frame), shared(reply));
    } catch (error) {
      assert.fail(`${STALE}. At "${line}": ${error.message}`);
    }
    return reply;
  }

  const opening = await frameFor({ open: { seed } });
  const story = opening.story.entries.flatMap(({ events }) => events);
  compare({ ...opening, events: [...opening.events, ...story] }, await nextReply(), "the opening");
  return {
    opening,
    get: (get) => frameFor({ request: JSON.stringify({ get }) }),
    async send(command) {
      const request = JSON.stringify({ command });
      native.stdin.write(`${request}\n`);
      return compare(await frameFor({ request }), await nextReply(), command);
    },
    async compareSaves() {
      const kept = readFileSync(join(cwd, "game.json"), "utf8");
      assert.equal(save, kept, STALE);
      const resumed = await frameFor({ open: { saved: { name: "game.json", save: kept, log: "" } } });
      assert.deepEqual(resumed.events, []);
    },
  };
}

/** Plays at random from the page's buttons, with the engine's commands in between, and lets a bot finish. */
async function playOn(game, seed, steps) {
  const below = (limit) => (seed = (seed * 48271 + 11) % 2147483647) % limit;
  const pick = (list) => list[below(list.length)];
  const answer = ({ options, count, optional, kind, min }) => {
    if (optional && below(2)) return "/skip";
    if (options.length > 0)
      return Array.from({ length: count }, (_, at) => ((seed + at) % options.length) + 1).join(" ");
    return kind === "number" ? String(min ?? 1) : pick(["Ash", "Bex", "Zoë", "Cato", "tear", "stone"]);
  };
  let [reply, accepted] = [game.opening, 0];
  for (let step = 0; step < steps; step++) {
    let line = below(5) === 0 && pick(below(2) ? LOOKS : ODD_LINES);
    if (!line && reply.question) line = answer(reply.question);
    if (!line) {
      const open = (await game.get("panel")).panel.offers.filter(({ open }) => open);
      const offer = open.length > 0 && pick(open);
      line = !offer ? "/again" : offer.is_move && below(12) === 0 ? `/odds ${offer.id}` : offer.id;
    }
    reply = await game.send(line);
    accepted += reply.ok && !line.startsWith("/");
  }
  assert.ok(accepted > steps / 10, `only ${accepted} commands were played`);
  if (reply.question) await game.send("/undo");
  assert.equal((await game.get("chances")).ok, true);
  await game.send("/auto 20");
  await game.compareSaves();
}

for (const name of GAMES) {
  test(name, async (t) => {
    for (const seed of [1, 2]) {
      const game = await openBoth(t, name, seed, () => {});
      await playOn(game, seed, 200);
    }
    const game = await openBoth(t, name, 3, () => {});
    await game.send("/auto 3");
    assert.ok((await game.send("/auto all")).ending);
  });
}

const examples = readdirSync(join(ROOT, "examples"));
for (const file of examples.filter((file) => file.endsWith(".lua") && !file.endsWith("_test.lua"))) {
  const [name, source] = [file.slice(0, -4), readFileSync(join(ROOT, "examples", file), "utf8")];
  const id = /sporran\.game\(\{\s*id = "(\w+)"/.exec(source)?.[1] ?? /require\("(\w+)"\)/.exec(source)[1];
  const own = examples.filter(
    (other) => other === name || other.startsWith(`${name}.`) || other.startsWith(`${name}-`),
  );
  test(`examples/${file}`, async (t) => {
    const copy = (mods) =>
      own.forEach((file) => cpSync(join(ROOT, "examples", file), join(mods, file), { recursive: true }));
    await playOn(await openBoth(t, id, 1, copy), 1, 60);
  });
}

test("table files, which publish reads for the runtime", async (t) => {
  const game = await openBoth(t, "orcstabber", 1, (mods) => {
    mkdirSync(join(mods, "orcstabber"));
    writeFileSync(join(mods, "orcstabber/omens.csv"), "d6,Omen,Weight of it\n1-4,[[2d6]] crows,0.5\n5-6,Silence,2\n");
    writeFileSync(
      join(mods, "orcstabber/inns.md"),
      "# Inns\n\n| d2 | Inn |\n|---|---|\n| 1 | The Axe |\n| 2 | The Eel |\n",
    );
  });
  for (const line of ["/table omens list", "/table omens", "/table omens", "/table inns", "/mods"]) {
    assert.equal((await game.send(line)).ok, true);
  }
  await game.compareSaves();
});

test("numbers, limits and mistakes", async (t) => {
  const rules = {
    numbers: `say("{}", table.concat({ 1 << 62, 2 ^ 53, 1 / 3, 1e100, math.sqrt(2), ("%5.2f %x"):format(1.005, -1), math.random(1 << 40) }, " "))`,
    order: `for key in pairs({ z = 1, a = 1, [7] = 1, [2.5] = 1, [true] = 1 }) do say("{}", tostring(key)) end`,
    far: `say("{}", ("abc"):sub(1 << 32) .. tostring(("abc"):find("b", (1 << 32) + 1)))`,
    mistake: `local t = nil; return t.x`,
    spin: `while true do end`,
    trim: `return ("a" .. (" "):rep(80000) .. "b"):match("^%s*(.-)%s*$")`,
    fill: `local t, x = {}, ("x"):rep(1e6) for i = 1, 1000 do t[i] = x .. i end`,
    recurse: `local function f() return 1 + f() end f()`,
    dive: `local function f() return ("a"):gsub(".", f) end f()`,
    nest: `local t = {} state.t = t for _ = 1, 2000 do t.t = {} t = t.t end`,
    fine: `say("{}", roll("3d6"))`,
  };
  const commands = Object.entries(rules).map(
    ([id, code]) => `game:command({ id = "${id}", run = function(state) ${code} end })`,
  );
  const source = ['local game = sporran.game({ id = "toy" })', ...commands].join("\n");
  const game = await openBoth(t, "toy", 1, (mods) => writeFileSync(join(mods, "toy.lua"), source));
  for (const id of Object.keys(rules)) {
    assert.equal((await game.send(id)).ok, ["numbers", "order", "far", "nest", "fine"].includes(id), id);
  }
});

test("odds that are sampled", async (t) => {
  const source = `require("orcstabber"):move({ id = "tumble", run = function()
    local sum = 0 for _ = 1, 12 do sum = sum + roll("d6") * #("x"):rep(5000) // 5000 end
    outcome(sum > 42 and "success" or "failure") end })`;
  const game = await openBoth(t, "orcstabber", 1, (mods) => writeFileSync(join(mods, "tumble.lua"), source));
  await game.send("join Ash 1 1");
  assert.equal((await game.send("odds tumble")).events[0].exact, false);
});
