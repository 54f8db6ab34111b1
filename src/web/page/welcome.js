// The first thing that a newcomer sees: what the game is, and how to join it.

/** @import { Client } from "./client.js" */
/** @import { Offer, View } from "./types.js" */
import { button, h, redrawn } from "./dom.js";
import { offerForm, offerName } from "./offer-form.js";
import { invitation, seatClaims } from "./people.js";
import { prose } from "./words.js";

/**
 * The command that a newcomer needs first, if this device has yet to give it.
 * @param {Client} client
 */
export function openingOffer({ panel, about, table, ending }) {
  const open = panel?.offers.filter((offer) => offer.open) ?? [];
  const opening = open.find((offer) => offer.id === about?.opening);
  if (!table.seated) return opening ?? open[0];
  return !ending && table.people.length === 0 && !open.some((offer) => offer.is_move) ? opening : undefined;
}

/**
 * @param {Client} client
 * @param {Offer} offer
 * @param {() => void} dismiss
 * @returns {View}
 */
export function welcomeView(client, offer, dismiss) {
  const { about, table } = client;
  /** A line that waits for somebody else's question to close. */
  let held = "";
  const note = h("p", { class: "soft", role: "status" });

  /** @param {string} line */
  function give(line) {
    held = client.table.busy ? line : "";
    note.textContent = held && "The table is in the middle of a question. You will be in as soon as it is answered.";
    if (!held) client.send(line);
  }

  const others = redrawn(
    h("div", "row"),
    () => client.panel?.offers.filter((other) => other.open && other.id !== offer.id && other.args.length === 0) ?? [],
    (offers) =>
      offers.flatMap((other) => [
        button("chip", () => give(other.id), offerName(other)),
        other.help && h("p", "soft", prose(other.help)),
      ]),
  );
  const claims = seatClaims(client);
  const form = offerForm(offer, give, button("button", dismiss, table.seated ? "Not yet" : "Just watch"));
  const element = h(
    "div",
    "welcome",
    h(
      "h2",
      { class: "prompt large", tabindex: -1 },
      client.invite ? "Gather your table" : about?.has_actors ? "Pull up a chair" : "Begin here",
    ),
    about?.help && h("p", "soft", prose(about.help)),
    client.invite && [invitation(client.invite), h("p", "eyebrow", "To play as well")],
    form,
    note,
    others.element,
    claims.element,
  );
  return {
    element,
    update() {
      claims.update();
      others.update();
      if (held && !client.table.busy) give(held);
    },
  };
}

/**
 * For somebody with no seat, who has chosen to watch or has come too late to join.
 * @param {Client} client
 * @param {() => void} join
 * @returns {View}
 */
export function watchingView(client, join) {
  const claims = seatClaims(client);
  const way = redrawn(
    h("div", "row"),
    () => ({ canJoin: Boolean(openingOffer(client)), why: client.panel?.offers[0]?.why }),
    ({ canJoin, why }) => [canJoin ? button("button primary", join, "Take a seat") : why && h("p", "soft", prose(why))],
  );
  return {
    element: h(
      "div",
      "watching",
      h("h2", { class: "prompt", tabindex: -1 }, "You are watching"),
      way.element,
      claims.element,
    ),
    update() {
      way.update();
      claims.update();
    },
  };
}
