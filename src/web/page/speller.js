// Spelling a word by tapping tiles, or by typing their letters.

/** @import { Piece } from "./types.js" */
import { announce, arrange, button, fill, h } from "./dom.js";
import { iconButton } from "./icons.js";
import { BLANK, hasPoints, tile } from "./pieces.js";
import { counted } from "./words.js";

const ALPHABET = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

/**
 * @param {Piece[]} pieces
 * @param {string} invitation Shown on the empty rack.
 * @param {() => void} onChange
 */
export function speller(pieces, invitation, onChange) {
  const showsPoints = hasPoints(pieces);
  /** @type {{at: number, letter: string}[]} */
  let laid = [];
  const word = () => laid.map(({ letter }) => letter).join("");
  const isLaid = (/** @type {number} */ at) => laid.some((one) => one.at === at);

  /**
   * @param {number} at
   * @param {string} [letter] Given for a tile on the rack.
   */
  function slot(at, letter) {
    const piece = /** @type {Piece} */ (pieces[at]);
    const points = showsPoints ? `, ${counted(piece.value, "point")}` : "";
    const name = piece.id === BLANK ? `Blank${letter ? ` as ${letter}` : ""}` : piece.id + points;
    const label = letter ? `Take back ${name}` : name;
    return button({ class: "slot", "aria-label": label }, () => tap(at), tile(piece, showsPoints, letter));
  }

  const buttons = pieces.map((_, at) => slot(at));
  const loose = h("div", { class: "loose", role: "group", "aria-label": "Tiles" }, buttons);
  const rack = h("div", { class: "rack", role: "group", "aria-label": "Your word" });
  const letters = h("div", { class: "letters", role: "group", "aria-label": "The blank stands for", hidden: true });
  loose.style.setProperty(
    "--across",
    String(pieces.length <= 7 ? Math.max(pieces.length, 5) : Math.min(7, Math.ceil(pieces.length / 2))),
  );

  /** @param {number} at */
  function tap(at) {
    const id = pieces[at]?.id ?? "";
    if (isLaid(at)) change(laid.filter((one) => one.at !== at));
    else if (id === BLANK) askLetter(at);
    else change([...laid, { at, letter: id }]);
  }

  /** @param {number} at */
  function askLetter(at) {
    const known = new Set([...ALPHABET, ...pieces.map(({ id }) => id.toUpperCase()).filter((id) => id !== BLANK)]);
    /** @param {typeof laid} next */
    const choose = (next) => {
      change(next);
      buttons[at]?.focus();
    };
    fill(letters, [
      h("p", "", "The blank stands for…"),
      ...[...known].map((letter) => button("key", () => choose([...laid, { at, letter }]), letter)),
      button("key wide", () => choose(laid), "Cancel"),
    ]);
    [letters.hidden, loose.hidden] = [false, true];
    letters.querySelector("button")?.focus();
  }

  /** @param {typeof laid} next */
  function change(next) {
    const hadFocus = rack.contains(document.activeElement) || letters.contains(document.activeElement);
    laid = next;
    draw();
    if (hadFocus) loose.querySelector("button")?.focus();
    announce(laid.map(({ letter }) => letter).join(" ") || "No tiles are laid.");
    onChange();
  }

  function draw() {
    [letters.hidden, loose.hidden] = [true, false];
    buttons.forEach((one, at) => (one.ariaPressed = String(isLaid(at))));
    const tiles = laid.map(({ at, letter }) => slot(at, letter));
    fill(rack, tiles.length > 0 ? tiles : [h("span", "empty", invitation)]);
  }

  function shuffle() {
    const order = buttons.map((one) => ({ one, place: Math.random() })).sort((a, b) => a.place - b.place);
    arrange(
      loose,
      order.map(({ one }) => one),
    );
  }

  const erase = () => change(laid.slice(0, -1));
  draw();
  return {
    element: h("div", "speller", rack, loose, letters),
    tools: [iconButton("shuffle", "Shuffle the tiles", shuffle), iconButton("erase", "Take back the last tile", erase)],
    word,
    /**
     * Lays the tile for a key, or a blank if there is none. Says whether the key meant anything.
     * @param {string} key
     */
    type(key) {
      if (key === "Backspace") erase();
      if (!/^\p{L}$/u.test(key)) return key === "Backspace";
      const letter = key.toUpperCase();
      const free = (/** @type {string} */ id) =>
        pieces.findIndex((piece, at) => piece.id.toUpperCase() === id && !isLaid(at));
      const at = (letters.hidden ? [free(letter), free(BLANK)] : [free(BLANK)]).find((one) => one >= 0);
      if (at === undefined) announce(`There is no ${letter}.`);
      else change([...laid, { at, letter }]);
      return true;
    },
  };
}
