// One device among several people: it is passed on before a secret is shown, and cleared after.

/** @import { Client } from "./client.js" */
/** @import { Secrets } from "./secrets.js" */
/** @import { View } from "./types.js" */
import { avatar } from "./avatar.js";
import { button, h } from "./dom.js";
import { drawEvent, envelope } from "./events.js";
import { questionView } from "./question.js";
import { timerView } from "./timer.js";

/**
 * @param {Client} client
 * @param {Secrets} secrets
 * @param {string} name
 * @returns {View}
 */
export function passView(client, secrets, name) {
  const timer = timerView(client);
  const element = h(
    "div",
    "plaque",
    avatar(name),
    h("h2", { class: "prompt", tabindex: -1 }, `Pass the device to ${name}`),
    h("p", "soft", "Everybody else, look away."),
    timer.element,
    button("button primary", () => secrets.open(name), `I am ${name}`),
  );
  return { element, update: timer.update };
}

/**
 * @param {Client} client
 * @param {Secrets} secrets
 * @param {string} name
 * @returns {View}
 */
export function privateView(client, secrets, name) {
  const events = secrets.unread.get(name) ?? [];
  const { question } = client;
  const asked = question && secrets.asked.includes(name) && questionView(client, question, { mayAnswer: true, name });
  // What was read beside a question needs no second showing once that is answered.
  if (asked) secrets.unread.delete(name);
  const element = h(
    "div",
    "private",
    !asked && h("h2", { class: "prompt", tabindex: -1 }, `For ${name} alone`),
    events.length > 0 && h("div", "paper leaf", envelope(`Private: for ${name}`, events.map(drawEvent))),
    asked && asked.element,
    h(
      "div",
      "actions",
      button(asked ? "button small" : "button primary", () => secrets.close(name), "Hide this"),
    ),
  );
  return { element, update: asked ? asked.update : undefined };
}
