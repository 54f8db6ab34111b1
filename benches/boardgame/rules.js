// Drowword's rules for boardgame.io, with no narrator and no text.

const { original } = require("immer");

const TILES_BY_POINTS = { 0: 2, 1: 68, 2: 7, 3: 8, 4: 10, 5: 1, 8: 2, 10: 2 };
const FULL_BAG = Object.entries(TILES_BY_POINTS).flatMap(([points, count]) => Array(count).fill(Number(points)));
const MOVES = ["charm", "deceive", "steal", "vanish", "mischief"];
const TALENTS = MOVES.slice(0, 4);

const sum = (tiles) => tiles.reduce((total, points) => total + points, 0);

const takeAny = (tiles, random) => tiles.splice(random.Die(tiles.length) - 1, 1)[0];

function isDaybreak(bag, dawnAt) {
  const tiles = Uint8Array.from(bag).sort();
  return tiles.length <= Math.max(dawnAt, 4) || sum(tiles.subarray(-6)) < 10 || sum(tiles.subarray(0, 4)) >= 9;
}

function attempt({ G, ctx, random, events }, move, { dawnAt, isEndless }) {
  const drow = ctx.playOrderPos;
  const target = 10 - G.holds[drow] - (TALENTS[drow % TALENTS.length] === move ? 2 : 0);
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
  const isOver = count > 4 && isDaybreak(bag, dawnAt);
  G.bag = Object.freeze(isOver && isEndless ? [...FULL_BAG] : bag);
  if (isOver && !isEndless) {
    events.endGame("daybreak");
  }
}

const drowword = (night) => ({
  name: "drowword",
  setup: ({ ctx }) => ({ bag: [...FULL_BAG], holds: Array(ctx.numPlayers).fill(0) }),
  moves: { attempt: (context, move) => attempt(context, move, night) },
  turn: { minMoves: 1, maxMoves: 1 },
  disableUndo: true,
});

module.exports = { MOVES, TALENTS, drowword };
