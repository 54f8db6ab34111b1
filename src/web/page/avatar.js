// Each person's counter: an initial on a colour of their own.

import { h } from "./dom.js";
import { icon } from "./icons.js";

const HUES = [25, 250, 150, 320, 70, 200, 290, 110, 355, 225, 45, 175];
/** @type {Map<string, number>} */
const hues = new Map();

/**
 * Deals out colours in the order of the seats, so that every device shows the same ones.
 * @param {string[]} names
 */
export function dealColours(names) {
  for (const name of names) if (!hues.has(name)) hues.set(name, HUES[hues.size % HUES.length] ?? 0);
}

/** @param {string} name */
export function avatar(name) {
  dealColours([name]);
  const counter = h("span", { class: "avatar", "aria-hidden": "true", "data-initial": [...name][0]?.toUpperCase() });
  counter.style.setProperty("--hue", String(hues.get(name)));
  return counter;
}

export function gmAvatar() {
  return h("span", { class: "avatar gm", "aria-hidden": "true" }, icon("crown"));
}
