// The open question: its controls for whoever may answer, and the same tiles and clock for those who wait.

/** @import { Client } from "./client.js" */
/** @import { Question, View } from "./types.js" */
import { avatar } from "./avatar.js";
import { button, figure, h, redrawn, submitButton } from "./dom.js";
import { choiceLabel, choicesClass, field } from "./fields.js";
import { icon } from "./icons.js";
import { optionWord } from "./line.js";
import { areTiles, drawPieces } from "./pieces.js";
import { speller } from "./speller.js";
import { timerView } from "./timer.js";
import { listOf, prose } from "./words.js";

/** @typedef {((line: string) => unknown) | null} Answer Null for somebody who can only watch. */

/**
 * @param {Question} question
 * @param {Answer} answer
 */
function optionButtons(question, answer) {
  const { options } = question;
  return (
    options.length > 0 &&
    h(
      "div",
      choicesClass(options),
      options.map((option, at) =>
        answer
          ? button("choice", () => answer(optionWord(question, at)), ...choiceLabel(option))
          : h("div", "choice idle", choiceLabel(option)),
      ),
    )
  );
}

/**
 * @param {Question} question
 * @param {Answer} answer
 */
function skipButton({ optional }, answer) {
  return optional && answer && button("button", () => answer("/skip"), "Skip");
}

/**
 * Those who wait can try words too, to call them out.
 * @param {Question} question
 * @param {Answer} answer
 * @param {HTMLElement} keys Where typed letters are heard.
 * @param {() => void} onEdit
 */
function spelling(question, answer, keys, onEdit) {
  const invitation = answer ? "Tap the tiles to spell" : "Try a word while you wait";
  const tiles = speller(question.pieces ?? [], invitation, () => {
    play.disabled = tiles.word() === "";
    onEdit();
  });
  const play = button(
    { class: "button primary", disabled: true },
    () => answer?.(tiles.word().toLowerCase()),
    "Play word",
  );
  keys.addEventListener("keydown", (key) => {
    if (key.ctrlKey || key.metaKey || key.altKey) return;
    if (key.key === "Enter" && !(key.target instanceof HTMLButtonElement)) play.click();
    else if (tiles.type(key.key)) key.preventDefault();
  });
  return [
    tiles.element,
    answer && optionButtons(question, answer),
    h("div", "actions", h("span", "tools", tiles.tools), skipButton(question, answer), answer && play),
  ];
}

/**
 * @param {Question} question
 * @param {Answer} answer
 */
function controls(question, answer) {
  if (!answer) return [optionButtons(question, null)];
  const skip = skipButton(question, answer);
  if (!question.free_text && question.count === 1)
    return [optionButtons(question, answer), skip && h("div", "actions", skip)];
  const { element, value } = field({ ...question, options: question.free_text ? [] : question.options }, false);
  const submit = () => answer(value() || "/skip");
  return [
    h(
      "form",
      "form",
      element,
      question.free_text && optionButtons(question, answer),
      h("div", "actions", skip, submitButton("button primary", submit, "Answer")),
    ),
  ];
}

/**
 * @param {Client} client
 * @param {Question} question
 * @param {{mayAnswer: boolean, name?: string, answerFor?: (name: string) => void}} role
 *   `name` is the seat that answers. `answerFor` lets the GM step in.
 * @returns {Required<View>}
 */
export function questionView(client, question, { mayAnswer, name, answerFor }) {
  const { serial } = client.table;
  /** @type {Answer} */
  const answer = mayAnswer ? (line) => client.send(line, { serial, ...client.as(name) }) : null;
  const timer = timerView(client);
  const others = () => (client.question?.who ?? []).filter((one) => one !== name);

  const whose = redrawn(h("p", "eyebrow"), others, (names) => {
    const lock = Boolean(question.to?.length) && [icon("lock"), "Private · "];
    if (!mayAnswer) return [...names.slice(0, 4).map(avatar), `Waiting for ${listOf(names) || "an answer"}`];
    const isOwn = !client.table.gm && client.table.seats.length <= 1;
    if (name) return [avatar(name), ...(lock || []), isOwn ? "Your answer" : `Answer for ${name}`];
    return [client.table.people.length > 1 && !client.transport.isShared && "Anybody may answer"];
  });
  const stepIn = redrawn(
    h("div", "row"),
    () => (answerFor ? others() : []),
    (names) => names.map((one) => button("button small", () => answerFor?.(one), `Answer for ${one}`)),
  );

  const element = h(
    "div",
    "question",
    h(
      "div",
      "asking",
      h("div", "", whose.element, h("h2", { class: "prompt", tabindex: -1 }, prose(question.text))),
      timer.element,
    ),
  );
  const { pieces = [] } = question;
  const isSpelling =
    pieces.length > 0 && areTiles(pieces) && question.free_text && ["word", "text"].includes(question.kind ?? "word");
  const shown = pieces.length > 0 && figure("pieces", pieces.map(({ id }) => id).join(", "), drawPieces(pieces));
  element.append(
    ...(isSpelling
      ? spelling(question, answer, element, () => client.refuse(""))
      : [shown, ...controls(question, answer)]
    ).filter((part) => !!part),
    stepIn.element,
  );
  element.classList.toggle("spelling", isSpelling);
  return {
    element,
    update() {
      for (const part of [timer, whose, stepIn]) part.update();
    },
  };
}

/**
 * A question is open that this seat may not see.
 * @param {Client} client
 * @returns {View}
 */
export function waitingView(client) {
  const timer = timerView(client);
  const text = h(
    "div",
    "",
    h("p", "eyebrow", icon("lock"), "Private"),
    h("h2", { class: "prompt", tabindex: -1 }, "Somebody is making up their mind…"),
  );
  return { element: h("div", "question", h("div", "asking", text, timer.element)), update: timer.update };
}
