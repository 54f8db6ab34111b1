// Who is here, how to invite more, and how a seat moves to another device.

/** @import { Client } from "./client.js" */
/** @import { Device, Person, Table } from "./types.js" */
import { avatar, gmAvatar } from "./avatar.js";
import { openDialog, sendAndClose } from "./dialog.js";
import { button, h, redrawn } from "./dom.js";
import { listOf, prose } from "./words.js";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/** @param {{url: string, path: string}} invite */
export function invitation({ url, path }) {
  // The printed link is right on this machine. Behind a proxy, only the address that the GM came by is.
  const link = LOOPBACK.includes(location.hostname) ? url : new URL(path, location.href).href;
  const lead = LOOPBACK.includes(new URL(link).hostname)
    ? "The players’ link. It works only on this computer: serve with `--lan` for phones."
    : "Friends scan this, or open:";
  const code = h("img", {
    src: `qr.svg?text=${encodeURIComponent(link)}`,
    alt: "The players’ link as a QR code",
    width: 148,
    height: 148,
  });
  const copy = button(
    "button small",
    async () => {
      await navigator.clipboard.writeText(link);
      copy.textContent = "Copied";
    },
    "Copy the link",
  );
  return h(
    "div",
    "invitation",
    code,
    h("div", "", h("p", "", prose(lead)), h("p", "address", link), isSecureContext && copy),
  );
}

/**
 * Lets somebody on a new device ask the GM for their old seat.
 * @param {Client} client
 */
export function seatClaims(client) {
  const read = () => {
    const { people, seats, claimed, device, gm } = client.table;
    return { names: gm ? [] : people.map(({ name }) => name).filter((name) => !seats.includes(name)), claimed, device };
  };
  return redrawn(h("div", "claims"), read, ({ names, claimed, device }) => {
    if (claimed) {
      return [
        h("p", { role: "status" }, `You have asked the GM for ${claimed}’s seat. This is device ${device}.`),
        button("button small", () => client.send("/claim"), "Never mind"),
      ];
    }
    return names.length === 0
      ? []
      : [
          h("p", "soft", "Played on another device? Ask the GM for your seat:"),
          h(
            "div",
            "row",
            names.map((name) => button("chip", () => client.send(`/claim ${name}`), avatar(name), `I am ${name}`)),
          ),
        ];
  });
}

/**
 * @param {Person} person
 * @param {Table} table
 */
export function whereabouts({ name, held, here }, { seats }) {
  if (seats.includes(name)) return "you";
  return held ? (here ? "here" : "away") : "played by the GM";
}

/** @param {Device} device */
function describe({ number, seats, claimed }) {
  return `Device ${number} (${claimed ? `asks for ${claimed}` : listOf(seats) || "no seat"})`;
}

/**
 * @param {Client} client
 * @param {string} name
 */
function openHandOver(client, name) {
  const others = () => (client.table.devices ?? []).filter((device) => device.here && !device.seats.includes(name));
  const list = redrawn(h("div", "choices"), others, (devices) =>
    devices.length === 0
      ? [h("p", "soft", "No other device is here. Have them open the players’ link first.")]
      : devices.map((device) =>
          button("choice", () => sendAndClose(client, `/hand ${name} ${device.number}`), describe(device)),
        ),
  );
  const help = h(
    "p",
    "soft",
    `The device that you pick plays ${name} and sees ${name}’s secrets. Each shows its number under “Who is here”.`,
  );
  openDialog(`Hand over ${name}`, [help, list.element], list.update);
}

/** @param {Client} client */
export function openPeople(client) {
  const { isShared } = client.transport;
  const read = () => {
    const { table } = client;
    return {
      people: table.people.map((one) => ({ name: one.name, where: whereabouts(one, table) })),
      gm: table.gm ? "you" : table.gm_here ? "here" : "away",
    };
  };
  /**
   * @param {HTMLElement} counter
   * @param {string} name
   * @param {string} where
   * @param {HTMLElement | false} action
   */
  const row = (counter, name, where, action) =>
    h(
      "li",
      { "data-where": where },
      counter,
      h("span", "wording", h("b", "", name), !isShared && [" ", h("small", "", where)]),
      action,
    );
  const list = redrawn(h("ul", "people"), read, ({ people, gm }) => [
    ...people.map(({ name, where }) =>
      row(
        avatar(name),
        name,
        where,
        client.table.gm &&
          !isShared &&
          button(
            { class: "button small", "aria-label": `Hand over ${name}` },
            () => openHandOver(client, name),
            "Hand over",
          ),
      ),
    ),
    !isShared && row(gmAvatar(), "The GM", gm, false),
  ]);
  const claims = seatClaims(client);
  const device = !client.table.gm && h("p", "soft", `This is device ${client.table.device}.`);
  openDialog("Who is here", [list.element, client.invite && invitation(client.invite), claims.element, device], () => {
    list.update();
    claims.update();
  });
}
