// Usage: rejoin.js URL. Prints the milliseconds from connecting to a sporran table to having its story and panel.

const WebSocket = require("ws");

const start = performance.now();
const socket = new WebSocket(`${process.argv[2]}socket`);
socket.on("message", (data) => {
  const frame = JSON.parse(data);
  if (frame.story?.entries.length) {
    socket.send('{"get":"panel"}');
  } else {
    console.log(JSON.stringify({ time: performance.now() - start, is_whole: "panel" in frame }));
    socket.terminate();
  }
});
