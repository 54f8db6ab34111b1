// The GM's screen: overrides, the mods, and the game's options.

/** @import { Client } from "./client.js" */
/** @import { Offer } from "./types.js" */
import { menuItem, openDialog, sendAndClose } from "./dialog.js";
import { h } from "./dom.js";
import { NEXT, openForm } from "./engine-forms.js";
import { offerName } from "./offer-form.js";
import { openPeople } from "./people.js";
import { openReply } from "./reading.js";
import { title } from "./words.js";

/** @param {Client} client */
function openOptions(client) {
  openDialog(
    "Options",
    (client.about?.options ?? []).map(({ id, help, value }) => {
      const isSwitch = value === "on" || value === "off";
      const choices = isSwitch ? ["on", "off"].map((one) => ({ id: one, text: one })) : [];
      const arg = {
        id,
        text: `It is ${value}. Set it to:`,
        options: choices,
        count: 1,
        optional: false,
        free_text: !isSwitch,
      };
      const offer = {
        id,
        name: `Set ${title(id).toLowerCase()}`,
        help,
        is_move: false,
        open: true,
        why: null,
        args: [arg],
      };
      return menuItem("next", `${title(id)}: ${value}`, () => openForm(client, offer, "/gm set "), help);
    }),
  );
}

/** @param {Client} client */
export function openGm(client) {
  const give = (/** @type {string} */ line) => () => sendAndClose(client, line);
  /** @param {Offer} offer */
  function override(offer) {
    const run = offer.open && offer.args.length > 0 ? () => openForm(client, offer, "/gm ") : give(`/gm ${offer.id}`);
    const item = menuItem(offer.open ? "next" : "lock", offerName(offer), run, offer.open ? offer.help : offer.why);
    item.ariaDisabled = String(!offer.open);
    return item;
  }
  const isServed = !client.transport.isShared;
  openDialog("The GM’s screen", [
    h("h3", "eyebrow", "The table"),
    h(
      "div",
      "menu",
      isServed &&
        menuItem(
          "people",
          "Seats and invitation",
          () => openPeople(client),
          "Show the QR code, or hand a seat to another device.",
        ),
      isServed &&
        client.may("reload") &&
        menuItem("reload", "Reload mods", give("/reload"), "Pick up your edits, and keep the game."),
      client.may("mods") &&
        menuItem("list", "Mods", () => openReply(client, "Mods", "/mods"), "What each has changed."),
      Boolean(client.about?.options.length) &&
        menuItem("menu", "Options", () => openOptions(client), "The game’s settings."),
      client.may("auto") && menuItem("play", "Let a bot play", give("/auto"), "One command, for whoever is up."),
    ),
    h("h3", "eyebrow", "Overrides"),
    h(
      "div",
      "menu",
      menuItem("die", "Reroll", give("/gm reroll"), "Run the last command again, with fresh chance."),
      client.may("next") &&
        menuItem("next", NEXT.name, () => openForm(client, NEXT), "Queue dice, tiles or a table’s row."),
      client.panel?.gm.map(override),
    ),
  ]);
}
