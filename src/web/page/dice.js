// Dice, each in the outline of its solid.

/** @import { Die } from "./types.js" */
import { svg } from "./dom.js";

const SQUARE = "M11 3h26q8 0 8 8v26q0 8-8 8H11q-8 0-8-8V11q0-8 8-8z";
const KITE = {
  outline: "M24 1l22 19v9L24 47 2 29v-9z",
  facets: "M24 1L10 30l14 8 14-8zM2 29l8 1M46 29l-8 1M24 38v9",
  y: 25,
};

/** `y` is where the number sits. */
const SOLIDS = new Map([
  [2, { outline: "M24 2a22 22 0 100 44 22 22 0 000-44z", facets: "M24 6a18 18 0 100 36 18 18 0 000-36z", y: 24 }],
  [4, { outline: "M24 3l23 41H1z", facets: "", y: 31 }],
  [8, { outline: "M24 1l21 12v22L24 47 3 35V13z", facets: "M24 1l21 34H3z", y: 24 }],
  [10, KITE],
  [
    12,
    {
      outline: "M24 1l14 5 8 11v14l-8 11-14 5-14-5-8-11V17l8-11z",
      facets: "M24 7l16 12-6 19H14L8 19zM24 1v6M46 17l-6 2M38 42l-4-4M10 42l4-4M2 17l6 2",
      y: 25,
    },
  ],
  [
    20,
    {
      outline: "M24 1l21 12v22L24 47 3 35V13z",
      facets: "M24 8l16 27H8zM24 1v7M3 13l21-5 21 5-5 22-16 12L8 35z",
      y: 26,
    },
  ],
  [100, KITE],
]);

/** Places on a grid of three by three, counted across from 0. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const FATE = ["−", "", "+"];

/**
 * @param {Die} die
 * @param {boolean} isFate
 * @param {number} y
 */
function face({ value, sides }, isFate, y) {
  const pips = sides === 6 && PIPS[value - 1];
  if (pips) {
    return pips.map((at) => svg("circle", { cx: 13.5 + (at % 3) * 10.5, cy: 13.5 + Math.floor(at / 3) * 10.5, r: 4 }));
  }
  const text = (isFate && sides === 3 ? FATE[value + 1] : null) ?? String(value);
  return svg("text", { x: 24, y, "font-size": isFate ? 30 : Math.min(19, 52 / text.length) }, text);
}

/**
 * @param {Die[]} dice
 * @param {string} expression
 */
export function drawDice(dice, expression) {
  return dice.map((die, at) => {
    const { outline, facets, y } = SOLIDS.get(die.sides) ?? { outline: SQUARE, facets: "", y: 24 };
    const isOut = die.dropped || die.rerolled;
    const drawn = svg(
      "svg",
      { class: `die${isOut ? " out" : ""}${die.exploded ? " exploded" : ""}`, viewBox: "0 0 48 48" },
      svg("path", { class: "solid", d: outline }),
      facets && svg("path", { class: "facets", d: facets }),
      face(die, /df/i.test(expression), y),
      isOut && svg("path", { class: "strike", d: "M5 43L43 5" }),
    );
    drawn.style.setProperty("--at", String(Math.min(at, 12)));
    return drawn;
  });
}
