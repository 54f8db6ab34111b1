// The engine, in a Worker so that the page never waits for it.

/** @import { Order, Outcome } from "./types.js" */
import { byId } from "../page/dom.js";

/** @param {string} id */
const packed = (id) => byId(id).textContent ?? "";

export class Engine {
  /** @type {Worker | undefined} */
  #worker;

  /** Has it get ready, if it is not running. */
  start() {
    if (!this.#worker) {
      const source = new Blob([atob(packed("worker"))], { type: "text/javascript" });
      this.#worker = new Worker(URL.createObjectURL(source));
      this.#worker.postMessage({ runtime: packed("runtime"), bundle: packed("bundle") });
    }
    return this.#worker;
  }

  /**
   * Takes one order at a time. After a crash it starts afresh, with no game open.
   * @param {Order} order
   * @returns {Promise<Outcome>}
   */
  obey(order) {
    const worker = this.start();
    return new Promise((resolve, reject) => {
      /** @param {string} cause */
      const crash = (cause) => {
        worker.terminate();
        this.#worker = undefined;
        reject(new Error(cause));
      };
      worker.onmessage = ({ data }) => (data.crash ? crash(data.crash) : resolve(data.outcome));
      worker.onerror = (event) => crash(event.message || "The Worker did not start.");
      worker.postMessage({ ...order, now: Math.ceil(performance.now()) });
    });
  }
}
