// Twelve players at a table on loopback. They take turns, and time each Move until the last of them has it.
//
// Usage: players.js sporran|boardgame URL MOVES. Prints the times in milliseconds.
// Both servers get the same bare WebSocket client, so that neither pays for a client's work.

const { once } = require("node:events");
const { setTimeout: sleep } = require("node:timers/promises");
const WebSocket = require("ws");
const { MOVES, TALENTS } = require("./rules.js");

const PLAYERS = 12;
const WARM_UP = 50;
// Long enough for either server to finish writing before the next Move.
const PAUSE_MS = 25;
const TYPES = ["charmer", "deceiver", "stealer", "vanisher"];
const [kind, url, moves] = process.argv.slice(2);

// Resolves with the next message that holds `part`.
function hear(socket, part) {
  return new Promise((resolve) => {
    socket.on("message", function listen(data) {
      if (data.includes(part)) {
        socket.off("message", listen);
        resolve(data);
      }
    });
  });
}

async function timeToAll(sockets, part, send) {
  const heard = Promise.all(sockets.map((socket) => hear(socket, part)));
  const start = performance.now();
  send();
  const messages = await heard;
  return { time: performance.now() - start, messages };
}

async function sporran() {
  let requests = 0;
  async function ask(socket, request) {
    const id = ++requests;
    const reply = hear(socket, `{"id":${id},`);
    socket.send(JSON.stringify({ id, ...request }));
    const frame = JSON.parse(await reply);
    if (!frame.ok) {
      throw new Error(`${JSON.stringify(request)}: ${frame.error.message}`);
    }
    return frame;
  }
  const sockets = [];
  for (let seat = 0; seat < PLAYERS; seat++) {
    sockets.push(new WebSocket(`${url}socket`));
    await hear(sockets[seat], '"token"');
    await ask(sockets[seat], { command: `join Drow${seat} ${TYPES[seat % TALENTS.length]}` });
  }
  async function play(seat, move) {
    const send = () => sockets[seat].send(JSON.stringify({ command: move }));
    const { time, messages } = await timeToAll(sockets, `"typed":"${move}"`, send);
    let frame = JSON.parse(messages[seat]);
    while (frame.question || frame.ending) {
      const { optional, options } = frame.question ?? {};
      const command = frame.question ? (optional ? "/skip" : options[0].id) : "nightfall";
      frame = await ask(sockets[seat], { command });
    }
    // As the page does. The chances are not waited for, so working them out can delay the next Move.
    await Promise.all(sockets.map((socket) => ask(socket, { get: "panel" })));
    sockets.forEach((socket) => socket.send('{"get":"chances"}'));
    return time;
  }
  return { sockets, play };
}

// It speaks Socket.IO's framing: 2 and 3 are ping and pong, 40 joins a namespace, and 42 is an event.
async function boardgame() {
  const emit = (socket, ...event) => socket.send(`42/drowword,${JSON.stringify(event)}`);
  const sockets = [];
  for (let seat = 0; seat < PLAYERS; seat++) {
    const socket = new WebSocket(`${url}socket.io/?EIO=4&transport=websocket`);
    socket.on("message", (data) => data.length === 1 && socket.send("3"));
    await once(socket, "message");
    socket.send("40/drowword,");
    await hear(socket, "40/drowword,");
    emit(socket, "sync", "night", String(seat), undefined, PLAYERS);
    await hear(socket, '["sync"');
    sockets.push(socket);
  }
  let stateId = 0;
  async function play(seat, move) {
    const action = { type: "MAKE_MOVE", payload: { type: "attempt", args: [move], playerID: String(seat) } };
    const send = () => emit(sockets[seat], "update", action, stateId++, "night", String(seat));
    return (await timeToAll(sockets, '["update"', send)).time;
  }
  return { sockets, play };
}

async function main() {
  const { sockets, play } = await { sporran, boardgame }[kind]();
  const times = [];
  for (let turn = 0; turn < WARM_UP + Number(moves); turn++) {
    await sleep(PAUSE_MS);
    times.push(await play(turn % PLAYERS, MOVES[turn % MOVES.length]));
  }
  console.log(JSON.stringify({ times: times.slice(WARM_UP) }));
  sockets.forEach((socket) => socket.terminate());
}

main();
