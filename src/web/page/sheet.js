// The sheet, and the line that says how things stand.

/** @import { Client } from "./client.js" */
/** @import { Secrets } from "./secrets.js" */
/** @import { Entry, GameEvent } from "./types.js" */
import { button, byId, fill, h, redrawn } from "./dom.js";
import { drawEvents } from "./events.js";
import { icon } from "./icons.js";
import { invitation } from "./people.js";
import { title } from "./words.js";

/**
 * Sets off the label of a line such as "days_left: 3".
 * @param {HTMLElement} line
 */
function labelled(line) {
  const words = line.matches(".text") && line.querySelector("span")?.firstChild;
  const [lead, indent = "", label = ""] = /^(\s*)([^:.,]{1,24}):(?= |$)/.exec((words && words.nodeValue) || "") ?? [];
  if (words && lead)
    words.replaceWith(indent, h("b", "", `${title(label)}:`), words.nodeValue?.slice(lead.length) ?? "");
  return line;
}

/**
 * Each heading begins a card.
 * @param {GameEvent[]} events
 */
function cards(events) {
  /** @type {GameEvent[][]} */
  const groups = [];
  for (const event of events) {
    if (event.type === "heading" || groups.length === 0) groups.push([]);
    groups.at(-1)?.push(event);
  }
  return groups.map((group) => h("div", "paper leaf", drawEvents(group).map(labelled)));
}

/** On a narrow screen the story and the sheet take turns. */
function startPanes() {
  const table = byId("table");
  const tabs = ["Story", "Sheet"].map((name) => button("tab", () => show(name), name));
  /** @param {string} name */
  function show(name) {
    table.dataset.pane = name.toLowerCase();
    for (const tab of tabs) tab.ariaPressed = String(tab.textContent === name);
  }
  fill(byId("panes"), tabs);
  show("Story");
  return show;
}

/**
 * @param {Client} client
 * @param {Secrets} secrets
 */
export function startSheet(client, secrets) {
  const showPane = startPanes();

  /** @param {string} name */
  async function showPrivately(name) {
    const { panel } = await client.get("panel", client.as(name));
    if (panel) secrets.show(name, panel.sheet);
  }

  /** @param {string[]} names */
  const sealed = (names) =>
    h(
      "div",
      "paper leaf",
      h("h2", "heading", "Sheets are private"),
      h("p", "aside", "A secret is in play, so each of you looks alone."),
      h(
        "div",
        "row",
        names.map((name) => button("button small", () => showPrivately(name), icon("lock"), `${name}’s sheet`)),
      ),
    );

  // The GM's invitation stays in sight while friends arrive, until the first move.
  let hasBegun = false;
  /** @param {Entry} entry */
  const lookForMove = ({ events }) => (hasBegun ||= events.some((event) => event.type === "outcome" || event.to));
  client.on("entry", lookForMove);
  client.on("story", ({ entries }) => entries.forEach(lookForMove));
  const invite = redrawn(
    h("div"),
    () => !hasBegun && client.table.people.length > 0 && client.invite,
    (link) => [link && h("div", "paper leaf", invitation(link))],
  );

  const sheet = redrawn(
    h("div"),
    () => (client.isGuarded ? { names: client.playable } : { events: client.panel?.sheet ?? [] }),
    ({ names, events = [] }) => {
      if (names) return [sealed(names)];
      return events.length > 0
        ? cards(events)
        : [h("div", "paper leaf", h("p", "aside", "There is nothing on the sheet yet."))];
    },
  );
  const status = redrawn(
    byId("status"),
    () => (client.isGuarded ? [] : (client.panel?.status ?? [])),
    (texts) => texts.map((text) => h("li", "", text)),
  );
  fill(byId("sheet"), [invite.element, sheet.element]);
  client.on("change", () => {
    for (const part of [invite, sheet, status]) part.update();
  });
  client.on("aside", () => showPane("Story"));
  client.on("entry", ({ by }) => by === (client.table.gm ? "GM" : client.table.seat) && showPane("Story"));
}
