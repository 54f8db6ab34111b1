// The story: who did what, and what came of it.

/** @import { Client } from "./client.js" */
/** @import { Secrets } from "./secrets.js" */
/** @import { Entry, GameEvent } from "./types.js" */
import { avatar, dealColours, gmAvatar } from "./avatar.js";
import { byId, fill, h } from "./dom.js";
import { drawEvents } from "./events.js";
import { storyScroller } from "./scroller.js";

/** Older entries leave the page, so that a long evening stays quick. "Read earlier" brings them back. */
const MOST_ENTRIES = 250;

/**
 * @param {Client} client
 * @param {Secrets} secrets
 */
export function startStory(client, secrets) {
  const [story, earlier, scroller] = [byId("story"), byId("earlier"), storyScroller()];

  /** @param {GameEvent[]} events */
  const draw = (events) => drawEvents(events, (to, run) => secrets.seal(to, run));

  /** @param {Entry} entry */
  function drawEntry({ number, by, typed, events }) {
    // An engine command's events tell all of it, and on a shared screen a line may be a secret answer.
    const line = typed && !typed.startsWith("/") && !client.isGuarded ? typed : "";
    const name = by === "GM" && client.transport.isShared ? null : by;
    const told = draw(events);
    const said =
      (line || (name && told.length > 0)) &&
      h(
        "p",
        "said",
        name && [name === "GM" ? gmAvatar() : avatar(name), h("b", "", name), " "],
        line && h("span", "typed", line),
      );
    return h("div", { class: "entry", "data-number": number }, said, told);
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
        entries.map(drawEntry).filter((entry) => entry.hasChildNodes()),
      ),
    );
    earlier.hidden = !more;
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
