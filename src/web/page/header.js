// The top of the table: the game's name, who is here, the menus, and news of the connection.

/** @import { Client } from "./client.js" */
/** @import { Entry } from "./types.js" */
import { avatar, dealColours } from "./avatar.js";
import { button, byId, fill, h, redrawn } from "./dom.js";
import { openGm } from "./gm.js";
import { icon, iconButton } from "./icons.js";
import { openMenu } from "./menu.js";
import { openPeople, whereabouts } from "./people.js";
import { openRules } from "./reading.js";

const MOST_COUNTERS = 4;

/** @param {Client} client */
function company(client) {
  const element = button("company", () => openPeople(client));
  const read = () =>
    client.table.people.map((person) => ({ name: person.name, where: whereabouts(person, client.table) }));
  return redrawn(element, read, (people) => {
    dealColours(people.map(({ name }) => name));
    const shown = people.slice(0, people.length > MOST_COUNTERS ? MOST_COUNTERS - 1 : MOST_COUNTERS);
    return [
      h("span", "unseen", "Who is here: "),
      people.length === 0 && icon("people"),
      ...shown.map(({ name, where }) =>
        h("span", { class: "person", "data-where": where }, avatar(name), h("span", "name", `${name} `)),
      ),
      people.length > shown.length && h("span", "others", `+${people.length - shown.length}`),
    ];
  });
}

/** @param {Client} client */
function connection(client) {
  const read = () => ({ status: client.status, why: client.whyOffline, wasOpen: Boolean(client.about) });
  return redrawn(h("div"), read, ({ status, why, wasOpen }) => {
    const retrying = wasOpen ? "Reconnecting… Your seat is kept." : why && "Trying again…";
    const text = status === "closed" ? why || "The table has closed." : `${why} ${retrying}`.trim();
    return [status !== "open" && text && h("p", "banner offline", text)];
  });
}

/** @param {Client} client */
function claims(client) {
  const read = () => (client.table.devices ?? []).filter((device) => device.claimed && device.here);
  return redrawn(h("div"), read, (devices) =>
    devices.map(({ number, claimed }) =>
      h(
        "div",
        "banner",
        h("p", "", `Device ${number} asks for ${claimed}’s seat.`),
        button("button small", () => client.send(`/hand ${claimed} ${number}`), "Hand it over"),
      ),
    ),
  );
}

/** @param {Client} client */
export function startHeader(client) {
  let hasBag = false;
  /** @param {Entry} entry */
  const lookForBag = ({ events }) => (hasBag ||= events.some((event) => event.type === "draw"));
  client.on("entry", lookForBag);
  client.on("story", ({ entries }) => entries.forEach(lookForBag));

  const people = company(client);
  const banners = [connection(client), claims(client)];
  const gm = button({ class: "button small", hidden: true }, () => openGm(client), icon("crown"), "GM");
  const rules = button("button small roomy", () => openRules(client), icon("book"), "Rules");
  fill(byId("tools"), [people.element, rules, gm, iconButton("menu", "Menu", () => openMenu(client, hasBag))]);
  fill(
    byId("banners"),
    banners.map(({ element }) => element),
  );

  client.on("notice", (text) => {
    /** @type {HTMLElement} */
    const banner = h(
      "div",
      "banner",
      h("p", "", text),
      iconButton("close", "Dismiss", () => banner.remove()),
    );
    byId("banners").append(banner);
  });
  client.on("change", () => {
    const { about, table, question, status, transport } = client;
    const name = about?.name ?? "sporran";
    const isAsked = question?.who?.some((one) => table.seats.includes(one));
    byId("title").textContent = name;
    document.title = isAsked ? `Your answer · ${name}` : name;
    document.body.dataset.status = status;
    gm.hidden = !table.gm;
    people.element.hidden = Boolean(transport.isShared) && table.people.length === 0;
    for (const part of [people, ...banners]) part.update();
  });
}
