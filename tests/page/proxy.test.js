// Distant friends: the table behind a proxy that speaks TLS, under a path, on loopback.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { createServer } from "node:https";
import { test } from "node:test";
import { PHONE, here, sees, serve, sitDown } from "./table.js";

const PREFIX = "/games/tonight";

/** Returns its own address. */
async function proxy(t, port) {
  const making = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost -keyout - -out -";
  const pem = execFileSync("openssl", making.split(" "), { stdio: ["ignore", "pipe", "ignore"] });
  const server = createServer({ key: pem, cert: pem });
  const sockets = [];
  function forward({ url, headers }) {
    const passed = { ...headers, host: "table.example" };
    return request({ host: "127.0.0.1", port, path: url.slice(PREFIX.length), headers: passed }).end();
  }
  server.on("request", (asked, answer) =>
    forward(asked).on("response", (reply) => reply.pipe(answer.writeHead(reply.statusCode, reply.headers))),
  );
  server.on("upgrade", (asked, near) =>
    forward(asked).on("upgrade", (reply, far, first) => {
      const headers = Object.entries(reply.headers).map(([name, value]) => `${name}: ${value}\r\n`);
      near.write(`HTTP/1.1 101 Switching Protocols\r\n${headers.join("")}\r\n`);
      near.write(first);
      near.pipe(far).pipe(near);
      sockets.push(...[near, far].map((socket) => socket.on("error", () => socket.destroy())));
    }),
  );
  t.after(() => {
    sockets.forEach((socket) => socket.destroy());
    server.close().closeAllConnections();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `https://127.0.0.1:${server.address().port}${PREFIX}`;
}

test("friends play through a proxy, and keep their seats on reloading", async (t) => {
  const table = await serve(t, here("../../examples/wrecker.lua"));
  const { port, pathname } = new URL(table.links.url);
  table.links.url = (await proxy(t, port)) + pathname;
  const device = { ...PHONE, ignoreHTTPSErrors: true };
  const [ash, bo] = [await table.player(device), await table.player(device)];
  await sitDown(ash, "Ash");
  await sitDown(bo, "Bo");
  await sees(ash, "body", "Bo comes aboard.");
  await bo.reload();
  await sees(bo, "body", "Ash comes aboard.");
  assert.notEqual(await bo.locator("#hand").getAttribute("data-view"), "welcome");
});
