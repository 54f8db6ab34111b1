// Small pieces of wording.

import { h } from "./dom.js";

/**
 * A rule's text, with the commands that it puts in backticks set off.
 * @param {string} text
 */
export function prose(text) {
  return text.split(/`([^`\n]+)`/).map((part, at) => (at % 2 ? h("code", "", part) : part));
}

/**
 * `face_danger` as "Face danger".
 * @param {string} id
 */
export function title(id) {
  const spaced = id.replaceAll("_", " ");
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

/** @param {string[]} names */
export function listOf(names) {
  return new Intl.ListFormat("en-GB").format(names);
}

/**
 * @param {number} count
 * @param {string} thing
 */
export function counted(count, thing) {
  return `${count} ${thing}${count === 1 ? "" : "s"}`;
}

/** @param {number} amount */
export function signed(amount) {
  return `${amount < 0 ? "−" : "+"}${Math.abs(amount)}`;
}

/**
 * Never rounds a chance to impossible or certain.
 * @param {number} chance
 * @param {number} [places]
 */
export function percent(chance, places = 0) {
  const least = 10 ** -places;
  if (chance > 0 && chance * 100 < least) return `<${least}%`;
  if (chance < 1 && chance * 100 > 100 - least) return `>${100 - least}%`;
  return `${(chance * 100).toFixed(places)}%`;
}
