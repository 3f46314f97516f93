/** Teaching the fact behind a miss, from one that this child knows. */

import { missIn } from "./course.js";
import { el, fill, icon } from "/static/js/table/dom.js";
import { teaching } from "/static/js/table/teaching.js";
import { trayPanel } from "/static/js/table/tray.js";

const LANDMARK_EVERY = 5;

/** Past the table's end, the way starts at 10, 15, 20… times. @param {number} table @param {number} goal @param {Learning | null} [learning] */
export function bridgeTo(table, goal, learning) {
  const start = learning?.bridges[goal] ?? goal - 1 - ((goal - 1) % LANDMARK_EVERY);
  return { table, start, goal };
}

/**
 * @param {{fact: number, note: HTMLElement, hidden?: "product" | "times", posed?: string, learning?: Learning | null}} lesson
 * @param {Snapshot} snapshot @param {() => void} done
 */
export function lessonPanel({ fact, note, hidden, posed, learning }, snapshot, done) {
  const body = teaching(bridgeTo(snapshot.view.multiple, fact, learning ?? snapshot.learning), done, hidden, posed);
  const spoken = [note, body].map((part) => part.getAttribute("aria-label") ?? part.textContent).join(" ");
  return trayPanel("lesson", spoken, done, el("p.task", {}, note), body);
}

/** The classic game only shows a bust's sum. @type {Misses} */
export const misses = {
  find: missIn,
  teach({ total, card }, snapshot, done) {
    const sum = `${total} + ${card}`;
    const note = el("span.was-trap", { role: "img", "aria-label": fill(gettext("%(sum)s was a trap."), { sum }) }, icon("trap"), sum);
    return lessonPanel({ fact: (total + card) / snapshot.view.multiple, note }, snapshot, done);
  },
};
