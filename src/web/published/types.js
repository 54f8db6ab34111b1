// What passes between the page and the engine. `../worker.rs` has the other side.

/**
 * The text of a save and of its log.
 * @typedef {object} Saved
 * @property {string} save
 * @property {string} log
 */

/**
 * With neither field, time passes.
 * @typedef {object} Order
 * @property {{saved?: Saved & {name: string}}} [open] With nothing saved, a new game starts.
 * @property {string} [request]
 */

/**
 * @typedef {object} Outcome
 * @property {string | null} error Why the order was not carried out. The game is as it was.
 * @property {string[]} frames
 * @property {string | null} save The whole save, if it has changed.
 * @property {string} log What the log has gained. After an opening, all of it.
 * @property {number | null} deadline When the next order is due, for a clock to run out.
 */

export {};
