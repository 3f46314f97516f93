/** The aids that mark the multiples, for a child whose teacher has turned them on. */

import { el } from "/static/js/table/dom.js";

const FACTS_SHOWN = 4;

/** @param {string[]} aids @param {number} total @param {number} multiple */
export function multiplesAids(aids, total, multiple) {
  const shown = [];
  if (aids.includes("number_line")) {
    const steps = Array.from({ length: 11 }, (_, step) => {
      const marked = step > 0 && (total + step) % multiple === 0;
      const number = el(marked ? "mark" : "b", {}, String(total + step));
      return el("li", {}, el("small", {}, step ? `+${step}` : "●"), number);
    });
    shown.push(el("ol.plain.number-line", { "aria-label": gettext("Number line") }, ...steps));
  }
  if (aids.includes("times_table")) {
    const first = Math.floor(total / multiple) + 1;
    const count = Math.max(FACTS_SHOWN, Math.ceil(10 / multiple));
    const facts = Array.from({ length: count }, (_, index) => first + index).map((times) =>
      el("li", {}, el("small", {}, `${times} × ${multiple}`), el("mark", {}, String(times * multiple))),
    );
    shown.push(el("ol.plain.number-line.times-table", { "aria-label": gettext("Times table") }, ...facts));
  }
  return shown;
}
