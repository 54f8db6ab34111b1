// Keeps one game in the browser's IndexedDB: its save whole, and its log in the pieces by which it grew.

/** @import { Saved } from "./types.js" */

const STORE = "games";

/** Another tab has written the game since this one read it. */
export class Overtaken extends Error {}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Keeper {
  /** @type {IDBDatabase | undefined} */
  #database;
  /** Counts the writes to this game, by any tab. */
  #revision = 0;

  /** @param {string} identity */
  constructor(identity) {
    this.saveKey = [identity, "save"];
    this.asideKey = [identity, "aside"];
    this.logKey = (/** @type {number} */ revision) => [identity, "log", revision];
  }

  get #logKeys() {
    return IDBKeyRange.bound(this.logKey(0), this.logKey(Infinity));
  }

  /**
   * Does all of `work` or none of it.
   * @template T
   * @param {(store: IDBObjectStore) => Promise<T>} work
   */
  async #transact(work) {
    if (!this.#database) {
      const opening = indexedDB.open("sporran", 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
      this.#database = await answer(opening);
    }
    const transaction = this.#database.transaction(STORE, "readwrite");
    const done = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return (await Promise.all([work(transaction.objectStore(STORE)), done]))[0];
  }

  /** @returns {Promise<{saved?: Saved, aside?: Saved}>} */
  read() {
    return this.#transact(async (store) => {
      const [head, log, aside] = await Promise.all([
        answer(store.get(this.saveKey)),
        answer(store.getAll(this.#logKeys)),
        answer(store.get(this.asideKey)),
      ]);
      this.#revision = head?.revision ?? 0;
      return { saved: head && { save: head.save, log: log.join("") }, aside };
    });
  }

  /**
   * @param {Saved} saved
   * @param {string} [added] The end of the log, if all before it has been written.
   * @param {Saved} [aside] A game that no longer opens, to keep apart.
   */
  async put({ save, log }, added, aside) {
    const revision = this.#revision + 1;
    await this.#transact(async (store) => {
      const head = await answer(store.get(this.saveKey));
      if (head && head.revision !== this.#revision) throw new Overtaken();
      // With no save there, the browser's data has been cleared.
      const isWhole = added === undefined || !head;
      if (isWhole) store.delete(this.#logKeys);
      if (aside) store.put(aside, this.asideKey);
      store.put(isWhole ? log : added, this.logKey(revision));
      store.put({ save, revision }, this.saveKey);
    });
    this.#revision = revision;
  }
}
