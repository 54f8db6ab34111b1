// A button for everything that can be done now, and the reason for everything that cannot.

/** @import { Client } from "./client.js" */
/** @import { Offer, View } from "./types.js" */
import { avatar } from "./avatar.js";
import { arrange, button, h, newId, redrawn } from "./dom.js";
import { icon, iconButton } from "./icons.js";
import { hasOutcomes, oddsChart, oddsInWords, oddsStrip } from "./odds.js";
import { offerForm, offerName } from "./offer-form.js";
import { prose } from "./words.js";

/** @param {Offer} offer */
function whyClosed(offer) {
  return offer.why ?? "Not now.";
}

/**
 * @param {Client} client
 * @param {string} id
 */
export function findOffer(client, id) {
  return client.panel?.offers.find((offer) => offer.id === id);
}

/**
 * One tap plays a move that needs nothing more. The button at its side opens the rest.
 * @param {Client} client
 * @param {Offer} first
 * @param {(id: string) => void} openForm
 * @returns {Required<View>}
 */
function moveCard(client, first, openForm) {
  const now = () => findOffer(client, first.id) ?? first;
  const detail = h("div", { class: "detail", id: newId() });
  const play = button({ class: "play", "aria-describedby": detail.id }, () => {
    const offer = now();
    if (!offer.open) client.refuse(whyClosed(offer));
    else if (offer.args.some((arg) => !arg.optional)) openForm(offer.id);
    else client.send(offer.id);
  });
  const more = iconButton("more", `More about ${offerName(first)}`, () => openForm(first.id));
  const element = h("div", "move", play, detail, more);
  const details = redrawn(
    detail,
    () => ({ offer: now(), chances: client.chances.get(first.id) }),
    ({ offer, chances }) => {
      if (!offer.open) return [h("span", "why", prose(whyClosed(offer)))];
      const help = offer.help && h("span", hasOutcomes(chances) ? "help spare" : "help", prose(offer.help));
      return hasOutcomes(chances) ? [help, oddsStrip(chances), h("span", "unseen", oddsInWords(chances))] : [help];
    },
  );
  return {
    element,
    update() {
      const offer = now();
      play.textContent = offerName(offer);
      element.className = `move ${offer.open ? "paper" : "closed"}${client.areChancesOld ? " old" : ""}`;
      play.ariaDisabled = String(!offer.open);
      details.update();
      more.hidden = !offer.open || (!detail.hasChildNodes() && !offer.args.some((arg) => arg.optional));
    },
  };
}

/**
 * @param {Client} client
 * @param {Offer} first
 * @param {(id: string) => void} openForm
 * @returns {Required<View>}
 */
function commandChip(client, first, openForm) {
  const now = () => findOffer(client, first.id) ?? first;
  const element = button("chip", () => (now().args.length > 0 ? openForm(first.id) : client.send(first.id)));
  return {
    element,
    update() {
      const offer = now();
      element.textContent = offerName(offer);
      element.title = offer.help?.replaceAll("`", "") ?? "";
      element.classList.toggle("asks", offer.args.length > 0);
    },
  };
}

/**
 * For a device that holds several seats, and for the GM.
 * @param {Client} client
 */
function actorPicker(client) {
  return redrawn(
    h("div", { class: "actors", role: "group", "aria-label": "Play as" }),
    () => ({ names: client.playable.length > 1 && !client.ending ? client.playable : [], actor: client.actor }),
    ({ names, actor }) =>
      names.map((name) =>
        button(
          { class: "chip", "aria-pressed": String(name === actor) },
          () => client.playAs(name),
          avatar(name),
          name,
        ),
      ),
  );
}

/**
 * @param {Client} client
 * @param {(id: string) => void} openForm
 * @returns {Required<View>}
 */
export function offersView(client, openForm) {
  /** @type {Map<string, Required<View>>} */
  const made = new Map();
  /** @param {Offer} offer */
  function buttonFor(offer) {
    const key = `${offer.is_move} ${offer.id}`;
    const view = made.get(key) ?? (offer.is_move ? moveCard : commandChip)(client, offer, openForm);
    made.set(key, view);
    view.update();
    return view.element;
  }

  const all = () => client.panel?.offers ?? [];
  // Closed moves keep their places among open ones, so that nothing shifts under a thumb.
  const shownMoves = () =>
    all().some((offer) => offer.is_move && offer.open) ? all().filter((offer) => offer.is_move) : [];
  const closed = () => (client.ending ? [] : all().filter((offer) => !offer.open && !shownMoves().includes(offer)));

  const [moves, commands, actors] = [h("div", "moves"), h("div", "commands"), actorPicker(client)];
  const reasons = redrawn(h("dl", "columns"), closed, (offers) =>
    offers.flatMap((offer) => [h("dt", "", offerName(offer)), h("dd", "", prose(whyClosed(offer)))]),
  );
  const summary = h("summary");
  const notNow = h("details", "not-now", summary, reasons.element);
  return {
    element: h(
      "div",
      "offers",
      h("h2", { class: "unseen", tabindex: -1 }, "What you can do"),
      actors.element,
      moves,
      commands,
      notNow,
    ),
    update() {
      actors.update();
      reasons.update();
      arrange(moves, shownMoves().map(buttonFor));
      arrange(
        commands,
        all()
          .filter((offer) => offer.open && !offer.is_move)
          .map(buttonFor),
      );
      summary.textContent = `Not now: ${closed().map(offerName).join(", ")}`;
      notNow.hidden = closed().length === 0;
    },
  };
}

/**
 * One command in full: its help, its chances and its arguments.
 * @param {Client} client
 * @param {Offer} offer
 * @param {() => void} close
 * @returns {View}
 */
export function offerView(client, offer, close) {
  const chart = redrawn(
    h("div"),
    () => client.chances.get(offer.id),
    (chances) => [hasOutcomes(chances) && oddsChart(chances, "Chances")],
  );
  /** @param {string} line */
  async function give(line) {
    if ((await client.send(line)).ok) close();
  }
  const element = h(
    "div",
    { class: "offer", onkeydown: (/** @type {KeyboardEvent} */ key) => key.key === "Escape" && close() },
    h("h2", { class: "prompt", tabindex: -1 }, offerName(offer)),
    offer.help && h("p", "soft", prose(offer.help)),
    chart.element,
    offerForm(offer, give, button("button", close, icon("back"), "Back")),
  );
  return { element, update: chart.update };
}
