// Chances, in brief on a button and in full as a chart.

/** @import { Chance, Chances, GameEvent } from "./types.js" */
import { h } from "./dom.js";
import { bar } from "./gauges.js";
import { percent, title } from "./words.js";

/** A band declares no mood, so its colour goes by the words that games commonly use. */
const TONES = Object.entries({
  mixed: /(^|_)(mixed|partial|weak|cost|tie)/i,
  bad: /(^|_)(fail|miss|lose|loss|fumble|bust|botch|disaster)/i,
  good: /(^|_)(success|hit|win|strong|crit|triumph)/i,
});

/** @param {string} band */
export function toneOf(band) {
  return TONES.find(([, words]) => words.test(band))?.[0] ?? "plain";
}

/** @param {Chance} row */
function nameOf(row) {
  return row.name ?? title(row.outcome);
}

/**
 * Whether there is anything to tell: `(asks first)` and its like are no outcomes.
 * @param {Chances | undefined} chances
 * @returns {chances is Chances}
 */
export function hasOutcomes(chances) {
  return chances?.rows.some((row) => !row.outcome.startsWith("(")) ?? false;
}

/** @param {Chances} chances */
export function oddsInWords({ exact, rows }) {
  return rows.map((row) => `${nameOf(row)} ${exact ? "" : "about "}${percent(row.chance)}`).join(", ");
}

/**
 * One strip for all the bands, and a figure for each run of bands of one tone.
 * @param {Chances} chances
 */
export function oddsStrip({ exact, rows }) {
  /** @type {{tone: string, name: string, chance: number}[]} */
  const runs = [];
  const parts = rows.map((row, at) => {
    const [tone, last] = [toneOf(row.outcome), runs.at(-1)];
    if (last?.tone === tone && tone !== "plain")
      Object.assign(last, { name: title(tone), chance: last.chance + row.chance });
    else runs.push({ tone, name: nameOf(row), chance: row.chance });
    const part = h("i", { "data-tone": tone, class: at % 2 === 1 && tone === "plain" && "other" });
    part.style.flexGrow = String(row.chance * 100);
    return part;
  });
  const figures = runs
    .slice(0, 4)
    .map(({ tone, name, chance }) =>
      h("span", { "data-tone": tone }, h("b", "", (exact ? "" : "~") + percent(chance)), h("span", "band", ` ${name}`)),
    );
  return h("span", { class: "odds", "aria-hidden": "true" }, h("span", "strip", parts), h("span", "figures", figures));
}

/**
 * @param {Chances} chances
 * @param {string} caption
 */
export function oddsChart({ exact, rows }, caption) {
  const unsettled = rows.filter((row) => row.open).map(nameOf);
  // Dice have many small chances, which would all look alike against certainty.
  const scale = rows.length > 6 ? rows.reduce((most, row) => Math.max(most, row.chance), 0) : 1;
  return h(
    "table",
    "chart",
    h("caption", "", caption, !exact && h("small", "", " (estimated)")),
    h(
      "tbody",
      "",
      rows.map((row) =>
        h(
          "tr",
          "",
          h("th", { scope: "row" }, nameOf(row)),
          h("td", "length", bar(row.chance / scale, toneOf(row.outcome))),
          h("td", "", percent(row.chance, 1)),
        ),
      ),
    ),
    unsettled.length > 0 &&
      h("tfoot", "", h("tr", "", h("td", { colspan: 3 }, `A question may still change: ${unsettled.join(", ")}.`))),
  );
}

const MOST_HINTS = 12;

/**
 * A hint's best choices. Each is worth the chance of an ending, or the mean of a metric.
 * @param {GameEvent} hint
 */
export function readHint({ text, exact, goal, choices }) {
  /** @type {{command: string, value: number}[]} */
  const best = choices.slice(0, MOST_HINTS);
  const isEnding = goal?.kind === "ending";
  return {
    caption: text.split("\n")[0],
    choices: best.map(({ command, value }) => ({
      command,
      chance: isEnding ? value : null,
      figure: (exact ? "" : "~") + (isEnding ? percent(value, 1) : value.toFixed(2)),
    })),
  };
}
