/** The end of a deal of Tens: the score is worked out, with the cards grouped in tens. */

import { announce, dialog, el, fill, icon } from "/static/js/table/dom.js";
import { facesOf, nameOf } from "/static/js/table/seats.js";

const ROWS_THAT_FIT = 7;

/** @typedef {{face_up: number[][], hand: number[], missed: number[][]}} Tally */

/** @param {number[]} cards */
const add = (cards) => cards.reduce((sum, card) => sum + card, 0);
/** @param {number} points */
const signed = (points) => String(points).replace("-", "−");

/** @param {number[]} cards */
export const sumOf = (cards) => (cards.length > 1 ? `${cards.join(" + ")} = ${add(cards)}` : String(cards[0]));

/** @param {number[]} cards */
export const setChips = (cards) => el("span.chips", {}, ...cards.map((card) => el("i", {}, String(card))));

/** @param {Tally} tally */
function working({ face_up, hand, missed }) {
  const laid = add(face_up.flat());
  const rows = face_up.map((cards) => [setChips(cards), el("b", {}, `+ ${add(cards)}`)]);
  if (hand.length) {
    rows.push([el("span.left-over", {}, gettext("Still in hand"), setChips(hand)), el("b", {}, `− ${add(hand)}`)]);
  }
  const result = `${laid} − ${add(hand)} = ${signed(laid - add(hand))}`;
  const hidden = [...new Set(missed.map(sumOf))].slice(0, 3);
  announce(result);
  return el(
    rows.length > ROWS_THAT_FIT ? "div.working.long" : "div.working",
    {},
    el("ol.plain", {}, ...rows.map((cells, index) => el("li", { "--step": index }, ...cells))),
    el("p.sum", { "--step": rows.length }, el("mark", {}, result)),
    hidden.length > 0 && el("p.small", {}, gettext("A set was hiding in your hand:"), " ", el("b", {}, hidden.join(", "))),
  );
}

/** @type {Rounds["recap"]} */
export function tallyPanel(snapshot, done) {
  const totals = snapshot.scores?.map((total, seat) =>
    el("li", {}, facesOf(snapshot, seat), el("bdi.unseen", {}, nameOf(snapshot, seat)), el("b", {}, signed(total))),
  );
  const last = snapshot.status === "finished";
  const title = last ? gettext("Let’s add it up") : fill(gettext("Deal %(deal)s: let’s add it up"), snapshot.view);
  return dialog(
    "tally",
    title,
    working(snapshot.view.tally),
    !last && el("ul.plain.results.running", { "aria-label": gettext("Points so far") }, ...(totals ?? [])),
    el("button.button.big.sunny", { click: done }, icon("play"), last ? gettext("Who won?") : gettext("Next deal")),
  );
}
