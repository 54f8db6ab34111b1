// Line drawings on a grid of 24.

import { button, svg } from "./dom.js";

const PATHS = {
  back: "M14 5l-7 7 7 7",
  bag: "M9 4h6l-1.5 4C18 9.5 20 13 20 16c0 3-3 5-8 5s-8-2-8-5c0-3 2-6.5 6.5-8zM9.5 8h5",
  book: "M12 6.5C10 5 7 4.5 3.5 5v13c3.5-.5 6.5 0 8.5 1.5 2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5zv13",
  close: "M6 6l12 12M18 6L6 18",
  crown: "M4 8l4.5 4L12 5l3.5 7L20 8l-1.5 10.5h-13z",
  die: "M7 4h10a3 3 0 013 3v10a3 3 0 01-3 3H7a3 3 0 01-3-3V7a3 3 0 013-3zM8.5 8.5h.1M12 12h.1M15.5 15.5h.1",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  erase: "M9 5h11v14H9l-6-7zM11.5 9.5l5 5M16.5 9.5l-5 5",
  help: "M12 3a9 9 0 100 18 9 9 0 000-18zM9.5 9.5a2.5 2.5 0 115 0c0 2-2.5 2-2.5 4M12 17h.1",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 1112 0c0 4-3 5-3 8zM10 21h4",
  info: "M12 3a9 9 0 100 18 9 9 0 000-18zM12 11v6M12 7.5h.1",
  list: "M9 6h11M9 12h11M9 18h11M4.5 6h.1M4.5 12h.1M4.5 18h.1",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 017 0v3",
  menu: "M4 7h16M4 12h16M4 17h16",
  minus: "M6 12h12",
  moon: "M19.5 14.5A8 8 0 019.5 4.5a8 8 0 1010 10z",
  more: "M12 5.2v.6M12 11.7v.6M12 18.2v.6",
  next: "M10 5l7 7-7 7",
  pause: "M9 6v12M15 6v12",
  pen: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  people: "M9 5a3.5 3.5 0 100 7 3.5 3.5 0 000-7zM3 20c0-7 12-7 12 0M16 5.5a3.3 3.3 0 010 6.2M18 15c2 .8 3 2.5 3 5",
  play: "M8 5l11 7-11 7z",
  plus: "M6 12h12M12 6v12",
  redo: "M15 5l5 5-5 5M20 10H9.5a5 5 0 000 10H13",
  reload: "M20 4v5h-5M19.5 9A8 8 0 1020 13",
  send: "M12 19V5M6 11l6-6 6 6",
  shuffle: "M3 7h3c6 0 5 10 11 10h4M3 17h3c6 0 5-10 11-10h4M18 4l3 3-3 3M18 14l3 3-3 3",
  undo: "M9 5l-5 5 5 5M4 10h10.5a5 5 0 010 10H11",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function iconButton(name, label, onclick) {
  return button({ class: "round", "aria-label": label, title: label }, onclick, icon(name));
}
