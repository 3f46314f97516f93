/** The end of a deal of Tens: the score is worked out, with the cards grouped in tens. */

import { announce, cover, dialog, el, fill, icon, wait } from "/static/js/table/dom.js";
import { facesOf, nameOf } from "/static/js/table/seats.js";

const ROWS_THAT_FIT = 7;
const LONGEST_LOOK_MS = 20000; // the others may be waiting

/** @typedef {{face_up: number[][], hand: number[], missed: number[][]}} Tally */

/** @param {number[]} cards */
const add = (cards) => cards.reduce((sum, card) => sum + card, 0);
/** @param {number} points */
const signed = (points) => String(points).replace("-", "−");

/** @param {number[]} cards */
export const sumOf = (cards) => (cards.length > 1 ? `${cards.join(" + ")} = ${add(cards)}` : String(cards[0]));

/** @param {number[]} cards */
export const setChips = (cards) => el("span.chips", {}, ...cards.map((card) => el("i", {}, String(card))));

/** @param {Snapshot} snapshot @param {SeatView} own */
function working(snapshot, own) {
  /** @type {Tally} */
  const { face_up, hand, missed } = own.view.tally;
  const seat = own.seat ?? 0;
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
    snapshot.also.length > 0 && el("h3", {}, nameOf(snapshot, seat)),
    el("ol.plain", {}, ...rows.map((cells, index) => el("li", { "--step": index }, ...cells))),
    el("p.sum", { "--step": rows.length }, el("mark", {}, result)),
    hidden.length > 0 && el("p.small", {}, gettext("A set was hiding in your hand:"), " ", el("b", {}, hidden.join(", "))),
  );
}

/** @param {Snapshot} snapshot */
export async function showTally(snapshot) {
  const totals = snapshot.scores?.map((total, seat) =>
    el("li", {}, facesOf(snapshot, seat), el("bdi.unseen", {}, nameOf(snapshot, seat)), el("b", {}, signed(total))),
  );
  const last = snapshot.status === "finished";
  const title = last ? gettext("Let’s add it up") : fill(gettext("Deal %(deal)s: let’s add it up"), snapshot.view);
  await new Promise((resolve) => {
    dialog(
      "tally",
      title,
      el("div.workings", {}, ...[snapshot, ...snapshot.also].map((own) => working(snapshot, own))),
      !last && el("ul.plain.results.running", { "aria-label": gettext("Points so far") }, ...(totals ?? [])),
      el("button.button.big.sunny", { click: resolve }, icon("play"), last ? gettext("Who won?") : gettext("Next deal")),
    );
    wait(LONGEST_LOOK_MS).then(resolve);
  });
  cover(null);
  await wait(350); // so that a double tap on the button chooses no card
}
