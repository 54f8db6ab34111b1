// A command's arguments, as a form.

/** @import { Offer } from "./types.js" */
import { h } from "./dom.js";
import { field } from "./fields.js";
import { commandLine, fillableArgs } from "./line.js";
import { title } from "./words.js";

/** @param {Offer} offer */
export function offerName({ id, name }) {
  return name && name !== id ? name : title(id);
}

/**
 * @param {Offer} offer
 * @param {(line: string) => unknown} give
 * @param {(Node | false)[]} others Buttons to set beside the one that gives the command.
 */
export function offerForm(offer, give, ...others) {
  const fields = fillableArgs(offer).map((arg) => field(arg, true));
  /** @param {SubmitEvent} submit */
  function onsubmit(submit) {
    submit.preventDefault();
    give(
      commandLine(
        offer,
        fields.map(({ value }) => value()),
      ),
    );
  }
  return h(
    "form",
    { class: "form", onsubmit },
    fields.map(({ element }) => element),
    h("div", "actions", others, h("button", "button primary", offerName(offer))),
  );
}
