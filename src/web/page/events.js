// How each kind of event looks. One of an unknown kind, or with data of another shape, is shown as its text.

/** @import { GameEvent } from "./types.js" */
import { drawDice } from "./dice.js";
import { figure, h } from "./dom.js";
import { drawClock, drawTrack } from "./gauges.js";
import { icon } from "./icons.js";
import { oddsChart, readHint, toneOf } from "./odds.js";
import { MOST_DRAWN, drawPieces, hasPoints } from "./pieces.js";
import { counted, listOf, prose, signed, title } from "./words.js";

const FAINT = ["aside", "print", "queue", "pause", "reload", "loaded"];

/** @param {{amount: number, why: string}[]} modifiers */
function reasons(modifiers) {
  return modifiers.map(({ amount, why }) => h("span", "reason", h("b", "", signed(amount)), ` ${why ?? ""}`));
}

/** @param {unknown[]} things */
function canDraw(things) {
  return things.length > 0 && things.length <= MOST_DRAWN;
}

/** @param {GameEvent} event */
function roll({ text, dice, label, expression, modifiers, total, pool }) {
  return (
    canDraw(dice) &&
    figure(
      "roll",
      text,
      h("span", "dice", drawDice(dice, expression)),
      !pool && h("b", "total", String(total)),
      h("span", "working", label && h("b", "", label), h("span", "", expression), reasons(modifiers)),
    )
  );
}

/** @param {GameEvent} event */
function draw({ text, pieces, total }) {
  if (!canDraw(pieces)) return false;
  const points = hasPoints(pieces) && h("span", "caption", counted(total, "point"));
  const drawn = figure("pieces", text, drawPieces(pieces), points);
  drawn.style.setProperty("--count", String(pieces.length));
  return drawn;
}

/** @param {GameEvent} event */
function bag({ text, name, count, total, pieces, discarded }) {
  return (
    pieces.length + discarded.length <= MOST_DRAWN &&
    figure(
      "bag",
      text,
      h("p", "caption", `In the ${name}: ${count}${total ? `, worth ${counted(total, "point")}` : ""}`),
      h("div", "pieces", drawPieces(pieces)),
      discarded.length > 0 && [h("p", "caption", "Discarded"), h("div", "pieces spent", drawPieces(discarded))],
    )
  );
}

/**
 * @param {GameEvent} event
 * @param {(filled: number, size: number) => Element} shape
 */
function gauge({ type, text, name, filled, size }, shape) {
  const label = h("span", "label", h("b", "", name), h("span", "", `${filled} of ${size}`));
  return size > 0 && figure(`gauge ${type}`, text, label, shape(filled, size));
}

/**
 * A line such as "[x] Wounded" has a box, and one such as "- A rope" a bullet.
 * @param {GameEvent} event
 */
function paragraph({ type, text }) {
  const kind = FAINT.includes(type) ? "aside" : "text";
  const [mark = "", tick] = /^\[([x ])\] |^- /.exec(text) ?? [];
  const box =
    tick &&
    h("i", {
      class: tick === "x" ? "box filled" : "box",
      role: "img",
      "aria-label": tick === "x" ? "Marked:" : "Clear:",
    });
  return h("p", `${kind}${tick ? " ticked" : mark && " item"}`, box, h("span", "", prose(text.slice(mark.length))));
}

/** @param {GameEvent} event */
function hint(event) {
  const { caption, choices } = readHint(event);
  const rows = choices.flatMap(({ command, figure }) => [h("dt", "", command), h("dd", "", figure)]);
  return rows.length > 0 && h("div", "", h("p", "aside", caption), h("dl", "columns", rows));
}

/** @type {Record<string, (event: GameEvent) => HTMLElement | false>} */
const LOOKS = {
  heading: ({ text }) => h("h2", "heading", text),
  warning: ({ text }) => h("p", "warning", prose(text)),
  notice: ({ text }) => h("p", "warning", prose(text)),
  error: ({ text }) => h("p", "warning", prose(text)),
  outcome: ({ text, band }) => h("p", { class: "outcome", "data-tone": toneOf(band) }, prose(text)),
  ending: ({ text }) => h("div", "ending", h("p", "eyebrow", "The end"), h("p", "", prose(text))),
  note: ({ text }) => h("blockquote", "note", text),
  command: ({ text }) => h("p", "said", h("span", "typed", text)),
  again: () => h("hr"),
  lua: ({ text }) => h("pre", "", text),
  undo: ({ text }) => h("p", "stepped", icon("undo"), text),
  redo: ({ text }) => h("p", "stepped", icon("redo"), text),
  row: ({ text }) => h("p", "text item", h("span", "", text)),
  table: ({ text, table, die, total }) =>
    figure("lookup", text, icon("list"), `${title(table)}, ${die}`, h("b", "", String(total))),
  target: ({ text, target, modifiers }) =>
    figure("lookup", text, "Target", h("b", "", String(target)), reasons(modifiers)),
  roll,
  bag,
  draw,
  hint,
  discard: ({ text, pieces }) =>
    canDraw(pieces) && figure("pieces spent", text, drawPieces(pieces), h("span", "caption", "discarded")),
  clock: (event) => gauge(event, drawClock),
  track: (event) => gauge(event, drawTrack),
  odds: ({ text, exact, rows, of }) =>
    rows?.length <= MOST_DRAWN ? oddsChart({ exact, rows }, title(of)) : h("pre", "", text),
  columns: ({ rows }) =>
    h(
      "dl",
      "columns",
      rows.flatMap((/** @type {string[]} */ [name, meaning]) => [h("dt", "", name), h("dd", "", prose(meaning ?? ""))]),
    ),
  log: ({ event }) => h("div", "past", drawEvent(event)),
};

/**
 * @param {GameEvent} event
 * @returns {HTMLElement}
 */
export function drawEvent(event) {
  try {
    return (Object.hasOwn(LOOKS, event.type) && LOOKS[event.type]?.(event)) || paragraph(event);
  } catch {
    return paragraph(event);
  }
}

/**
 * Those who alone may see an event, or nobody if it is for all.
 * @param {GameEvent} event
 * @returns {string[]}
 */
export function audienceOf(event) {
  return event.to ?? event.event?.to ?? [];
}

/**
 * @param {string} label
 * @param {HTMLElement[]} contents
 */
export function envelope(label, contents) {
  return h("div", "secret", h("p", "eyebrow", icon("lock"), label), contents);
}

/**
 * Draws events in order, with each run of private ones in an envelope. `words` only repeats what was typed.
 * @param {GameEvent[]} events
 * @param {(to: string[], events: GameEvent[]) => HTMLElement} [seal]
 */
export function drawEvents(events, seal = (to, run) => envelope(`Private: for ${listOf(to)}`, run.map(drawEvent))) {
  /** @type {{to: string[], run: GameEvent[]}[]} */
  const runs = [];
  for (const event of events.filter(({ type, text }) => type === "again" || (type !== "words" && text.trim()))) {
    const [to, last] = [audienceOf(event), runs.at(-1)];
    if (last?.to.join() === to.join()) last.run.push(event);
    else runs.push({ to, run: [event] });
  }
  return runs.flatMap(({ to, run }) => (to.length > 0 ? seal(to, run) : run.map(drawEvent)));
}
