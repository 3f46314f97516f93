/** The way to a fact from one that the child knows, on a number line or as an array. The styles are in teaching.css. */

import { announce, el, fill, wait } from "./dom.js";
import { keypad } from "./keypad.js";
import { pulse, wiggle } from "./motion.js";
import { sound } from "./sound.js";

const PRAISE_MS = 1100;
const CHOSEN_DRAWING = "drawing";

/** @typedef {{table: number, start: number, goal: number}} Bridge from start × table to goal × table */
/** @typedef {{value: number, label?: string, caption?: string}} Stop a label takes the value's place */
/** @typedef {"product" | "times" | null} Hidden what the child is to find */
/** @typedef {"line" | "array"} Drawing */

/**
 * Hops from the first stop to the last, each marked with its length. Smaller numbers lie to the left.
 * @param {Stop[]} stops
 */
export function numberLine(stops) {
  const isBackwards = stops[stops.length - 1].value < stops[0].value;
  const parts = stops.flatMap(({ value, label = String(value), caption }, step) => {
    const length = step && value - stops[step - 1].value;
    const hop = el("span.hop", { "--step": step }, el("small", {}, `${length < 0 ? "−" : "+"}${Math.abs(length)}`));
    const stop = el("span.stop", { "--step": step }, el("b", {}, label), el("small", {}, caption));
    return step ? [hop, stop] : [stop];
  });
  return el(`div.hops.${isBackwards ? "backwards" : ""}`, { "aria-hidden": true }, ...parts);
}

/** @param {Bridge} bridge @param {Hidden} hidden @returns {Stop[]} */
function stopsOf({ table, start, goal }, hidden) {
  return Array.from({ length: Math.abs(goal - start) + 1 }, (_, step) => {
    const times = start + step * Math.sign(goal - start);
    const [value, caption] = [times * table, times ? `${times} × ${table}` : ""];
    if (times !== goal || !hidden) return { value, caption };
    return hidden === "product" ? { value, caption, label: "?" } : { value, caption: `? × ${table}` };
  });
}

/** @param {Bridge} bridge @param {Hidden} hidden */
export const bridgeLine = (bridge, hidden) => numberLine(stopsOf(bridge, hidden));

/**
 * The same way in rows of dots: those that the child knows, and those to add or to take off.
 * @param {Bridge} bridge @param {Hidden} hidden
 */
function bridgeArray(bridge, hidden) {
  const { table, start, goal } = bridge;
  const [stops, count] = [stopsOf(bridge, hidden), Math.max(start, goal)];
  const rows = Array.from({ length: count }, (_, index) => {
    const times = index + 1;
    const stop = stops.find(({ value }) => value === times * table);
    const kind = times > goal ? "taken" : times > start ? "added" : "";
    const dots = el("span", {}, ...Array.from({ length: table }, () => el("i")));
    const total = stop && el(`b.${times === goal ? "goal-row" : ""}`, {}, stop.label ?? String(stop.value));
    return el(`div.dot-row.${kind}`, {}, dots, total, stop && el("small", {}, stop.caption));
  });
  return el("div.dot-rows", { "aria-hidden": true, "--rows": count, "--table": table }, ...rows);
}

/**
 * The line or the array, with a button for the other. The choice holds until the tab is closed.
 * @param {Bridge} bridge @param {Hidden} hidden @param {Drawing} usual
 */
function drawn(bridge, hidden, usual = "line") {
  let isArray = (sessionStorage.getItem(CHOSEN_DRAWING) ?? usual) === "array";
  const [sheet, other] = [el("div"), el("button.other-drawing", { click: swap }, el("i"))];

  function draw() {
    sheet.replaceChildren((isArray ? bridgeArray : bridgeLine)(bridge, hidden));
    other.classList.toggle("to-line", isArray);
    other.setAttribute("aria-label", isArray ? gettext("Show the number line") : gettext("Show rows of dots"));
  }

  function swap() {
    isArray = !isArray;
    sessionStorage.setItem(CHOSEN_DRAWING, isArray ? "array" : "line");
    draw();
  }

  function reveal() {
    hidden = null;
    draw();
  }

  draw();
  return { element: el("div.drawing", {}, sheet, other), reveal };
}

