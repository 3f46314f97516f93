/** The table for Multiples. Nothing here may hint at which cards would bust. */

import { multiplesAids } from "./aids.js";
import { CARDS, courseOf, lastLeap, totalOf } from "./course.js";
import { describe, explain, goalOf } from "./notes.js";
import { outlook } from "./outlook.js";
import { planIn } from "./reactions.js";
import { track } from "./track.js";
import { fan, numberCard } from "/static/js/table/cards.js";
import { el, fill, icon, wait } from "/static/js/table/dom.js";
import { flyIn, flyOut, whileMoving } from "/static/js/table/motion.js";
import { boxOf, nameOf, suitOf } from "/static/js/table/seats.js";
import { sound } from "/static/js/table/sound.js";

const CARDS_STACKED = 7;
const LONGEST_TRAIL = 45;
const BEFORE_THE_HOP_MS = 160;
const READING_MS = 1500;
const PAST_THE_FLAG_MS = 300;
const COACHED_ROUNDS = 2;
const STARS_WORTH_CONFETTI = 6;

export { intro } from "./intro.js";
export { misses } from "./misses.js";
export * as questions from "./question.js";
export { reactionOf } from "./reactions.js";
export { leaders } from "./standings.js";
export const scoreIcon = "cards";
export const howToWin = gettext("The fewest cards taken wins.");
/** @param {number} count */
export const scoreLabel = (count) => fill(ngettext("%(count)s card taken", "%(count)s cards taken", count), { count });

/** @param {MultiplesSnapshot} snapshot */
export function highlights({ view: { dodged: count = 0 } }) {
  const text = fill(ngettext("%(count)s trap dodged", "%(count)s traps dodged", count), { count });
  return count ? [{ icon: "trap", text }] : [];
}

/** @param {MultiplesSnapshot} snapshot */
export const earned = ({ stars, seat }) => (stars?.[seat ?? 0] ?? 0) >= STARS_WORTH_CONFETTI;

