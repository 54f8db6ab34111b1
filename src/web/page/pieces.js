// What comes out of a bag: letter tiles, or cards.

/** @import { Piece } from "./types.js" */
import { h } from "./dom.js";

export const BLANK = "?";
/** More than this are left to the event's text. */
export const MOST_DRAWN = 120;

const SUITS = new Map([
  ["s", "♠"],
  ["h", "♥"],
  ["d", "♦"],
  ["c", "♣"],
]);
const RANKS = "ace two three four five six seven eight nine ten jack queen king".split(" ");
const SHORT_CARD = /^(10|[2-9AJQK])([SHDC♠♥♦♣])$/;
const LONG_CARD = /^(?:the )?(\w+)[ _]of[ _](spades|hearts|diamonds|clubs)$/i;

/** @param {Piece[]} pieces */
export function areTiles(pieces) {
  return pieces.every(({ id }) => [...id].length <= 2) && !pieces.every(({ id }) => SHORT_CARD.test(id));
}

/**
 * @param {Piece} piece
 * @param {boolean} showsPoints
 * @param {string} [letter] What a blank stands for.
 */
export function tile({ id, value }, showsPoints, letter) {
  const shown = id === BLANK ? (letter ?? "") : id;
  return h(
    "span",
    `tile${id === BLANK ? " blank" : ""}${[...shown].length > 1 ? " double" : ""}`,
    h("b", "", shown),
    showsPoints && id !== BLANK && [" ", h("small", "", String(value))],
  );
}

/**
 * The corner of a playing card, if the id names one.
 * @param {string} id
 */
function rankAndSuit(id) {
  const [, rank, suit] = SHORT_CARD.exec(id) ?? LONG_CARD.exec(id) ?? [];
  if (!rank || !suit) return null;
  const number = RANKS.indexOf(rank.toLowerCase()) + 1;
  const isNumber = number >= 2 && number <= 10;
  return {
    rank: isNumber ? String(number) : /^\d+$/.test(rank) ? rank : rank.charAt(0).toUpperCase(),
    suit: SUITS.get(suit.charAt(0).toLowerCase()) ?? suit,
  };
}

/**
 * @param {Piece} piece
 * @param {boolean} showsPoints
 */
function card({ id, value }, showsPoints) {
  const playing = rankAndSuit(id);
  if (!playing) {
    return h("span", "card named", h("b", "", id.replaceAll("_", " ")), showsPoints && h("small", "", String(value)));
  }
  // The selector asks for the plain sign, where a phone would draw an emoji.
  const suit = `${playing.suit}\ufe0e`;
  const corner = () => h("i", "", playing.rank, h("br"), suit);
  return h("span", `card playing${"♥♦".includes(playing.suit) ? " red" : ""}`, corner(), h("b", "", suit), corner());
}

/** @param {Piece[]} pieces */
export function hasPoints(pieces) {
  return pieces.some((piece) => piece.value !== 0);
}

/** @param {Piece[]} pieces */
export function drawPieces(pieces) {
  const [draw, showsPoints] = [areTiles(pieces) ? tile : card, hasPoints(pieces)];
  return pieces.map((piece, at) => {
    const face = draw(piece, showsPoints);
    face.style.setProperty("--at", String(Math.min(at, 12)));
    return piece.count ? h("span", "stack", face, h("small", "", `×${piece.count}`)) : face;
  });
}