/** "5 × 7 = 35, and 7 more", for a screen reader too. @param {Bridge} bridge */
export function bridgeInWords({ table, start, goal }) {
  if (!start && goal === 1) return fill(gettext("One hop of %(table)s"), { table });
  if (!start) return Array(goal).fill(table).join(" + ");
  const words = goal > start ? gettext("%(fact)s, and %(hops)s more") : gettext("%(fact)s, and %(hops)s less");
  const hops = Math.abs(goal - start);
  return fill(words, { fact: `${start} × ${table} = ${start * table}`, hops: hops > 1 ? `${hops} × ${table}` : table });
}

/**
 * What the help button shows. It fades as the fact firms: the whole drawing, then the way in words,
 * then only where to start. An answer given after it is practice.
 * @param {Bridge} bridge @param {string | undefined} state the fact's @param {"product" | "times"} hidden
 * @param {Drawing} [usual]
 */
export function helpWith(bridge, state, hidden, usual) {
  const { table, start } = bridge;
  const words = state === "known" && start ? `${start} × ${table} = ${start * table}` : bridgeInWords(bridge);
  const isFirm = state === "known" || state === "shaky";
  announce(words);
  return el("div.way", {}, el("p", {}, words), !isFirm && drawn(bridge, hidden, usual).element);
}

/** @param {number} times @param {number} table */
export const division = (times, table) => fill(gettext("%(product)s ÷ %(table)s"), { product: times * table, table });

/**
 * A question with its way in sight. After a wrong try the way shows the answer, so nobody is stuck.
 * The caller announces the element's `aria-label`.
 * @param {{answer: number, label: string, way: HTMLElement, before: Node | string, after?: string,
 *   reveal: (isRight: boolean) => void, praiseMs?: number}} question
 * @param {(corrected: boolean) => void} done called a moment after the right answer
 */
export function guided({ answer, label, way, before, after, reveal, praiseMs = PRAISE_MS }, done) {
  let corrected = false;
  const { slot, keys, clear } = keypad((typed) => {
    if (panel.classList.contains("solved")) return;
    way.classList.add("revealed");
    reveal(typed === answer);
    if (typed !== answer) {
      corrected = true;
      clear();
      wiggle(slot);
      return;
    }
    panel.classList.add("solved");
    keys.toggleAttribute("inert", true);
    sound("right");
    pulse(slot);
    wait(praiseMs).then(() => done(corrected));
  }, String(answer).length + 1);
  const panel = el("div.teaching", { role: "group", "aria-label": label }, way, el("p.sum.asked", {}, before, slot, after), keys);
  return panel;
}

/**
 * After a miss: the child follows the way and types where it lands.
 * @param {Bridge} bridge @param {(corrected: boolean) => void} done
 * @param {"product" | "times"} [hidden]
 * @param {string} [posed] what stands before the answer, if the fact is asked in another form
 */
export function teaching(bridge, done, hidden = "product", posed = "") {
  const { table, goal } = bridge;
  const [words, drawing] = [bridgeInWords(bridge), drawn(bridge, hidden)];
  const [before, after] = posed || hidden === "product" ? [posed || `${goal} × ${table} = `, ""] : [`${goal * table} = `, ` × ${table}`];
  const way = el("div.way", {}, el("p", {}, words), drawing.element);

  function reveal() {
    drawing.reveal();
    announce(`${goal} × ${table} = ${goal * table}`);
  }

  return guided({ answer: hidden === "product" ? goal * table : goal, label: `${words}. ${before}?${after}`, way, before, after, reveal }, done);
}