/** @param {Stage} stage @returns {GameView} */
export function create(stage) {
  const pile = el("div.pile", { "aria-hidden": true });
  const atStake = el("span.at-stake", { "aria-hidden": true });
  const trail = el("ol.trail.plain", { "aria-label": gettext("Cards on the pile") });
  const way = track();
  const note = el("div.track-note", { hidden: "" });
  way.element.append(note);
  const aids = el("div.aids");
  const rim = el("div.table-rim");
  const area = el("div.pile-area", {}, el("div.pile-spot", {}, pile, atStake), el("div.ahead", {}, way.element, trail, aids), rim);
  let [drawnHand, toldNews] = ["", ""];

  /** @param {PileCard} played @param {number} depth */
  function pileCard({ seat, card }, depth) {
    const element = numberCard("div", card, suitOf(seat));
    element.style.setProperty("--tilt", String(((depth * 11 + card * 7) % 25) - 12));
    return element;
  }

  /** @param {MultiplesView} view */
  function renderPile(view) {
    pile.replaceChildren(...view.pile.map(pileCard).slice(-CARDS_STACKED));
    atStake.replaceChildren(...(view.pile.length > 1 ? [icon("cards"), String(view.pile.length)] : []));
    const shown = view.pile.slice(-LONGEST_TRAIL);
    trail.replaceChildren(...shown.map(({ seat, card }) => el(`li.${suitOf(seat)}`, {}, String(card))));
    if (shown.length < view.pile.length) trail.prepend(el("li.carried", {}, "…"));
    else if (view.carried) trail.prepend(el("li.carried", {}, String(view.carried)));
    trail.classList.toggle("long", shown.length > 24);
    // The track shows the last few cards. A child who keeps the total in her head needs them all.
    trail.classList.toggle("unseen", view.total !== null);
  }

  /** @param {MultiplesSnapshot} snapshot */
  function renderHand({ view, seat, turn, aids: own, bot_level }) {
    // The teacher, entering for a team, is offered every card: the projector never shows a hand.
    const entering = bot_level === null;
    const cards = (entering ? CARDS : view.hand).map((value) => {
      const card = numberCard("button", value, suitOf(seat ?? turn ?? 0), own?.includes("dots"));
      card.addEventListener("click", () => {
        if (!stage.canPlay()) return;
        const lifted = stage.hand.querySelector(".sent");
        lifted?.classList.remove("sent");
        card.classList.add("sent");
        // A move cannot be taken back, so she taps once to show the card and again to play it.
        if (!entering || lifted === card) stage.play({ type: "play", card: value });
      });
      return card;
    });
    const key = [seat ?? turn, ...view.hand, own].join();
    if (drawnHand === key && !stage.hand.querySelector(".sent")) return;
    if (!drawnHand && !entering && cards.length === CARDS.length) cards.forEach(dealFaceDown);
    drawnHand = key;
    stage.hand.replaceChildren(...cards);
    fan(stage.hand);
  }

  /** @param {MultiplesSnapshot} snapshot */
  function renderNote(snapshot) {
    const lines = explain(snapshot);
    note.hidden = !lines.length;
    note.replaceChildren(...lines);
  }

  /** @param {MultiplesSnapshot} snapshot */
  function renderRim(snapshot) {
    const { element, news } = outlook(snapshot);
    const isOwnTurn = snapshot.turn === snapshot.seat;
    const isCoached = stage.coaching && isOwnTurn && snapshot.view.hand.length > CARDS.length - COACHED_ROUNDS;
    rim.replaceChildren(isCoached ? el("p.coach", {}, icon("down"), gettext("Tap a card")) : element);
    if (!isOwnTurn || news === toldNews) return;
    toldNews = news;
    if (news) stage.announce(news);
  }

  return {
    /** @param {MultiplesSnapshot} snapshot */
    render(snapshot) {
      const { view } = snapshot;
      if (!area.isConnected) {
        stage.centre.replaceChildren(area);
        const [before, after] = goalOf(snapshot).split("%(number)s");
        stage.goal.replaceChildren(before, el("b", {}, String(view.multiple)), after);
      }
      renderPile(view);
      way.show(courseOf(snapshot));
      aids.replaceChildren(...multiplesAids(snapshot.aids ?? [], totalOf(view), view.multiple));
      area.classList.toggle("crowded", aids.hasChildNodes() || view.total === null);
      renderHand(snapshot);
      renderNote(snapshot);
      renderRim(snapshot);
    },

    /** @param {MultiplesSnapshot} before @param {MultiplesSnapshot} after */
    async animate(before, after) {
      const { last } = after.view;
      if (!last) return;
      const fromHand = last.seat === after.seat || after.bot_level === null;
      const held = fromHand && stage.hand.querySelector(`[data-index="${last.card}"]`);
      const origin = held ? held.getBoundingClientRect() : boxOf(last.seat);
      const earlier = [...pile.children];
      const card = pileCard(last, before.view.pile.length);
      const leap = lastLeap(after, last);
      note.hidden = true;
      rim.querySelector(".coach")?.remove();
      renderHand(after);
      pile.append(card);
      flyIn(card, origin);
      await whileMoving(BEFORE_THE_HOP_MS);

      sound(last.bust ? "bust" : leap.traps.length ? "jump" : "card");
      stage.announce(describe(after, last, leap));
      const plan = planIn(after);
      if (plan) stage.announce(`${nameOf(after, last.seat)}: ${plan}`);
      await way.hop(courseOf({ ...before, question: after.question }).leaps, leap, Boolean(last.bust));
      if (!last.bust && !last.wrap) return;

      if (last.wrap) await whileMoving(PAST_THE_FLAG_MS);
      renderNote(after);
      stage.announce(note.innerText);
      if (last.bust) await wait(READING_MS);
      // A bust's cards go to its seat, and a wrap's leave the table.
      const [gone, target] = last.bust ? [earlier, boxOf(last.seat)] : [[...earlier, card], new DOMRect(innerWidth, 0, 1, 1)];
      atStake.replaceChildren();
      await Promise.all([way.startAgain(courseOf(after)), ...gone.map((each, index) => flyOut(each, target, index * 40))]);
    },
  };
}

/** The style sheet turns it over. @param {HTMLElement} card @param {number} step */
function dealFaceDown(card, step) {
  card.append(el("i.card-back.dealt", { "--step": step }));
}
