// A game's clocks and tracks: so many segments, of which some are filled.

import { h, svg } from "./dom.js";

/** Past this many, segments are too thin to count, and one bar shows the share. */
const MOST_SEGMENTS = 40;

/** @param {number} turn */
function onRim(turn) {
  return `${24 + 22 * Math.sin(turn * 2 * Math.PI)} ${24 - 22 * Math.cos(turn * 2 * Math.PI)}`;
}

/**
 * @param {number} filled
 * @param {number} size
 */
export function drawClock(filled, size) {
  if (size < 2 || size > MOST_SEGMENTS) return drawTrack(filled, size);
  const slices = Array.from({ length: size }, (_, at) =>
    svg("path", {
      class: at < filled && "filled",
      d: `M24 24L${onRim(at / size)}A22 22 0 0 1 ${onRim((at + 1) / size)}z`,
    }),
  );
  return svg("svg", { class: "pie", viewBox: "0 0 48 48" }, slices);
}

/**
 * @param {number} filled
 * @param {number} size
 */
export function drawTrack(filled, size) {
  if (size > MOST_SEGMENTS) return bar(filled / size, "bad");
  return h(
    "span",
    "boxes",
    Array.from({ length: size }, (_, at) => h("i", at < filled ? "filled" : "")),
  );
}

/**
 * @param {number} share
 * @param {string} tone
 */
export function bar(share, tone) {
  const length = h("i", { "data-tone": tone });
  length.style.width = `${share * 100}%`;
  return h("span", { class: "bar", "aria-hidden": "true" }, length);
}
