// A command's arguments, as a form.

/** @import { Offer } from "./types.js" */
import { h, submitButton } from "./dom.js";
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
  const args = fillableArgs(offer);
  const fields = args.map((arg) => field(arg, true));
  /** A later argument's wording may have a gap for the first one's value. */
  function fillGaps() {
    const first = (args[0]?.free_text && fields[0]?.value()) || "…";
    args.forEach(({ text }, at) => at > 0 && fields[at]?.reword(text.replace(/\{\w*\}/g, () => first)));
  }
  fillGaps();
  const submit = () =>
    give(
      commandLine(
        offer,
        fields.map(({ value }) => value()),
      ),
    );
  return h(
    "form",
    { class: "form", oninput: fillGaps },
    fields.map(({ element }) => element),
    h("div", "actions", others, submitButton("button primary", submit, offerName(offer))),
  );
}
