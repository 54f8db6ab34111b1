// What the page knows of the table, and how it asks for more. Nothing here touches the document.

/** @import { About, Chances, Frame, GameEvent, Panel, Question, Reply, Status, Story } from "./types.js" */
/** @import { SeenEntry, Table, TableRequest, Transport } from "./types.js" */

/**
 * @typedef {object} News
 * @property {undefined} change
 * @property {Story} story Replaces all that was told.
 * @property {SeenEntry} entry
 * @property {GameEvent[]} aside For this device alone.
 * @property {string} refusal Empty when the last one no longer holds.
 * @property {string} notice
 */

/** The most that the engine takes in one command. */
const LONGEST_LINE = 20000;

/**
 * @param {string} code
 * @param {string} message
 * @returns {Reply}
 */
function refusal(code, message) {
  return { ok: false, events: [], error: { code, message } };
}

const OFFLINE = refusal("offline", "The table is out of reach just now. Try again when it is back.");

export class Client {
  /** @type {Status} */
  status = "connecting";
  whyOffline = "";
  /** @type {Table} */
  table = {
    step: -1,
    gm: false,
    seats: [],
    seat: null,
    seated: false,
    people: [],
    gm_here: false,
    serial: null,
    may_answer: false,
    busy: false,
    clock: null,
    secret: false,
    undo: null,
    redo: false,
    claimed: null,
    device: 0,
  };
  /** @type {Question | null} */
  question = null;
  /** @type {string | null} */
  ending = null;
  /** @type {About | undefined} */
  about;
  /** @type {Frame["invite"]} */
  invite;
  /** @type {Panel | undefined} */
  panel;
  /** @type {Map<string, Chances>} */
  chances = new Map();
  areChancesOld = false;

  /** @type {string | null} */
  #chosen = null;
  #heardAt = 0;
  #lastId = 0;
  #lastEntry = -1;
  /** @type {Map<number, {request: TableRequest, resolve: (reply: Reply) => void}>} */
  #awaited = new Map();
  /** @type {Map<keyof News, ((news: any) => void)[]>} */
  #listeners = new Map();
  /** What each part was last asked for, and whether its reply is still to come. */
  #pulls = { panel: { key: "", isBusy: false }, chances: { key: "", isBusy: false } };

  /** @param {Transport} transport */
  constructor(transport) {
    this.transport = transport;
  }

  open() {
    this.transport.open({
      frame: (frame) => this.#receive(frame),
      notice: (text) => this.#tell("notice", text),
      status: (status, why) => {
        this.status = status;
        this.whyOffline = why ?? "";
        if (status !== "open") this.#giveUpRequests();
        this.#tell("change", undefined);
      },
    });
  }

  /**
   * @template {keyof News} Topic
   * @param {Topic} topic
   * @param {(news: News[Topic]) => void} listener
   */
  on(topic, listener) {
    this.#listeners.set(topic, [...(this.#listeners.get(topic) ?? []), listener]);
  }

  /** The actors that this device may play. */
  get playable() {
    return this.table.gm ? this.table.people.map((person) => person.name) : this.table.seats;
  }

  /** The actor that this device plays now. */
  get actor() {
    return this.#picked ?? (this.table.gm ? (this.panel?.up ?? null) : this.table.seat);
  }

  get #picked() {
    return this.playable.find((name) => name === this.#chosen);
  }

  /** Whether several people share this screen, so that it must not show what only one may know. */
  get isPassedAround() {
    return Boolean(this.transport.isShared) && this.table.people.length > 1;
  }

  /** Whether whatever is drawn from the state might give a secret away to those who share the screen. */
  get isGuarded() {
    return this.isPassedAround && this.table.secret;
  }

