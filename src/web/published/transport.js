// The transport to a table in this browser. A change is stored before it is shown.

/** @import { Listener, MenuEntry, MenuTools, TableRequest, Transport } from "../page/types.js" */
/** @import { Outcome, Saved } from "./types.js" */
import { Engine } from "./engine.js";
import { Keeper, Overtaken } from "./keeper.js";

const NOT_KEPT =
  "This browser will not store the game here, so it is lost when the page closes or reloads. " +
  "To keep it, choose “Download the save” in the menu.";
const OVERTAKEN = "This game had gone on in another tab, so this one has caught up. What you just did was not played.";
const EARLIER = "Download the earlier game";
const MOST_FILE_BYTES = 200_000_000;

/** @implements {Transport} */
export class LocalTransport {
  isShared = true;
  /** @type {MenuEntry[]} */
  menu = [
    { label: "Download the save", run: (tools) => this.#download(tools, this.#saved.save, ".json") },
    { label: "Download the save’s log", run: (tools) => this.#download(tools, this.#saved.log, ".json.log") },
    { label: "Open a save", run: (tools) => this.#openFiles(tools) },
    { label: "New game", run: (tools) => this.#startAnew(tools) },
  ];

  #engine = new Engine();
  #keeper;
  #gameId;
  /** @type {Listener} */
  #listener = { frame() {}, status() {}, notice() {} };
  /** @type {Saved} */
  #saved = { save: "", log: "" };
  #changedAt = new Date();
  /** @type {"current" | "behind" | "denied"} How the stored game stands to this one. */
  #storage = "current";
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #timer = 0;

  /** @param {{id: string, identity: string, licences: string}} game */
  constructor({ id, identity, licences }) {
    this.#engine.start();
    this.#keeper = new Keeper(identity);
    this.#gameId = id;
    this.licences = licences;
  }

  /** @param {Listener} listener */
  open(listener) {
    this.#listener = listener;
    this.#enqueue(() => this.#resume());
  }

  /** @param {TableRequest} request */
  send(request) {
    this.#enqueue(async () => this.#take(await this.#engine.obey({ request: JSON.stringify(request) })));
  }

  /** @param {() => Promise<void>} job */
  #enqueue(job) {
    this.#queue = this.#queue
      .then(job)
      .catch((error) => this.#recover(error))
      .catch((error) => this.#listener.status("closed", `The game cannot run in this browser. ${error.message}`));
  }

  /** @param {Error} error */
  async #recover(error) {
    const isOvertaken = error instanceof Overtaken;
    if (!isOvertaken && !this.#saved.save) throw error;
    this.#listener.status("connecting");
    if (isOvertaken) {
      const wasPlaying = Boolean(this.#saved.save);
      await this.#resume();
      if (wasPlaying) this.#listener.notice(OVERTAKEN);
    } else {
      await this.#take(await this.#opened(this.#saved), true);
      this.#listener.notice(`That could not be played here, and the game is as it was. ${error.message}`);
    }
  }

  /**
   * @param {Saved} [saved]
   * @param {string} [name]
   */
  #opened(saved, name = "The stored game") {
    return this.#engine.obey({ open: { saved: saved && { ...saved, name } } });
  }

  async #resume() {
    const { saved, aside } = await this.#keeper.read().catch(() => {
      this.#storage = "denied";
      this.#listener.notice(NOT_KEPT);
      return { saved: undefined, aside: undefined };
    });
    const outcome = await this.#opened(saved);
    if (saved && outcome.error) {
      await this.#take(await this.#opened(), true, saved);
      this.#listener.notice(`${outcome.error} So this is a new game. The menu has “${EARLIER}”.`);
      this.#offerEarlier(saved);
    } else if (saved && outcome.save === saved.save) {
      // Only looking must not overtake a tab that is playing.
      this.#saved = saved;
      await this.#take({ ...outcome, save: null, log: outcome.log.slice(saved.log.length) });
    } else {
      await this.#take(outcome, true);
    }
    if (aside) this.#offerEarlier(aside);
  }

  /** @param {Saved} earlier */
  #offerEarlier({ save, log }) {
    if (this.menu.some(({ label }) => label === EARLIER)) return;
    const run = (/** @type {MenuTools} */ { download }) => {
      download(`${this.#gameId}-earlier.json`, save, "application/json");
      download(`${this.#gameId}-earlier.json.log`, log, "application/octet-stream");
    };
    this.menu.push({ label: EARLIER, run });
  }

  /**
   * @param {Outcome} outcome
   * @param {boolean} [isOpening]
   * @param {Saved} [aside]
   */
  async #take({ error, frames, save, log, deadline }, isOpening, aside) {
    if (error) throw new Error(error);
    if (save || log) {
      this.#saved = { save: save ?? this.#saved.save, log: isOpening ? log : this.#saved.log + log };
      this.#changedAt = new Date();
      await this.#store(isOpening ? undefined : log, aside);
    }
    clearTimeout(this.#timer);
    if (deadline !== null) {
      const tick = async () => this.#take(await this.#engine.obey({}));
      this.#timer = setTimeout(() => this.#enqueue(tick), deadline - performance.now());
    }
    // A fault in drawing a frame is no crash of the engine.
    for (const frame of frames) queueMicrotask(() => this.#listener.frame(JSON.parse(frame)));
  }

  /**
   * @param {string} [added]
   * @param {Saved} [aside]
   */
  async #store(added, aside) {
    if (this.#storage === "denied") return;
    try {
      await this.#keeper.put(this.#saved, this.#storage === "current" ? added : undefined, aside);
      this.#storage = "current";
    } catch (error) {
      if (error instanceof Overtaken) throw error;
      if (this.#storage === "current") this.#listener.notice(NOT_KEPT);
      // A later write would replace the game that could not be set aside.
      this.#storage = aside ? "denied" : "behind";
    }
  }

  /**
   * A save and its log get the same name, and no earlier download has it.
   * @param {MenuTools} tools
   * @param {string} text
   * @param {string} ending
   */
  #download({ download }, text, ending) {
    const time = this.#changedAt.toLocaleString("sv").replace(/\D+/g, "-");
    download(`${this.#gameId}-${time}${ending}`, text, "application/octet-stream");
  }

  /**
   * @param {Saved} [saved]
   * @param {string} [name]
   */
  #replaceGame(saved, name) {
    this.#enqueue(async () => {
      const outcome = await this.#opened(saved, name);
      if (outcome.error) this.#listener.notice(outcome.error);
      else await this.#take(outcome, true);
    });
  }

  /** @param {MenuTools} tools */
  async #openFiles({ pickFiles, confirm }) {
    const files = await pickFiles(".json,.log");
    const [log, saves] = [
      files.find(({ name }) => name.endsWith(".log")),
      files.filter(({ name }) => !name.endsWith(".log")),
    ];
    const [save] = saves;
    if (files.length === 0) return;
    if (!save || saves.length > 1)
      throw new Error("Choose one save, which ends in .json, and its .log if you have it.");
    if (files.some(({ size }) => size > MOST_FILE_BYTES)) throw new Error("That is too large to be a save.");
    const saved = { save: await save.text(), log: (await log?.text()) ?? "" };
    if (await confirm(`Open ${save.name} in place of the game that is here?`)) this.#replaceGame(saved, save.name);
  }

  /** @param {MenuTools} tools */
  async #startAnew({ confirm }) {
    if (await confirm("Start a new game in place of this one? To keep this one, download its save first.")) {
      this.#replaceGame();
    }
  }
}
