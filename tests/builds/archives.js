// Tries the programs in the archives that .ci/release has made, the Windows one under Wine.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { on, once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync } from "node:zlib";

const LINUX = { name: "Linux", folder: process.env.LINUX, program: [join(process.env.LINUX, "sporran")] };
const WINDOWS = {
  name: "Windows",
  folder: process.env.WINDOWS,
  program: ["wine", join(process.env.WINDOWS, "sporran.exe")],
};
const JOIN = "join Ash stealer";
const PLAY = ["play", "drowword", "--seed", "1", "--json", "--save", "the game.json"];
const LIMIT = { timeout: 300_000 };

const request = (command) => `${JSON.stringify({ command })}\r\n`;

/** An empty folder, whose name is as awkward as people's are, and ways to run a program in it. */
function workplace(t) {
  const cwd = mkdtempSync(join(tmpdir(), "Zoë's games "));
  const options = { cwd, env: { ...process.env, SPORRAN_HOME: "home" }, encoding: "utf8", maxBuffer: 1 << 28 };
  t.after(() => rmSync(cwd, { recursive: true }));
  const attempt = ({ program: [program, ...first] }, args, input = "") =>
    spawnSync(program, [...first, ...args], { ...options, input, ...LIMIT });

  function run(...args) {
    const { status, stdout, stderr } = attempt(...args);
    assert.equal(status, 0, stdout + stderr);
    return stdout;
  }

  function start({ program: [program, ...first] }, args) {
    const child = spawn(program, [...first, ...args], { ...options, stdio: ["pipe", "pipe", "inherit"] });
    const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
    const kill = async () => child.kill("SIGKILL") && (await once(child, "exit"), await sleep(1000));
    t.after(kill);
    return { kill, write: (text) => child.stdin.write(text), read: async () => JSON.parse((await lines.next()).value) };
  }

  const play = (system, commands, args = PLAY) =>
    run(system, args, commands.map(request).join("")).trim().split("\n").map(JSON.parse);
  return { cwd, attempt, run, start, play };
}

async function connect(t, link, token = "") {
  const socket = new WebSocket(`${link.replace("http", "ws")}socket${token && `?token=${token}`}`);
  const frames = on(socket, "message");
  t.after(() => socket.close());
  async function until(isWanted) {
    for (;;) {
      const frame = JSON.parse((await frames.next()).value[0].data);
      if (isWanted(frame)) return frame;
    }
  }
  const send = (command) => (socket.send(JSON.stringify({ id: command, command })), until(({ id }) => id === command));
  return { opening: await until(() => true), until, send };
}