  get secondsLeft() {
    const { clock } = this.table;
    return clock ? Math.max(0, clock.left - (clock.paused ? 0 : (performance.now() - this.#heardAt) / 1000)) : 0;
  }

  /** @param {string} name An engine command. */
  may(name) {
    return this.panel?.engine.some((command) => command.name === name) ?? false;
  }

  /** @param {string} name */
  playAs(name) {
    this.#chosen = name;
    this.#pull();
    this.#tell("change", undefined);
  }

  /** @param {string} message */
  refuse(message) {
    this.#tell("refusal", message);
  }

  /**
   * Gives a command, and leaves what comes of it to the caller.
   * @param {string} command
   * @param {TableRequest} [more]
   */
  async ask(command, more) {
    if (new Blob([command]).size > LONGEST_LINE) {
      return refusal("bad_request", `That is too long: the most is ${LONGEST_LINE.toLocaleString("en")} bytes.`);
    }
    const { serial, step, busy } = this.table;
    const isOpenToActor = !busy || !this.question?.who || this.question.who.includes(this.#picked ?? "");
    return this.#request({ command, serial, step, ...(isOpenToActor && this.#seat()), ...more });
  }

  /**
   * Gives a command, and has the page show its refusal or its private reply.
   * @param {string} command
   * @param {TableRequest} [more]
   */
  async send(command, more) {
    this.refuse("");
    const reply = await this.ask(command, more);
    if (reply.error && reply.error.code !== "repeated") this.refuse(reply.error.message);
    if (!reply.entry && reply.events.length > 0) this.#tell("aside", reply.events);
    return reply;
  }

  /**
   * @param {NonNullable<TableRequest["get"]>} get
   * @param {TableRequest} [more]
   */
  get(get, more) {
    return this.#request({ get, ...this.#seat(), ...more });
  }

  /**
   * The part of a request that names who acts.
   * @param {string | undefined} name
   * @returns {TableRequest}
   */
  as(name) {
    return name ? { [this.table.gm ? "for" : "seat"]: name } : {};
  }

  #seat() {
    return this.as(this.#picked);
  }

  /**
   * @param {TableRequest} request
   * @returns {Promise<Reply>}
   */
  #request(request) {
    if (this.status !== "open") return Promise.resolve(OFFLINE);
    const id = ++this.#lastId;
    return new Promise((resolve) => {
      this.#awaited.set(id, { request, resolve });
      this.transport.send({ id, ...request });
    });
  }

  #giveUpRequests() {
    for (const { resolve } of this.#awaited.values()) resolve(OFFLINE);
    this.#awaited.clear();
  }

  /** @param {Frame} frame */
  #receive(frame) {
    const awaited = this.#awaited.get(frame.id ?? 0);
    this.#awaited.delete(frame.id ?? 0);
    const story = awaited?.request.get === "story" ? undefined : frame.story;
    const { question } = this;
    // A reply to `get` tells nothing new, and may be for a seat other than the one on screen.
    if (!awaited?.request.get) this.#keepStanding(frame);
    if (story) {
      this.#lastEntry = story.entries.at(-1)?.number ?? -1;
      this.#pulls.panel.key = this.#pulls.chances.key = "";
      this.#tell("story", story);
    }
    if (frame.entry && frame.entry.number > this.#lastEntry) {
      this.#lastEntry = frame.entry.number;
      // Whoever has acted is now up, and the GM's choice follows the game from there.
      if (awaited && this.table.gm && !this.table.busy && !awaited.request.command?.startsWith("/")) {
        this.#chosen = null;
      }
      this.#tell("entry", { ...frame.entry, events: frame.events, question });
    } else if (!frame.entry && !awaited && frame.events.length > 0) {
      this.#tell("aside", frame.events);
    }
    awaited?.resolve(frame);
    if (!awaited?.request.get) {
      this.#pull();
      this.#tell("change", undefined);
    }
  }

  /** @param {Frame} frame */
  #keepStanding(frame) {
    if (frame.about) {
      this.status = "open";
      this.about = frame.about;
      this.invite = frame.invite;
    }
    this.table = frame.table;
    this.question = frame.question;
    this.ending = frame.ending;
    this.#heardAt = performance.now();
  }

  /** The sheet, the buttons and their chances are asked for after each change, so that they never slow a move. */
  #pull() {
    const { step, seats, seat, gm, busy, secret } = this.table;
    const key = JSON.stringify([step, seats, gm || seat, this.#picked]);
    if (secret) this.chances.clear();
    this.areChancesOld ||= this.#pulls.chances.key !== key;
    this.#pullPart("panel", key, ({ panel }) => {
      this.panel = panel ?? this.panel;
      this.about = this.panel?.about ?? this.about;
    });
    if (busy) return;
    this.#pullPart("chances", key, ({ chances }) => {
      if (chances?.step !== this.table.step) return;
      this.chances = new Map(Object.entries(chances.moves));
      this.areChancesOld = false;
    });
  }

  /**
   * @param {"panel" | "chances"} part
   * @param {string} key
   * @param {(reply: Reply) => void} keep
   */
  async #pullPart(part, key, keep) {
    const pull = this.#pulls[part];
    if (pull.isBusy || pull.key === key || this.status !== "open") return;
    Object.assign(pull, { key, isBusy: true });
    const reply = await this.get(part);
    if (reply.error?.code === "too_fast") {
      await new Promise((resolve) => setTimeout(resolve, 500));
      pull.key = "";
    }
    pull.isBusy = false;
    keep(reply);
    this.#pull();
    this.#tell("change", undefined);
  }

  /**
   * @template {keyof News} Topic
   * @param {Topic} topic
   * @param {News[Topic]} news
   */
  #tell(topic, news) {
    for (const listener of this.#listeners.get(topic) ?? []) listener(news);
  }
}
