/** The fact round on the screen: a pond to cross, and one question at a time. */

import { el, fill, wait } from "/static/js/table/dom.js";
import { pulse, wiggle } from "/static/js/table/motion.js";
import { sound } from "/static/js/table/sound.js";
import { starsLabel } from "/static/js/table/stars.js";
import { checkView } from "./check.js";
import { panelFor } from "./panels.js";
import { pond } from "./pond.js";

/**
 * @typedef {{number: number, stage: string, times: number, table: number, form: "product" | "times" | "division" | "count" | "cards",
 *   start: number, help: "line" | "words" | "start", taught: boolean, picture: "" | "groups" | "array" | "steps", total: number}} Asking
 * @typedef {{number: number, stage: string, times: number, table: number, right: boolean, scored: boolean}} Done
 * @typedef {{full_ms: number, left_ms: number, gap_ms: number, is_for_each: boolean}} Clock
 * @typedef {{purpose: string, clock: Clock | null, times_table: number, tables: number[], asking: Asking | null, done: Done[]}} View
 */

const PRAISE_MS = 650;
const AFTER_A_MISS_MS = 800;
const ON_THE_SHORE_MS = 900;
const MOST_FACTS_NAMED = 3;

export const scoreIcon = "star";
export const scoreLabel = starsLabel;
export const howToWin = "";

/** @param {View | null} view */
const isCheck = (view) => Boolean(view?.purpose.endsWith("_check"));

/** @param {View} view */
function titleOf({ purpose, times_table: topic, tables }) {
  const table = tables.every((each) => each === topic) && topic; // a child's few facts may be of another
  if (purpose === "fix") return gettext("Let’s fix these");
  if (purpose === "placement") return gettext("What do you know already?");
  if (purpose === "closing") return gettext("Today’s tricky facts");
  if (purpose === "introduction" && table) return fill(gettext("Meet the %(table)s times table"), { table });
  return table ? fill(gettext("The %(table)s times table"), { table }) : gettext("Hop across the pond");
}

/** The round is still going on, but not for this child. @param {View} view */
function waitingPanel({ done }) {
  return el("div.panel.asking.between", { role: "status" }, done.length ? headline() : gettext("One moment…"));
}

/** @param {Stage} stage @returns {GameView} */
export function create(stage) {
  /** @type {GameView | undefined} */
  let shown;
  return {
    render: (snapshot) => (shown ??= (isCheck(snapshot.view) ? checkView : pondView)(stage)).render(snapshot),
    animate: async (before, after) => shown?.animate?.(before, after),
  };
}

/** @param {Stage} stage @returns {GameView} */
function pondView(stage) {
  /** @type {ReturnType<typeof pond> | undefined} */
  let water;

  /** @param {number | null} answer */
  const send = (answer, how = {}) => stage.canPlay() && stage.play({ type: "answer", answer, ...how });

  return {
    /** @param {Snapshot<View>} snapshot */
    render(snapshot) {
      const { view } = snapshot;
      if (!water) stage.centre.replaceChildren((water = pond(snapshot)).element);
      stage.goal.textContent = titleOf(view);
      water.show(view);
      const askForHelp = () => stage.help("answer", snapshot.turn_number);
      const panel = view.asking ? panelFor(snapshot, view.asking, send, askForHelp) : waitingPanel(view);
      stage.hand.replaceChildren(panel);
      if (view.asking) stage.announce(panel.getAttribute("aria-label") ?? "");
    },

    /** @param {Snapshot<View>} before @param {Snapshot<View>} after */
    async animate({ view: { asking, purpose, done } }, { view }) {
      const [last, slot] = [view.done[done.length], stage.hand.querySelector(".answer-slot")];
      if (!asking || !last || !slot) return;
      const isJudged = purpose !== "placement" && !asking.taught;
      stage.hand.firstElementChild?.toggleAttribute("inert", true);
      if (isJudged && last.right) {
        stage.hand.firstElementChild?.classList.add("solved");
        stage.announce(gettext("Spot on!"));
        sound("star");
        pulse(slot);
      } else if (isJudged) {
        const words = asking.picture ? gettext("Let’s count them!") : gettext("Let’s hop there!");
        stage.hand.querySelector(".aside")?.replaceChildren(el("p.not-yet", {}, words));
        stage.announce(words);
        wiggle(slot);
      }
      await Promise.all([water?.show(view), isJudged && wait(last.right ? PRAISE_MS : AFTER_A_MISS_MS)]);
      if (!view.asking) await wait(ON_THE_SHORE_MS);
    },
  };
}

/** @param {Snapshot<View | null>} [snapshot] */
export const headline = (snapshot) => (snapshot && isCheck(snapshot.view) ? gettext("All done!") : gettext("You made it across!"));

/** A placement has no score, but is worth as much for finishing it. @param {Snapshot<View | null>} snapshot */
export const earned = ({ status }) => status === "finished";

/** @param {Snapshot<View | null>} snapshot */
export function highlights({ view, seats }) {
  if (!view) return [];
  if (view.purpose === "placement") return [{ icon: "tick", text: gettext("Now we know where to start.") }];
  /** @param {Done[]} answers */
  const named = (answers) =>
    [...new Set(answers.map(({ times, table }) => `${times} × ${table} = ${times * table}`.replaceAll(" ", "\u00a0")))];
  const returned = view.done.filter(({ stage }) => stage === "again");
  const open = named(returned.filter(({ right }) => !right));
  const fixed = named(returned.filter(({ right }) => right)).filter((fact) => !open.includes(fact));
  const stars = view.done.filter(({ scored }) => scored).length;
  if (isCheck(view)) {
    const score = fill(gettext("%(right)s of %(all)s right"), { right: stars, all: view.tables.length });
    return stars && seats.length === 1 ? [{ icon: "tick", text: score }] : [];
  }
  /** @param {string} icon @param {string} text @param {string[]} facts */
  const line = (icon, text, facts) => (facts.length ? [{ icon, text: fill(text, { facts: facts.slice(0, MOST_FACTS_NAMED).join(", ") }) }] : []);
  return [
    // Friends at one tablet are not to be compared.
    ...(stars && seats.length === 1 ? [{ icon: "star", text: starsLabel(stars) }] : []),
    ...line("tick", gettext("You fixed %(facts)s"), fixed),
  ];
}
