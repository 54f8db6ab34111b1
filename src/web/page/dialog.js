// What lies over the table for a moment: a menu, the rules, a form. One is open at a time.

/** @import { Client } from "./client.js" */
/** @import { Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */
import { button, h, newId } from "./dom.js";
import { icon, iconButton } from "./icons.js";
import { prose } from "./words.js";

/** @type {{dialog: HTMLDialogElement, update?: () => void} | undefined} */
let current;

/**
 * @param {string} title
 * @param {Child[]} contents
 * @param {() => void} [update] Called whenever the game changes.
 */
export function openDialog(title, contents, update) {
  closeDialog();
  const heading = h("h2", { id: newId(), tabindex: -1, autofocus: true }, title);
  const dialog = h(
    "dialog",
    { class: "paper", "aria-labelledby": heading.id },
    h("div", "title", heading, iconButton("close", "Close", closeDialog)),
    h("div", { class: "contents", tabindex: 0, role: "group", "aria-labelledby": heading.id }, contents),
  );
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("mousedown", ({ target }) => target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  current = { dialog, update };
  return dialog;
}

export function closeDialog() {
  current?.dialog.close();
  current?.dialog.remove();
}

export function updateDialog() {
  if (current?.dialog.open) current.update?.();
}

/**
 * Gives a command from a dialog, which closes. A refusal keeps it open, with what was typed.
 * @param {Client} client
 * @param {string} line
 */
export async function sendAndClose(client, line) {
  const dialog = current?.dialog;
  const { error } = await client.send(line);
  if (!error) dialog?.close();
  if (!error || error.code === "repeated" || !dialog?.open) return;
  client.refuse("");
  dialog.querySelector(".refused")?.remove();
  dialog.append(h("div", { class: "refused", role: "alert" }, h("p", "", prose(error.message))));
}

/**
 * @param {string} text
 * @returns {Promise<boolean>}
 */
export function confirmDialog(text) {
  return new Promise((resolve) => {
    const answer = (/** @type {string} */ value) => () => dialog.close(value);
    const dialog = openDialog("Are you sure?", [
      h("p", "", text),
      h("div", "actions", button("button", answer(""), "No"), button("button primary", answer("yes"), "Yes")),
    ]);
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} run
 * @param {string | null} [help]
 */
export function menuItem(name, label, run, help) {
  return button(
    "item",
    run,
    icon(name),
    h("span", "wording", h("b", "", label), help && [" ", h("small", "", prose(help))]),
  );
}
