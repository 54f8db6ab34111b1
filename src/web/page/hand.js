// The player's side of the table, which shows one thing at a time: a way in, a question, a form or the buttons.

/** @import { Client } from "./client.js" */
/** @import { Secrets } from "./secrets.js" */
/** @import { View } from "./types.js" */
import { announce, button, byId, fill, h, redrawn } from "./dom.js";
import { downloadJournal } from "./files.js";
import { icon } from "./icons.js";
import { findOffer, offerView, offersView } from "./offers.js";
import { passView, privateView } from "./passing.js";
import { questionView, waitingView } from "./question.js";
import { openingOffer, watchingView, welcomeView } from "./welcome.js";
import { title } from "./words.js";

/** The second half of a double tap must not land on whatever has taken the button's place. */
const SETTLING_TIME = 350;

/**
 * @param {Client} client
 * @param {Required<View>} offers
 * @returns {View}
 */
function endingView(client, offers) {
  const actions = redrawn(
    h("div", "row"),
    () => client.may("again"),
    (mayPlayAgain) => [
      button("button", () => downloadJournal(client), icon("download"), "Journal"),
      mayPlayAgain && button("button primary", () => client.send("/again"), "Play again"),
    ],
  );
  const name = h("h2", { class: "prompt large", tabindex: -1 }, title(client.ending ?? ""));
  return {
    element: h(
      "div",
      "",
      h("div", "plaque", h("p", "eyebrow", "The game is over"), name, actions.element),
      offers.element,
    ),
    update() {
      actions.update();
      offers.update();
    },
  };
}

/**
 * Who on this device answers the open question. The GM answers unasked only for actors that no player holds.
 * @param {Client} client
 * @param {string} steppedInFor
 */
function roleAtQuestion({ table, question, actor }, steppedInFor) {
  const who = question?.who ?? [];
  if (who.length === 0) return { mayAnswer: table.may_answer };
  const own = table.gm
    ? who.filter((name) => !table.people.some((one) => one.name === name && one.held))
    : who.filter((name) => table.seats.includes(name));
  const name = who.includes(steppedInFor) ? steppedInFor : (own.find((one) => one === actor) ?? own[0]);
  return { mayAnswer: name !== undefined, name };
}

/**
 * @param {Client} client
 * @param {Secrets} secrets
 */
export function startHand(client, secrets) {
  const hand = byId("hand");
  let [formId, isWelcomeDismissed, shownKey, settling] = ["", false, "", 0];
  let steppedIn = { name: "", serial: client.table.serial };
  /** @type {View | undefined} */
  let shown;
  /**
   * The last form, which keeps what was typed while somebody else's question has its place.
   * @type {{key: string, view: View} | undefined}
   */
  let draft;

  /** @param {string} id */
  function openForm(id) {
    formId = id;
    draft = undefined;
    client.refuse("");
    update();
  }

  /** @param {boolean} isDismissed */
  const dismissWelcome = (isDismissed) => () => {
    isWelcomeDismissed = isDismissed;
    update();
  };

  /** @param {string} name */
  function answerFor(name) {
    steppedIn = { name, serial: client.table.serial };
    update();
  }

  /**
   * What to show, as a key that changes only when it must be made anew.
   * @returns {[unknown[], () => View]}
   */
  function choose() {
    const { table, question, panel, ending } = client;
    if (!panel) return [["opening"], () => ({ element: h("p", "soft", "Laying the table…") })];
    const holder = secrets.next;
    if (holder && secrets.holder)
      return [["private", holder, table.serial, table.step], () => privateView(client, secrets, holder)];
    if (holder) return [["pass", holder], () => passView(client, secrets, holder)];

    const opening = !isWelcomeDismissed && !(table.busy && (table.may_answer || table.seated)) && openingOffer(client);
    if (opening) return [["welcome", opening.args], () => welcomeView(client, opening, dismissWelcome(true))];
    if (question) {
      const role = roleAtQuestion(client, steppedIn.serial === table.serial ? steppedIn.name : "");
      const make = () => questionView(client, question, { ...role, answerFor: table.gm ? answerFor : undefined });
      return [["question", table.serial, question.text, role], make];
    }
    if (table.busy) return [["waiting"], () => waitingView(client)];

    const offer = findOffer(client, formId);
    if (offer?.open) return [["form", offer], () => offerView(client, offer, () => openForm(""))];
    formId = "";
    if (ending) return [["ending", ending], () => endingView(client, offersView(client, openForm))];
    if (!table.seated) return [["watching"], () => watchingView(client, dismissWelcome(false))];
    return [["offers"], () => offersView(client, openForm)];
  }

  function settle() {
    hand.classList.add("settling");
    clearTimeout(settling);
    settling = setTimeout(() => hand.classList.remove("settling"), SETTLING_TIME);
  }

  /** The focus goes to the heading and not to a button, so that a second Enter answers nothing. */
  function focus() {
    const box =
      matchMedia("(pointer: fine)").matches && hand.querySelector(".field:first-child :is([type=text], textarea)");
    /** @type {HTMLElement} */ (box || hand.querySelector("h2") || hand).focus({ preventScroll: true });
  }

  function update() {
    const [parts, make] = choose();
    const [kind, key] = [String(parts[0]), JSON.stringify(parts)];
    if (key !== shownKey) {
      const takesFocus = hand.contains(document.activeElement) || document.activeElement === document.body;
      const isFirst = shownKey === "" || hand.dataset.view === "opening";
      shown = draft?.key === key ? draft.view : make();
      shownKey = key;
      if (kind === "form" || kind === "welcome") draft = { key, view: shown };
      fill(hand, [shown.element]);
      hand.dataset.view = kind;
      hand.scrollTop = 0;
      if (kind !== "form" && kind !== "welcome") client.refuse("");
      if (!isFirst) settle();
      if (takesFocus && !isFirst) focus();
      else if (kind === "question" || kind === "pass") announce(hand.querySelector("h2")?.textContent ?? "");
    }
    shown?.update?.();
  }

  hand.addEventListener(
    "click",
    ({ target }) => target instanceof Element && target.closest(".play, .commands .chip") && settle(),
  );
  hand.addEventListener("keydown", (key) => {
    const { target, repeat } = key;
    const isEcho =
      repeat || (hand.classList.contains("settling") && target instanceof HTMLInputElement && target.value === "");
    if (key.key === "Enter" && isEcho && !(target instanceof HTMLTextAreaElement)) key.preventDefault();
  });
  byId("skip").addEventListener("click", focus);
  secrets.onChange = update;
  client.on("change", update);
  update();
}
