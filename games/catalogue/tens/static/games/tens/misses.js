/** A set that the child overlooked. They lay it card by card, and find the last one themselves. */

import { announce, el, fill, icon, wait } from "/static/js/table/dom.js";
import { onTakeDown } from "/static/js/table/lifetime.js";
import { flyIn, wiggle } from "/static/js/table/motion.js";
import { sound } from "/static/js/table/sound.js";
import { trayPanel } from "/static/js/table/tray.js";
import { add, colourAt, pointAt, sumOf, tenFrames, tile, valueOf } from "./frames.js";

const CARDS_IN_A_ROW = 6;
const HINT_AFTER_MS = 6000;
const PRAISE_MS = 1400;
const HEADING = gettext("A set was hiding!");

/** @typedef {{set: number[], hand: number[], deal: number}} Miss */

/** The sets that have been laid or skipped, each with its seat and deal. @type {Set<string>} */
const taught = new Set();
onTakeDown(() => taught.clear());

/** The set among as many of the hand's other cards as fit. @param {Miss} miss */
function cardsToShow({ set, hand }) {
  const wanted = [...set];
  let room = CARDS_IN_A_ROW - set.length;
  return hand.filter((card) => (wanted.includes(card) ? wanted.splice(wanted.indexOf(card), 1) : room-- > 0));
}

/** @param {Miss} miss @param {() => void} done */
function laying(miss, done) {
  const set = [...miss.set].sort((a, b) => b - a); // counting on from the largest is easiest
  const total = add(set);
  const slots = set.map((_, place) => el(`span.slot.${colourAt(place)}`));
  const sum = el("p.sum.laying", { "aria-hidden": true, "--cards": set.length }, ...slots.flatMap((slot) => ["+", slot]).slice(1), `= ${total}`);
  const frames = el("div", {}, tenFrames([], total));
  const tiles = cardsToShow(miss).map((value) => tile(value, lay));
  let laid = 0;

  const next = () => tiles.filter((each) => valueOf(each) === set[laid] && each.getAttribute("aria-pressed") === "false").slice(0, 1);
  const tapNext = () => fill(gettext("Tap the %(card)s."), { card: set[laid] });
  function showNext() {
    if (laid === set.length) return;
    pointAt(tiles, next());
    slots[laid].textContent = String(set[laid]);
  }

  /** @param {HTMLElement} card */
  function lay(card) {
    if (laid === set.length || card.getAttribute("aria-pressed") === "true") return;
    if (valueOf(card) !== set[laid]) {
      wiggle(card);
      showNext();
      return announce(tapNext());
    }
    const slot = slots[laid++];
    slot.textContent = card.textContent;
    slot.classList.add("filled");
    flyIn(slot, card.getBoundingClientRect());
    card.setAttribute("aria-pressed", "true");
    frames.replaceChildren(tenFrames(set.slice(0, laid), total));
    pointAt(tiles, []);
    sound(laid < set.length ? "card" : "right");
    if (laid < set.length - 1) {
      showNext();
      announce(tapNext());
    } else if (laid < set.length) {
      announce(fill(gettext("%(sum)s and which card make %(total)s?"), { sum: add(set.slice(0, laid)), total }));
      wait(HINT_AFTER_MS).then(showNext);
    } else {
      sum.classList.add("right");
      sum.append(icon("tick"));
      announce(sumOf(set));
      wait(PRAISE_MS).then(done);
    }
  }

  showNext();
  const label = `${HEADING} ${tapNext()}`;
  return el("div.missed-set", { role: "group", "aria-label": label }, el("div.built", {}, frames, sum), el("div.tiles", {}, ...tiles));
}

/**
 * At a deal's end: the last missed set for which there was no time, if any.
 * @param {Snapshot} snapshot @returns {import("./tally.js").Step[]}
 */
export function stillToTeach({ seat, status, view }) {
  /** @type {import("./tally.js").Tally} */
  const { missed, hand } = view.tally;
  const deal = status === "finished" ? view.deal : view.deal - 1;
  const untaught = missed.filter((set) => !taught.has([seat, deal, set].join()));
  return untaught.slice(-1).map((set) => (done) => {
    const part = laying({ set, hand: [...set, ...hand.filter((card) => !set.includes(card))].sort(), deal }, done);
    part.prepend(el("p.task", {}, HEADING));
    return part;
  });
}

/** @type {Misses} */
export const misses = {
  heading: HEADING,

  find(before, { view: { overlooked, hand, deal, out }, seat, status }) {
    const isSameTurn = before?.view.hand.length === hand.length && before?.view.out[seat ?? 0] === out[seat ?? 0];
    return overlooked.length && !isSameTurn && status === "playing" ? { set: overlooked, hand, deal } : null;
  },

  /** @param {Miss} miss */
  isPast: (miss, { view, status }) =>
    status !== "playing" || view.deal !== miss.deal || [view.overlooked, view.hand].join() !== [miss.set, miss.hand].join(),

  /** @param {Miss} miss */
  teach(miss, { seat }, settle) {
    function done() {
      taught.add([seat, miss.deal, miss.set].join());
      settle();
    }
    const part = laying(miss, done);
    return trayPanel("hidden-set", part.getAttribute("aria-label") ?? "", done, part);
  },
};
