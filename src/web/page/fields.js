// A control for each kind of argument and answer.

/** @import { Choice, Question } from "./types.js" */
import { button, fill, h, newId } from "./dom.js";
import { icon, iconButton } from "./icons.js";
import { optionWord } from "./line.js";
import { prose, title } from "./words.js";

/** @typedef {{element: HTMLElement, value: () => string, reword: (text: string) => unknown}} Field */

/**
 * "Hunter: a bow and 3 Arrows" has a name and a detail.
 * @param {Choice} choice
 */
export function choiceLabel({ id, text }) {
  const [, name = text, detail] = /^([^:]{1,40}): (.+)$/s.exec(text) ?? [];
  const isBareId = name === id && id === id.toLowerCase();
  return [
    id === "roll" && icon("die"),
    h("span", "wording", h("b", "", isBareId ? title(name) : name), detail && [" ", h("small", "", prose(detail))]),
  ];
}

/**
 * Short choices sit side by side.
 * @param {Choice[]} options
 */
export function choicesClass(options) {
  return options.every((option) => option.text.length <= 16) ? "choices short" : "choices";
}

/**
 * @param {Question} question
 * @param {boolean} isLabelShown
 */
function wording({ text, optional }, isLabelShown) {
  const words = h("span", "", prose(text));
  const note = optional && isLabelShown && h("small", "", " (optional)");
  return {
    label: h("span", isLabelShown ? "asked" : "unseen", words, note),
    reword: (/** @type {string} */ other) => fill(words, prose(other)),
  };
}

/**
 * @param {Question} question
 * @param {boolean} isLabelShown
 * @returns {Field}
 */
function picks(question, isLabelShown) {
  const { options, count, optional } = question;
  const [name, isSeveral] = [newId(), count > 1];
  const inputs = options.map(() =>
    h("input", { type: isSeveral ? "checkbox" : "radio", name, required: !isSeveral && !optional }),
  );
  const { label, reword } = wording(question, isLabelShown);
  const tally = h("p", { class: "tally", "aria-live": "polite" });
  /** In the order picked, which a rule may care about. */
  let picked = /** @type {number[]} */ ([]);

  function update() {
    const fresh = inputs.flatMap((input, at) => (input.checked && !picked.includes(at) ? [at] : []));
    picked = [...picked.filter((at) => inputs[at]?.checked), ...fresh].slice(-count);
    inputs.forEach((input, at) => (input.checked = picked.includes(at)));
    const isWhole = picked.length === count || (optional && picked.length === 0);
    if (isSeveral) inputs[0]?.setCustomValidity(isWhole ? "" : `Pick ${count}.`);
    tally.textContent = `${picked.length} of ${count} picked`;
    clear.hidden = !optional || isSeveral || picked.length === 0;
  }

  const clear = button(
    "link",
    () => {
      for (const input of inputs) input.checked = false;
      inputs[0]?.focus();
      update();
    },
    "Pick none",
  );
  const element = h(
    "fieldset",
    { class: "field", onchange: update },
    h("legend", "", label),
    h(
      "div",
      choicesClass(options),
      options.map((option, at) => h("label", "choice", inputs[at], choiceLabel(option))),
    ),
    isSeveral && tally,
    clear,
  );
  update();
  return { element, reword, value: () => picked.map((at) => optionWord(question, at)).join(" ") };
}

/**
 * @param {Question} question
 * @param {HTMLInputElement} input
 */
function stepper({ min, max }, input) {
  const slider =
    min != null &&
    max != null &&
    max - min > 3 &&
    max - min <= 100 &&
    h("input", { type: "range", min, max, value: min, tabindex: -1, "aria-hidden": "true" });
  const follow = () => slider && (slider.value = input.value);
  if (slider) slider.addEventListener("input", () => (input.value = slider.value));
  input.addEventListener("input", follow);
  /** @param {number} by */
  const step = (by) => () => {
    input.stepUp(by);
    follow();
  };
  return h("div", "stepper", iconButton("minus", "Less", step(-1)), input, iconButton("plus", "More", step(1)), slider);
}

/**
 * @param {Question} question
 * @param {string} id
 */
function textBox({ kind, optional, min, max }, id) {
  const required = !optional;
  if (kind === "paragraphs") {
    /** @param {KeyboardEvent} key */
    const onkeydown = (key) =>
      key.key === "Enter" &&
      (key.ctrlKey || key.metaKey) &&
      area.form?.querySelector("[type=submit]")?.dispatchEvent(new MouseEvent("click", { cancelable: true }));
    /** @type {HTMLTextAreaElement} */
    const area = h("textarea", { id, required, rows: 6, onkeydown });
    return area;
  } else if (kind === "number") {
    const value = optional ? null : Math.min(Math.max(1, min ?? 1), max ?? Infinity);
    return h("input", { id, required, type: "number", step: 1, min, max, value });
  }
  const isProse = kind === "text";
  return h("input", {
    id,
    required,
    type: "text",
    autocomplete: "off",
    enterkeyhint: "done",
    spellcheck: String(isProse),
    autocapitalize: kind === "name" ? "words" : "none",
    maxlength: kind === "name" && 40,
  });
}

/**
 * @param {Question} question
 * @param {boolean} isLabelShown False where the question already stands above as a heading.
 * @returns {Field}
 */
export function field(question, isLabelShown) {
  if (!question.free_text) return picks(question, isLabelShown);
  const id = newId();
  const box = textBox(question, id);
  const { label, reword } = wording(question, isLabelShown);
  const suggestions = question.options.map((option) => button("chip", () => (box.value = option.id), option.text));
  const element = h(
    "div",
    "field",
    h("label", { for: id }, label),
    question.kind === "number" && box instanceof HTMLInputElement ? stepper(question, box) : box,
    suggestions.length > 0 && h("div", "row", suggestions),
  );
  return { element, reword, value: () => box.value.trim() };
}
