// Drowword on boardgame.io: the `plain` bot, no narrator and no text.
//
// Usage: drowword.js GAMES DAWN_AT. Prints the total and mean of Moves, and Moves per CPU second.
// It takes the framework's quickest path: production mode, no undo, and the bare reducer with no client.

process.env.NODE_ENV = "production";
const { CreateGameReducer, InitializeGame, ProcessGameConfig } = require("boardgame.io/internal");
const { MOVES, TALENTS, drowword } = require("./rules.js");

const [games, dawnAt] = process.argv.slice(2).map(Number);
const game = ProcessGameConfig(drowword({ dawnAt }));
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
