// Forms for the engine's own commands, described as a game's would be so that they get the same controls.

/** @import { Client } from "./client.js" */
/** @import { Offer, Question } from "./types.js" */
import { openDialog, sendAndClose } from "./dialog.js";
import { h } from "./dom.js";
import { offerForm, offerName } from "./offer-form.js";
import { prose } from "./words.js";

/**
 * @param {string} id
 * @param {string} name
 * @param {string} help
 * @param {Partial<Question>[]} args
 * @returns {Offer}
 */
function offer(id, name, help, ...args) {
  const plain = { id, text: "", options: [], count: 1, optional: false, free_text: true };
  return {
    id,
    name,
    help,
    is_move: false,
    open: true,
    why: null,
    args: args.map((arg) => ({ ...plain, kind: "text", ...arg })),
  };
}

/** @param {string[]} ids */
function options(...ids) {
  return ids.map((id) => ({ id, text: id }));
}

export const NOTE = offer("note", "Add a note", "It goes in the story, for all to see.", { text: "Your note" });

export const ROLL = offer("roll", "Roll dice", "Any dice, such as `4d6kh3` or `d20+2`.", {
  text: "Which dice?",
  options: options("d4", "d6", "2d6", "d8", "d10", "d12", "d20", "d100"),
});

export const NEXT = offer(
  "next",
  "Decide what comes",
  "Queue the coming dice as `5 2`, tiles as `EAR?K`, or a row as `TABLE ROW`.",
  { text: "What?", kind: undefined, free_text: false, options: options("dice", "tiles", "row") },
  { text: "Which, in order?" },
);

/**
 * @param {Client} client
 * @param {Offer} command
 * @param {string} prefix
 */
export function openForm(client, command, prefix = "/") {
  const dialog = openDialog(offerName(command), [
    command.help && h("p", "soft", prose(command.help)),
    offerForm(command, (line) => sendAndClose(client, prefix + line)),
  ]);
  dialog.querySelector("input")?.focus();
}
