// The clock that runs down during a timed question. The table keeps the time, and this only shows it.

/** @import { Client } from "./client.js" */
/** @import { View } from "./types.js" */
import { announce, h, redrawn, svg } from "./dom.js";
import { iconButton } from "./icons.js";

const SPOKEN_AT = [30, 10];
const HURRY_AT = 10;

/**
 * @param {Client} client
 * @returns {Required<View>}
 */
export function timerView(client) {
  const arc = svg("circle", { class: "left", cx: 24, cy: 24, r: 21, pathLength: 1 });
  const digits = h("b");
  const dial = h(
    "div",
    { class: "dial", role: "timer", "aria-label": "Time left" },
    svg("svg", { viewBox: "0 0 48 48", "aria-hidden": "true" }, svg("circle", { cx: 24, cy: 24, r: 21 }), arc),
    digits,
  );
  const control = redrawn(
    h("span"),
    () => [client.may("pause"), client.table.clock?.paused],
    ([may, isPaused]) => [
      may &&
        iconButton(isPaused ? "play" : "pause", isPaused ? "Start the clock" : "Stop the clock", () =>
          client.send("/pause"),
        ),
      !may && isPaused && h("small", "", "Paused"),
    ],
  );
  const element = h("div", "timer", control.element, dial);
  let [shown, next] = [-1, 0];

  function update() {
    const { clock } = client.table;
    element.hidden = !clock;
    clearTimeout(next);
    if (!clock) return;
    const left = client.secondsLeft;
    const seconds = Math.ceil(left);
    if (seconds !== shown && shown >= 0 && SPOKEN_AT.includes(seconds)) announce(`${seconds} seconds left.`);
    shown = seconds;
    digits.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    arc.style.strokeDashoffset = String(left / clock.seconds - 1);
    dial.classList.toggle("hurry", seconds <= HURRY_AT && !clock.paused);
    control.update();
    if (!clock.paused && left > 0) next = setTimeout(() => element.isConnected && update(), (left % 1) * 1000 + 10);
  }
  return { element, update };
}
