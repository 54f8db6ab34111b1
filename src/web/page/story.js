// The story: who did what, and what came of it.

/** @import { Client } from "./client.js" */
/** @import { Secrets } from "./secrets.js" */
/** @import { GameEvent, Question, SeenEntry } from "./types.js" */
import { avatar, dealColours, gmAvatar } from "./avatar.js";
import { byId, fill, h } from "./dom.js";
import { drawEvents } from "./events.js";
import { storyScroller } from "./scroller.js";

/** Older entries leave the page, so that a long evening stays quick. "Read earlier" brings them back. */
const MOST_ENTRIES = 250;
/** Laying out more would slow a phone that has just woken. */
const FIRST_ENTRIES = 60;
/** Anything longer is a piece of writing, and is set as the story is. */
const LONGEST_LINE = 140;

/**
 * A choice as its button read, where that is known, and not as its id or number.
 * @param {string} typed
 * @param {Question | null} [question]
 */
function inWords(typed, question) {
  if (!question || question.free_text) return typed;
  const { options, count } = question;
  const named = (count > 1 ? typed.split(" ") : [typed]).map(
    (word) => (options.find(({ id }) => id === word) ?? options[Number(word) - 1])?.text ?? word,
  );
  const answer = named.join("; ");
  return [`${question.text} ${answer}`, answer].find((line) => line.length <= LONGEST_LINE) ?? typed;
}

/**
 * @param {Client} client
 * @param {Secrets} secrets
 */
export function startStory(client, secrets) {
  const [story, earlier, scroller] = [byId("story"), byId("earlier"), storyScroller()];

  /** @param {GameEvent[]} events */
  const draw = (events) => drawEvents(events, (to, run) => secrets.seal(to, run));

  /** @param {SeenEntry} entry */
  function drawEntry({ number, by, typed, events, question }) {
    // An engine command's events tell all of it, and on a shared screen a line may be a secret answer.
    const line = typed && !typed.startsWith("/") && !client.isGuarded ? inWords(typed, question) : "";
    const isWriting = line.length > LONGEST_LINE || line.includes("\n");
    const isRetold = isWriting && events.some(({ type, text }) => type !== "words" && text.includes(line));
    const name = by === "GM" && client.transport.isShared ? null : by;
    const asked = question?.text ?? events.find(({ type }) => type === "words")?.asked;
    const writing = [...(asked ? [h("p", "aside", asked)] : []), h("p", "text written", line)];
    const told = [...(isWriting && !isRetold ? writing : []), ...draw(events)];
    const said = [
      ...(name && (line || told.length > 0) ? [name === "GM" ? gmAvatar() : avatar(name), h("b", "", name), " "] : []),
      ...(line && !isWriting ? [h("span", "typed", line)] : []),
    ];
    return h("div", { class: "entry", "data-number": number }, said.length > 0 && h("p", "said", said), told);
  }

  /**
   * A screen reader would otherwise read out everything that is added.
   * @param {() => void} change
   */
  function quietly(change) {
    story.ariaLive = "off";
    change();
    setTimeout(() => (story.ariaLive = "polite"), 500);
  }

  /**
   * @param {HTMLElement} entry
   * @param {boolean} isWanted
   */
  function add(entry, isWanted) {
    if (!entry.hasChildNodes()) return;
    const follows = isWanted || scroller.isFollowing();
    entry.classList.add("fresh");
    entry.addEventListener("animationend", () => setTimeout(() => entry.classList.remove("fresh"), 1500), {
      once: true,
    });
    story.append(entry);
    if (!follows) return;
    while (story.childElementCount > MOST_ENTRIES) {
      story.firstElementChild?.remove();
      earlier.hidden = false;
    }
    scroller.hold(entry);
  }

  client.on("story", ({ entries, more }) => {
    dealColours(client.table.people.map((person) => person.name));
    quietly(() =>
      fill(
        story,
        entries
          .slice(-FIRST_ENTRIES)
          .map(drawEntry)
          .filter((entry) => entry.hasChildNodes()),
      ),
    );
    earlier.hidden = !more && entries.length <= FIRST_ENTRIES;
    scroller.hold(story.lastElementChild);
  });
  client.on("entry", (entry) => add(drawEntry(entry), entry.by !== null && entry.by === client.table.seat));
  client.on("aside", (events) =>
    add(h("div", "entry own", h("p", "eyebrow", "Only on this screen"), draw(events)), true),
  );

  earlier.addEventListener("click", async () => {
    const first = () => story.querySelector("[data-number]")?.getAttribute("data-number");
    const before = first();
    const { story: past } = await client.get("story", { before: Number(before) });
    if (!past || first() !== before) return;
    if (!past.more) byId("scroll").focus({ preventScroll: true });
    scroller.keepPlace(() => {
      quietly(() => story.prepend(...past.entries.map(drawEntry)));
      earlier.hidden = !past.more;
    });
  });
}
