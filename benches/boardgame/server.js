// Hosts the rules of rules.js on boardgame.io's own server, with its file storage.
//
// Usage: server.js FOLDER. Prints the port once it is listening, on loopback.

process.env.NODE_ENV = "production";
const { FlatFile, Server } = require("boardgame.io/server");
const { drowword } = require("./rules.js");

async function main() {
  const db = new FlatFile({ dir: process.argv[2], logging: false });
  // A night that never ends, so that every Move costs the same.
  const server = Server({ games: [drowword({ dawnAt: 50, isEndless: true })], db, origins: [false] });
  const { appServer } = await server.run({ port: { port: 0, host: "127.0.0.1" } });
  console.log(appServer.address().port);
}

main();
