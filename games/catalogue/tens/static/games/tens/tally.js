/** The end of a deal of Tens: the child groups their cards in tens and works out the score, which is then shown. */

import { announce, dialog, el, fill, icon } from "/static/js/table/dom.js";
import { facesOf, nameOf } from "/static/js/table/seats.js";
import { numberLine } from "/static/js/table/teaching.js";
import { asking, grouping, shelfOf } from "./counting.js";
import { add, sumOf } from "./frames.js";
import { stillToTeach } from "./misses.js";

const MOST_TO_GROUP = 10;
const MOST_TO_GROUP_IN_A_HURRY = 5;
const MOST_TAKEN_OFF_SINGLY = 3;

/** @typedef {{face_up: number[][], hand: number[], missed: number[][]}} Tally */
/** @typedef {(done: () => void) => HTMLElement} Step */

/** @param {number} points */
const signed = (points) => String(points).replace("-", "−");

/** @param {number[]} cards */
export const setChips = (cards) => el("span.chips", {}, ...cards.map((card) => el("i", {}, String(card))));

/** @param {number[]} hand */
const takenOff = (hand) => (hand.length > MOST_TAKEN_OFF_SINGLY ? [add(hand)] : hand);

/** @param {number[]} hand */
const leftOver = (hand) => el("p.left-over", {}, icon("hand"), gettext("Still in hand"), setChips(hand.length > 2 * MOST_TO_GROUP ? [] : hand));

/** A score below zero is only shown: most of these children have not met such numbers. @param {Tally} tally @param {number} mostToGroup */
function stepsFor({ face_up, hand }, mostToGroup) {
  const laid = add(face_up.flat());
  const loose = face_up.reduce((cards, set) => (cards.length + set.length > mostToGroup ? cards : [...cards, ...set]), []);
  const [tens, parts] = [laid / 10, takenOff(hand)];
  const stops = [0, ...parts].map((_, count) => ({ value: laid - add(parts.slice(0, count)), label: count === parts.length ? "?" : undefined }));
  /** @type {Step[]} */
  const steps = [];
  if (loose.length) steps.push((done) => grouping(loose, tens - add(loose) / 10, done));
  if (tens > 1) {
    const sum = fill(ngettext("%(count)s ten", "%(count)s tens", tens), { count: tens });
    steps.push((done) => asking({ task: gettext("How many points?"), sum, answer: laid, picture: shelfOf(tens), help: shelfOf(tens, true) }, done));
  }
  if (hand.length && laid >= add(hand)) {
    const question = { task: gettext("Take off what you still hold."), sum: [laid, ...parts].join(" − "), answer: laid - add(hand) };
    steps.push((done) => asking({ ...question, picture: leftOver(hand), help: numberLine(stops) }, done));
  }
  return steps;
}

/** @param {Snapshot} snapshot @param {() => void} done */
function working(snapshot, done) {
  /** @type {Tally} */
  const { face_up, hand, missed } = snapshot.view.tally;
  const laid = add(face_up.flat());
  const sum = hand.length ? `${[laid, ...takenOff(hand)].join(" − ")} = ` : "";
  const score = signed(laid - add(hand));
  const hidden = [...new Set(missed.map(sumOf))].slice(-3);
  const totals = snapshot.scores?.map((total, seat) =>
    el("li", {}, facesOf(snapshot, seat), el("bdi.unseen", {}, nameOf(snapshot, seat)), el("b", {}, signed(total))),
  );
  const isLast = snapshot.status === "finished";
  return el(
    "div.working",
    { role: "group", "aria-label": sum + score },
    laid > 0 && shelfOf(laid / 10),
    hand.length > 0 && leftOver(hand),
    el("p.sum", {}, sum, el("mark", {}, icon("star"), score)),
    hidden.length > 0 && el("p.small", {}, gettext("A set was hiding in your hand:"), " ", el("b", {}, hidden.join(", "))),
    !isLast && el("ul.plain.results.running", { "aria-label": gettext("Points so far") }, ...(totals ?? [])),
    el("button.button.big.sunny", { click: done }, icon("play"), isLast ? gettext("Who won?") : gettext("Next deal")),
  );
}

/** @type {Rounds["recap"]} */
export function tallyPanel(snapshot, done, isHurried) {
  const mostToGroup = isHurried ? MOST_TO_GROUP_IN_A_HURRY : MOST_TO_GROUP;
  const steps = [...stillToTeach(snapshot), ...stepsFor(snapshot.view.tally, mostToGroup)];
  const title = snapshot.status === "finished" ? gettext("Let’s add it up") : fill(gettext("Deal %(deal)s: let’s add it up"), snapshot.view);
  const body = el("div.counting-step");
  const skip = el("button.button.quiet.soft.skip", { "aria-label": gettext("Skip"), click: () => show(steps.length) }, icon("cross"));
  const panel = dialog("tally", title, body, skip);
  let reached = -1;

  /** A step that was skipped may still call. @param {number} step */
  function show(step) {
    if (step <= reached) return;
    const part = steps[step]?.(() => show(step + 1)) ?? working(snapshot, done);
    body.replaceChildren(part);
    if (step === steps.length) skip.remove();
    panel.focus({ preventScroll: true });
    if (panel.isConnected || reached < 0) announce(part.getAttribute("aria-label") ?? "");
    reached = step;
  }

  show(0);
  return panel;
}
