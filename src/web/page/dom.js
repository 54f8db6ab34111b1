// Building elements. A string is only ever added as text, so nothing that a player or a mod says becomes markup.

/** @import { View } from "./types.js" */
/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {string | Attributes} attributes A string is the class. A function under `onclick` listens for `click`.
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value || value === 0) element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, children);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Attributes} [attributes]
 * @param {(Child | Child[])[]} children
 */
export function h(tag, attributes = "", ...children) {
  return build(document.createElement(tag), attributes, children.flat());
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {string | Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children.flat());
}

/**
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {Child[]} children
 */
export function fill(parent, children) {
  parent.replaceChildren();
  for (const child of children) if (child) parent.append(child);
  return parent;
}

/**
 * @param {string | Attributes} attributes
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Child[]} children
 */
export function button(attributes, onclick, ...children) {
  const given = typeof attributes === "string" ? { class: attributes } : attributes;
  return h("button", { type: "button", onclick, ...given }, children);
}

/**
 * The button that a form ends with, which Enter in any of its fields presses too. It does the form's work itself,
 * since a sandboxed frame never fires `submit`.
 * @param {string | Attributes} attributes
 * @param {() => unknown} run
 * @param {Child[]} children
 */
export function submitButton(attributes, run, ...children) {
  /** @type {HTMLButtonElement} */
  const made = button(
    attributes,
    (click) => {
      click.preventDefault();
      if (made.form?.reportValidity()) run();
    },
    ...children,
  );
  made.type = "submit";
  return made;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

let lastId = 0;

export function newId() {
  return `part-${++lastId}`;
}

/**
 * A drawing for the eye, with words in its place for a screen reader.
 * @param {string} className
 * @param {string} words
 * @param {(Child | Child[])[]} drawing
 */
export function figure(className, words, ...drawing) {
  return h("div", "figure", h("p", "unseen", words), h("div", { class: className, "aria-hidden": "true" }, ...drawing));
}

/**
 * A part that is drawn again only when what it shows has changed.
 * @template Shown
 * @param {HTMLElement} element
 * @param {() => Shown} read
 * @param {(shown: Shown) => Child[]} draw
 * @returns {Required<View>}
 */
export function redrawn(element, read, draw) {
  let last = "";
  const update = () => {
    const shown = read();
    const key = JSON.stringify([shown]);
    if (key === last) return;
    last = key;
    const buttons = () => [...element.querySelectorAll("button")];
    const focused = buttons().findIndex((one) => one === document.activeElement);
    fill(element, draw(shown));
    buttons()[focused]?.focus();
  };
  update();
  return { element, update };
}

/**
 * Puts these children in a parent without disturbing those already there, so that a finger that is on its way
 * down, or the focus, stays on its button.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function arrange(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, at) => {
    if (parent.children[at] !== child) parent.insertBefore(child, parent.children[at] ?? null);
  });
}

/**
 * Tells a screen reader.
 * @param {string} text
 */
export function announce(text) {
  fill(byId("spoken"), [h("p", "", text)]);
}