for (const system of [LINUX, WINDOWS]) {
  describe(system.name, () => {
    test("the tests of both games and of the examples pass", LIMIT, (t) => {
      const { run } = workplace(t);
      assert.match(run(system, ["test"]), /\d\d+ passed/);
      assert.match(run(system, ["test", join(system.folder, "examples", "sing_test.lua")]), /passed/);
    });

    test(
      "a save is kept current, resumes with its undo and its log, and has one player at a time",
      LIMIT,
      async (t) => {
        const { attempt, start, play } = workplace(t);
        const game = start(system, PLAY);
        await game.read();
        game.write(request(JOIN) + request("/note Kept."));
        const { view } = (await game.read(), await game.read());
        assert.match(attempt(system, PLAY).stderr, /in use|another sporran/);
        await game.kill();
        const [resumed, log, undone] = play(system, ["/log", "/undo"]);
        assert.deepEqual(resumed.view, view);
        assert.match(JSON.stringify(log.events), /Kept\./);
        assert.notDeepEqual(undone.view, view);
      },
    );

    test("named saves and the story are written", LIMIT, (t) => {
      const { cwd, play } = workplace(t);
      const replies = play(system, [JOIN, "/save première", "/export story.md", "join Bex charmer", "/load première"]);
      assert.deepEqual(
        replies.filter(({ ok }) => !ok),
        [],
      );
      assert.deepEqual(Object.keys(replies.at(-1).view.drow), ["Ash"]);
      assert.ok(existsSync(join(cwd, "story.md")));
    });

    test("mods load from folders and archives, and an endless one is stopped", LIMIT, (t) => {
      const { cwd, play } = workplace(t);
      mkdirSync(join(cwd, "toy/toy"), { recursive: true });
      const game = `\ufefflocal game = sporran.game({ id = "toy" })\r
        game:command({ id = "spin", run = function() while true do end end })\r
        game:command({ id = "trim", run = function() return ("a" .. (" "):rep(80000) .. "b"):match("^%s*(.-)%s*$") end })\r
        game:command({ id = "fill", run = function() return ("a"):rep(1000):gsub(".", ("b"):rep(1e6)) end })\r
        game:command({ id = "dive", run = function() local function f() return ("a"):gsub(".", f) end f() end })`;
      writeFileSync(join(cwd, "toy/init.lua"), game);
      writeFileSync(join(cwd, "toy/toy/loot.csv"), "d2,Item\r\n1,Dust\r\n2,A crown\r\n");
      execFileSync("zip", ["-qr", "toy.zip", "toy"], { cwd });
      for (const path of [system === WINDOWS ? ".\\toy" : "./toy", "toy.zip"]) {
        const replies = play(system, ["spin", "trim", "fill", "dive", "table loot"], ["play", path, "--json"]).slice(1);
        const causes = [/too long/, /too long/, /too much memory/, /overflow|itself/];
        causes.forEach((cause, at) => assert.match(replies[at].error.message, cause));
        assert.match(JSON.stringify(replies.at(-1).events), /Dust|crown/);
      }
    });

    test("serve gives the page, shares a move, and gives a seat back after it was killed", LIMIT, async (t) => {
      const { start } = workplace(t);
      const serve = (port) => start(system, ["serve", "drowword", "--json", "--port", port, "--save", "table.json"]);
      const server = serve("0");
      const links = await server.read();
      assert.match(await (await fetch(links.url)).text(), /Command/);
      const [gm, player] = [await connect(t, links.gm_url), await connect(t, links.url)];
      assert.equal((await player.send(JOIN)).ok, true);
      await gm.until(({ view }) => view.drow?.Ash);
      await server.kill();
      assert.deepEqual(await serve(new URL(links.url).port).read(), links);
      assert.deepEqual((await connect(t, links.url, player.opening.token)).opening.table.seats, ["Ash"]);
    });

    test("the prompt edits, completes, asks for a word and leaves", LIMIT, async (t) => {
      const { cwd } = workplace(t);
      const tmux = (...args) => execFileSync("tmux", ["-u", "-S", join(cwd, "tmux"), ...args], { encoding: "utf8" });
      async function sees(text) {
        let screen = "";
        for (let tries = 0; tries < 300 && !text.test(screen); tries++)
          screen = await sleep(100, tmux("capture-pane", "-p"));
        assert.match(screen, text);
      }
      // Wine's console takes the codes for colours as text, and so misplaces what follows.
      const line = `NO_COLOR=1 SPORRAN_HOME=home LANG=C.UTF-8 "$@" play drowword --seed 1 --set narrator=off; echo "status $?"; sleep 60`;
      tmux("new-session", "-d", "-x", "100", "-y", "60", "-c", cwd, "sh", "-c", line, "sh", ...system.program);
      try {
        await sees(/>\s*$/);
        tmux("send-keys", "join Ashh", "BSpace", " stealer", "Enter");
        await sees(/join Ash stealer[^]*>\s*$/);
        tmux("send-keys", "next tiles QQQQQQQ", "C-u", "misch", "Tab");
        await sees(/> mischief/);
        tmux("send-keys", "C-u", "next tiles AEIOUAE", "Enter");
        await sees(/AEIOUAE[^]*>\s*$/);
        tmux("send-keys", "steal", "Enter");
        await sees(/0:5\d left>/);
        tmux("send-keys", "/skip", "Enter");
        await sees(/passes[^]*dawn>\s*$/);
        tmux("send-keys", "/quit", "Enter");
        await sees(/status 0/);
      } finally {
        tmux("kill-server");
      }
    });
  });
}

describe("Both", () => {
  test("give the same games and playtests", LIMIT, (t) => {
    const { run } = workplace(t);
    for (const game of ["drowword", "orcstabber"]) {
      const play = (system) => run(system, ["play", game, "--seed", "7", "--json"], request("auto all"));
      assert.equal(play(WINDOWS), play(LINUX));
      const report = (system) => {
        const { moves, endings, metrics } = JSON.parse(
          run(system, ["simulate", game, "--games", "200", "--seed", "1", "--json"]),
        );
        return { moves, endings, metrics };
      };
      assert.deepEqual(report(WINDOWS), report(LINUX));
    }
  });

  test("open each other's saves", LIMIT, (t) => {
    const { play } = workplace(t);
    play(WINDOWS, [JOIN]);
    play(LINUX, ["join Bex charmer"]);
    assert.deepEqual(Object.keys(play(WINDOWS, [])[0].view.drow).sort(), ["Ash", "Bex"]);
  });

  test("publish the same game", LIMIT, (t) => {
    const { cwd, run } = workplace(t);
    const bundle = (system) => {
      run(system, ["publish", "orcstabber"]);
      const page = readFileSync(join(cwd, "orcstabber.html"), "utf8");
      return gunzipSync(Buffer.from(/id="bundle"[^>]*>([^<]*)/.exec(page)[1], "base64"));
    };
    assert.ok(bundle(WINDOWS).equals(bundle(LINUX)));
  });
});
