// Keeps the newest part of the story in view, unless the reader has gone back.

import { byId } from "./dom.js";

const MARGIN = 12;

export function storyScroller() {
  const [scroll, story, latest] = [byId("scroll"), byId("story"), byId("latest")];
  /**
   * Held in view while the panes change size, until the reader scrolls.
   * @type {HTMLElement | null}
   */
  let held = null;

  function showWhetherMore() {
    latest.hidden = scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight < 2 * MARGIN;
  }

  // A long entry is shown from its start, where its dice are. The browser stops a short one at the bottom.
  function settle() {
    if (held) scroll.scrollTop = held.offsetTop - MARGIN;
    showWhetherMore();
  }

  for (const type of ["wheel", "touchmove", "pointerdown", "keydown"]) {
    scroll.addEventListener(type, () => (held = null), { passive: true });
  }
  scroll.addEventListener("scroll", showWhetherMore, { passive: true });
  latest.addEventListener("click", () => {
    held = null;
    scroll.focus({ preventScroll: true });
    scroll.scrollTo({
      top: scroll.scrollHeight,
      behavior: matchMedia("(prefers-reduced-motion)").matches ? "auto" : "smooth",
    });
  });
  const sizes = new ResizeObserver(settle);
  sizes.observe(scroll);
  sizes.observe(story);

  return {
    isFollowing() {
      const last = /** @type {HTMLElement | null} */ (story.lastElementChild);
      return Boolean(held) || !last || last.offsetTop <= scroll.scrollTop + scroll.clientHeight;
    },
    /** @param {Element | null} entry */
    hold(entry) {
      held = /** @type {HTMLElement | null} */ (entry);
      requestAnimationFrame(settle);
    },
    /** @param {() => void} prepend */
    keepPlace(prepend) {
      const fromBottom = scroll.scrollHeight - scroll.scrollTop;
      held = null;
      prepend();
      scroll.scrollTop = scroll.scrollHeight - fromBottom;
    },
  };
}
