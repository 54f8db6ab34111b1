// Drowword on boardgame.io: the `plain` bot, no narrator and no text.
//
// Usage: drowword.js GAMES DAWN_AT. Prints the total and mean of Moves, and Moves per CPU second.
// It takes the framework's quickest path: production mode, no undo, and the bare reducer with no client.

process.env.NODE_ENV = "production";
const { CreateGameReducer, InitializeGame, ProcessGameConfig } = require("boardgame.io/internal");
const { original } = require("immer");

const TILES_BY_POINTS = { 0: 2, 1: 68, 2: 7, 3: 8, 4: 10, 5: 1, 8: 2, 10: 2 };
const FULL_BAG = Object.entries(TILES_BY_POINTS).flatMap(([points, count]) => Array(count).fill(Number(points)));
const MOVES = ["charm", "deceive", "steal", "vanish", "mischief"];
const TALENTS = MOVES.slice(0, 4);
const [games, dawnAt] = process.argv.slice(2).map(Number);

const sum = (tiles) => tiles.reduce((total, points) => total + points, 0);

const takeAny = (tiles, random) => tiles.splice(random.Die(tiles.length) - 1, 1)[0];

function isDaybreak(bag) {
  const tiles = Uint8Array.from(bag).sort();
  return tiles.length <= Math.max(dawnAt, 4) || sum(tiles.subarray(-6)) < 10 || sum(tiles.subarray(0, 4)) >= 9;
}

function attempt({ G, ctx, random, events }, move) {
  const drow = ctx.playOrderPos;
  const target = 10 - G.holds[drow] - (TALENTS[drow] === move ? 2 : 0);
  // A plain copy, since each touch of a draft goes through a proxy.
  const bag = [...original(G).bag];
  const drawn = [];
  while (sum(drawn) < target) {
    drawn.push(takeAny(bag, random));
  }
  const count = drawn.length;
  G.holds[drow] = count <= 2 ? 2 : count <= 4 ? 1 : 0;
  for (let discards = count <= 4 ? 0 : count <= 6 ? 1 : 2; discards > 0; discards--) {
    takeAny(drawn, random);
  }
  bag.push(...drawn);
  G.bag = Object.freeze(bag);
  if (count > 4 && isDaybreak(bag)) {
    events.endGame("daybreak");
  }
}

const game = ProcessGameConfig({
  setup: () => ({ bag: [...FULL_BAG], holds: TALENTS.map(() => 0) }),
  moves: { attempt },
  turn: { minMoves: 1, maxMoves: 1 },
  disableUndo: true,
});
const reducer = CreateGameReducer({ game });

function playNight() {
  let state = InitializeGame({ game, numPlayers: TALENTS.length });
  let moves = 0;
  for (; !state.ctx.gameover; moves++) {
    const args = [MOVES[Math.floor(Math.random() * MOVES.length)]];
    state = reducer(state, { type: "MAKE_MOVE", payload: { type: "attempt", args, playerID: state.ctx.currentPlayer } });
  }
  return moves;
}

const start = process.cpuUsage();
let moves = 0;
for (let night = 0; night < games; night++) {
  moves += playNight();
}
const { user, system } = process.cpuUsage(start);
console.log(JSON.stringify({ moves, mean: moves / games, moves_per_second: (moves * 1e6) / (user + system) }));
