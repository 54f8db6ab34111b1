// Turns what was picked and typed into the line that the engine reads.

/** @import { Offer, Question } from "./types.js" */

/**
 * An option goes by its id, or by its number where the id would be misread: two orcs may share one.
 * @param {Question} question
 * @param {number} at
 */
export function optionWord({ options, count }, at) {
  const id = options[at]?.id ?? "";
  const isShared = options.filter((other) => other.id.toLowerCase() === id.toLowerCase()).length > 1;
  const isUnclear = (count > 1 ? /^$|^\/|^and$|[\s,"]/ : /^$|^\/|["\n]/).test(id);
  return isShared || isUnclear ? String(at + 1) : id;
}

/**
 * The arguments that can be filled in beforehand. The engine asks for the rest, whose choices depend on these.
 * @param {Offer} offer
 */
export function fillableArgs({ args }) {
  const first = args.findIndex((arg) => arg.options.length === 0 && !arg.free_text);
  return first < 0 ? args : args.slice(0, first);
}

/**
 * @param {Offer} offer
 * @param {string[]} values One for each argument, up to the first that is left empty.
 */
export function commandLine({ id, args }, values) {
  const words = [id];
  for (const [at, value] of values.entries()) {
    if (value === "") break;
    const arg = args[at];
    const takesTheRest =
      at === args.length - 1 && (arg?.kind === "text" || arg?.kind === "paragraphs" || arg?.options.length);
    // The engine has no escape for a quotation mark inside quotation marks.
    words.push(takesTheRest || !/\s|^"/.test(value) ? value : `"${value.replaceAll('"', "”")}"`);
  }
  return words.join(" ");
}
