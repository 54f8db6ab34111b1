// Things to look up, which change nothing: the rules, help, the bag, a hint, the credits.

/** @import { Client } from "./client.js" */
/** @import { Reply, Table } from "./types.js" */
import { closeDialog, menuItem, openDialog, sendAndClose } from "./dialog.js";
import { button, fill, h, submitButton } from "./dom.js";
import { audienceOf, drawEvents } from "./events.js";
import { field } from "./fields.js";
import { bar } from "./gauges.js";
import { readHint } from "./odds.js";
import { prose, title } from "./words.js";

/**
 * @param {Client} client
 * @param {Reply} reply
 */
function drawReply(client, { events, error }) {
  if (error) return [h("p", "warning", prose(error.message))];
  return drawEvents(events.filter((event) => !client.isPassedAround || audienceOf(event).length === 0));
}

/**
 * A part of a dialog that shows the reply to the last line that it was given.
 * @param {Client} client
 * @param {(reply: Reply, table: Table) => HTMLElement[]} [draw] `table` is how things stood when it was asked.
 */
function reader(client, draw = (reply) => drawReply(client, reply)) {
  const element = h("div", { class: "reading", "aria-live": "polite" });
  return {
    element,
    /** @param {string} line */
    async read(line) {
      fill(element, [h("p", "aside", "One moment…")]);
      const { table } = client;
      fill(element, draw(await client.ask(line, { step: undefined }), table));
    },
  };
}

/**
 * @param {Client} client
 * @param {string} heading
 * @param {string} line
 */
export function openReply(client, heading, line) {
  const page = reader(client);
  openDialog(heading, [page.element]);
  page.read(line);
}

/** @param {Client} client */
export function openRules(client) {
  const page = reader(client);
  const topics = [{ id: "", title: "In short" }, ...(client.panel?.topics ?? [])];
  const chips = topics.map((topic, at) => button("chip", () => show(at), topic.title));
  /** @param {number} chosen */
  function show(chosen) {
    chips.forEach((chip, at) => (chip.ariaPressed = String(at === chosen)));
    page.read(`/rules ${topics[chosen]?.id}`);
  }
  openDialog("Rules", [
    chips.length > 1 && h("div", { class: "topics", role: "group", "aria-label": "Topics" }, chips),
    page.element,
  ]);
  show(0);
}

/** @param {Client} client */
export function openHint(client) {
  /**
   * @param {Reply} reply
   * @param {Table} table
   */
  function draw(reply, { serial, step }) {
    const hint = reply.events.find((event) => event.type === "hint");
    if (!hint?.choices.length) return drawReply(client, reply);
    const { caption, choices } = readHint(hint);
    const play = (/** @type {string} */ command) => () => {
      closeDialog();
      client.send(command, { serial, step });
    };
    return [
      h("p", "aside", caption),
      h(
        "div",
        "choices",
        choices.map(({ command, figure, chance }) =>
          button(
            "choice ranked",
            play(command),
            h("b", "", command),
            chance !== null && bar(chance, "good"),
            h("span", "", figure),
          ),
        ),
      ),
      ...drawReply(client, { ...reply, events: reply.events.filter((event) => event !== hint) }),
    ];
  }
  const page = reader(client, draw);
  const goal = field(
    {
      id: "goal",
      text: "Aim for an ending or a metric",
      kind: "word",
      options: [],
      count: 1,
      optional: true,
      free_text: true,
    },
    true,
  );
  const submit = () => page.read(`/hint ${goal.value()}`);
  openDialog("Hint", [
    page.element,
    h("form", "form", goal.element, h("div", "actions", submitButton("button", submit, "Weigh it"))),
  ]);
  page.read("/hint");
}

/** @param {Client} client */
export function openTables(client) {
  const page = reader(client, (reply) => {
    /** @type {string[][] | undefined} */
    const rows = reply.events.find((event) => event.type === "columns")?.rows;
    return (
      rows?.map(([name = "", size]) =>
        menuItem("list", title(name), () => sendAndClose(client, `/table ${name}`), size),
      ) ?? drawReply(client, reply)
    );
  });
  openDialog("Roll on a table", [page.element]);
  page.read("/table");
}

/** @param {Client} client */
export function openAbout(client) {
  const { about, transport } = client;
  const credits = reader(client);
  openDialog(about?.name ?? "About", [
    about?.help && h("p", "text", prose(about.help)),
    credits.element,
    h("p", "soft", "Played with sporran, a rules engine for small tabletop games."),
    transport.licences && h("details", "", h("summary", "", "Licences"), h("pre", "", transport.licences)),
  ]);
  credits.read("/credits");
}
