// The transport to a table on a server.

/** @import { Frame, Listener, Transport } from "./types.js" */
import { recall, remember } from "./storage.js";

const FIRST_WAIT = 250;
const LONGEST_WAIT = 4000;
/** A socket can die unnoticed, as when a phone sleeps or changes network. One that stays silent is given up. */
const PATIENCE = 15_000;
const PATIENCE_ON_WAKING = 2500;
const LONGEST_SILENCE = 20_000;
const LONGEST_WAIT_FOR_A_REPLY = 3000;
const TRY_LATER = 1013;

/** @returns {Transport} */
export function socketTransport() {
  const tokenKey = `token ${location.pathname}`;
  let token = recall(tokenKey);
  let wait = FIRST_WAIT;
  let timer = 0;
  let isOwed = false;
  /** @type {WebSocket | null} */
  let socket = null;
  /** @type {Listener} */
  let listener;

  function connect() {
    const url = new URL("socket", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    if (token) url.searchParams.set("token", token);
    socket = new WebSocket(url);
    socket.onmessage = (message) => receive(JSON.parse(message.data));
    socket.onclose = (close) => retry(close.code === TRY_LATER ? close.reason : "");
    expectFrame(PATIENCE);
  }

  /** @param {Frame} frame */
  function receive(frame) {
    isOwed = false;
    probeAfter(LONGEST_SILENCE);
    if (frame.token) {
      token = frame.token;
      remember(tokenKey, token);
      wait = FIRST_WAIT;
      listener.status("open");
    }
    listener.frame(frame);
  }

  /** @param {number} patience */
  function expectFrame(patience) {
    clearTimeout(timer);
    timer = setTimeout(() => retry(""), patience);
  }

  /**
   * A hint can take long, so silence alone proves nothing. The table answers a probe at once.
   * @param {number} silence
   */
  function probeAfter(silence) {
    clearTimeout(timer);
    timer = setTimeout(() => probe(PATIENCE), silence);
  }

  /** @param {number} patience */
  function probe(patience) {
    socket?.send(JSON.stringify({ get: "completions", line: "" }));
    expectFrame(patience);
  }

  /** @param {string} why */
  function retry(why) {
    if (socket) {
      socket.onmessage = socket.onclose = null;
      socket.close();
      socket = null;
    }
    listener.status("connecting", why);
    clearTimeout(timer);
    timer = setTimeout(connect, wait);
    wait = Math.min(wait * 2, LONGEST_WAIT);
  }

  function wake() {
    if (document.hidden) return;
    if (!socket) {
      connect();
    } else if (socket.readyState === WebSocket.OPEN) {
      probe(PATIENCE_ON_WAKING);
    }
  }

  return {
    open(given) {
      listener = given;
      document.addEventListener("visibilitychange", wake);
      addEventListener("online", wake);
      connect();
    },
    send(request) {
      socket?.send(JSON.stringify(request));
      if (!isOwed) probeAfter(LONGEST_WAIT_FOR_A_REPLY);
      isOwed = true;
    },
  };
}
