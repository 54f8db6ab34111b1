// The box for those who would rather type, with undo beside it and refusals above it.

/** @import { Client } from "./client.js" */
import { button, byId, fill, h, submitButton } from "./dom.js";
import { icon, iconButton } from "./icons.js";
import { prose } from "./words.js";

const MOST_COMPLETIONS = 8;
const COMPLETION_DELAY = 120;

/** @param {Client} client */
function startSteps(client) {
  const undo = iconButton("undo", "Undo", () => client.send("/undo"));
  const redo = iconButton("redo", "Redo", () => client.send("/redo"));
  const show = () => {
    undo.ariaDisabled = String(client.table.undo === null);
    undo.title = client.table.undo && !client.isGuarded ? `Undo “${client.table.undo}”` : "Undo";
    redo.hidden = !client.table.redo;
  };
  fill(byId("steps"), [undo, redo]);
  client.on("change", show);
  show();
}

/**
 * @param {Client} client
 * @param {HTMLInputElement} box
 */
function startCompletions(client, box) {
  const list = byId("completions");
  let timer = 0;
  /** @param {string} word */
  function accept(word) {
    box.value = `${box.value.replace(/[^\s/]*$/, () => word.replace(/^\//, ""))} `;
    box.focus();
    refresh();
  }
  async function show() {
    const line = box.value;
    const { completions = [] } = line.trim() ? await client.get("completions", { line }) : {};
    if (box.value !== line) return;
    const words = completions.filter((word) => !line.endsWith(word)).slice(0, MOST_COMPLETIONS);
    fill(
      list,
      words.map((word) =>
        button(
          { class: "chip", onpointerdown: (/** @type {Event} */ down) => down.preventDefault() },
          () => accept(word),
          word,
        ),
      ),
    );
  }
  function refresh() {
    clearTimeout(timer);
    if (box.value === "") fill(list, []);
    else timer = setTimeout(show, COMPLETION_DELAY);
  }
  box.addEventListener("input", refresh);
  // Tab must leave the box, so the right arrow takes the first suggestion.
  box.addEventListener("keydown", ({ key }) => {
    if (key === "ArrowRight" && box.selectionStart === box.value.length) list.querySelector("button")?.click();
  });
  return refresh;
}

/** @param {Client} client */
export function startCommandBox(client) {
  const [form, box] = [byId("line"), /** @type {HTMLInputElement} */ (byId("command"))];
  const refreshCompletions = startCompletions(client, box);
  /** @type {string[]} */
  const history = [];
  let recalled = 0;
  /** The question that was open when the line was begun, so that a slow answer cannot land on the next one. */
  let serial = client.table.serial;
  /** Counts this box's own replies. One that comes while a line is being typed is no surprise to the typist. */
  let [replies, repliesWhenBegun] = [0, 0];
  let sending = Promise.resolve();

  function begin() {
    [serial, repliesWhenBegun] = [client.table.serial, replies];
  }

  /** @param {string} line */
  function submit(line) {
    const [meant, before] = [serial, repliesWhenBegun];
    sending = sending.then(async () => {
      const reply = await client.send(line, line.startsWith("/") || replies !== before ? {} : { serial: meant });
      replies += 1;
      if (reply.ok || box.value !== "" || client.isGuarded) return;
      box.value = line;
      box.select();
      begin();
    });
  }

  box.addEventListener(
    "beforeinput",
    () => box.selectionEnd === box.value.length && box.selectionStart === 0 && begin(),
  );
  box.addEventListener("keydown", (key) => {
    if (key.key !== "ArrowUp" && key.key !== "ArrowDown") return;
    key.preventDefault();
    recalled = Math.max(0, Math.min(history.length, recalled + (key.key === "ArrowUp" ? -1 : 1)));
    box.value = history[recalled] ?? "";
    begin();
  });
  function take() {
    const line = box.value.trim();
    if (line === "") return;
    if (line !== history.at(-1) && !client.isGuarded) history.push(line);
    recalled = history.length;
    box.value = "";
    refreshCompletions();
    submit(line);
  }
  form.append(submitButton({ class: "round", "aria-label": "Send" }, take, icon("send")));

  startSteps(client);
  client.on("change", () => {
    box.placeholder = client.question && client.table.may_answer ? "Or type your answer" : "Or type a command";
  });
  client.on("refusal", (message) =>
    fill(byId("refusal"), [
      message &&
        h(
          "div",
          "refused",
          h("p", "", prose(message)),
          iconButton("close", "Dismiss", () => client.refuse("")),
        ),
    ]),
  );
}
