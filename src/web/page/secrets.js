// Private events. On a device that is passed around, they stay sealed until their owner holds it.

/** @import { Client } from "./client.js" */
/** @import { GameEvent } from "./types.js" */
import { button } from "./dom.js";
import { audienceOf, drawEvent, envelope } from "./events.js";
import { listOf } from "./words.js";

export class Secrets {
  /**
   * What each person has yet to read.
   * @type {Map<string, GameEvent[]>}
   */
  unread = new Map();
  /**
   * Who has said that they hold the device.
   * @type {string | null}
   */
  holder = null;
  onChange = () => {};
  #client;

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
    client.on("story", () => this.#forget());
    client.on("entry", ({ events }) => {
      if (events.some((event) => event.type === "undo")) this.#forget();
      if (!client.isPassedAround) return;
      for (const event of events) for (const name of audienceOf(event)) this.#keep(name, [event]);
    });
  }

  /** Those who may answer the open question, if it must be kept from the rest. */
  get asked() {
    const { question, isPassedAround, isGuarded } = this.#client;
    const names = question?.who?.length ? question.who : (question?.to ?? []);
    return isGuarded || (isPassedAround && question?.to?.length) ? names : [];
  }

  /** Who should have the device now, if anybody. */
  get next() {
    const waiting = [...this.unread.keys(), ...this.asked];
    if (!waiting.includes(this.holder ?? "")) this.holder = null;
    return this.holder ?? waiting[0] ?? null;
  }

  /**
   * @param {string} name
   * @param {GameEvent[]} events
   */
  show(name, events) {
    this.unread.set(name, events);
    this.onChange();
  }

  /** @param {string} name */
  open(name) {
    this.holder = name;
    this.onChange();
  }

  /** @param {string} name */
  close(name) {
    this.unread.delete(name);
    this.holder = null;
    this.onChange();
  }

  /**
   * A run of private events, as the story shows it.
   * @param {string[]} to
   * @param {GameEvent[]} events
   */
  seal(to, events) {
    const { table, isPassedAround } = this.#client;
    if (isPassedAround) {
      const readers = to.map((name) => button("button small", () => this.show(name, events), `Show ${name}`));
      return envelope(`A secret for ${listOf(to)}`, readers);
    }
    const names = to.map((name) => (name === table.seat && !table.gm ? "you" : name));
    return envelope(`Private: for ${listOf(table.gm ? names : [...names, "the GM"])}`, events.map(drawEvent));
  }

  /**
   * @param {string} name
   * @param {GameEvent[]} events
   */
  #keep(name, events) {
    this.unread.set(name, [...(this.unread.get(name) ?? []), ...events]);
  }

  #forget() {
    this.unread.clear();
    this.holder = null;
  }
}
