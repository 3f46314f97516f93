/** The table for Multiples. Nothing here may hint at which cards would bust. */

import { multiplesAids } from "./aids.js";
import { fan, numberCard } from "/static/js/table/cards.js";
import { CARDS, ask, explain as explainAnswer, sumLine } from "./check.js";
import { planIn } from "./reactions.js";
import { el, fill, icon, wait } from "/static/js/table/dom.js";
import { flyIn, flyOut, pulse, wiggle } from "/static/js/table/motion.js";
import { boxOf, headcount, nameOf, suitOf } from "/static/js/table/seats.js";
import { sound } from "/static/js/table/sound.js";

const CARDS_STACKED = 7;
const LONGEST_TRAIL = 45;
const READING_MS = 1700;
const COACHED_ROUNDS = 2;

/**
 * @typedef {{seat: number, card: number}} PileCard
 * @typedef {{total_before: number, taken: number, instead?: number[]}} Bust
 * @typedef {PileCard & {keeps?: number, bust?: Bust, wrap?: {reached: number, total: number}}} LastPlay
 * @typedef {{multiple: number, hand: number[], pile: PileCard[], carried: number,
 *   total: number | null, last: LastPlay | null, stars?: number[], stars_on_offer?: number, dodged?: number}} View
 */

export { intro } from "./intro.js";
export { misses } from "./misses.js";
export { reactionOf } from "./reactions.js";
export * as starQuestions from "./star-questions.js";
export const questions = { ask, explain: explainAnswer };
export const scoreIcon = "cards";
export const howToWin = gettext("The fewest cards taken wins.");
/** @param {number} count */
export const scoreLabel = (count) => fill(ngettext("%(count)s card taken", "%(count)s cards taken", count), { count });

/** @param {Snapshot<View>} snapshot */
export function highlights({ view: { dodged: count = 0 } }) {
  const text = fill(ngettext("%(count)s trap dodged", "%(count)s traps dodged", count), { count });
  return count ? [{ icon: "trap", text }] : [];
}

/** @param {Snapshot<View>} snapshot */
export const earned = ({ stars, seat, view }) => Boolean(stars && stars[seat ?? 0] === view.stars_on_offer);

/** @param {Stage} stage @returns {GameView} */
export function create(stage) {
  const pile = el("div.pile", { "aria-hidden": true });
  const total = el("b");
  const totalBox = el("p.total", {}, el("span", {}, gettext("Total")), total);
  const trail = el("ol.trail.plain", { "aria-label": gettext("Cards on the pile") });
  const note = el("div.lesson-note.panel", { hidden: "" });
  const aids = el("div.aids");
  const area = el("div.pile-area", {}, el("div.pile-and-total", {}, pile, totalBox), trail, aids, note);
  let drawnHand = "";

  /** @param {PileCard} played @param {number} depth */
  function pileCard({ seat, card }, depth) {
    const element = numberCard("div", card, suitOf(seat));
    element.style.setProperty("--tilt", String(((depth * 11 + card * 7) % 25) - 12));
    return element;
  }

  /** @param {View} view */
  function renderPile(view) {
    pile.replaceChildren(...view.pile.map(pileCard).slice(-CARDS_STACKED));
    const shown = view.pile.slice(-LONGEST_TRAIL);
    trail.replaceChildren(...shown.map(({ seat, card }) => el(`li.${suitOf(seat)}`, {}, String(card))));
    if (shown.length < view.pile.length) trail.prepend(el("li.carried", {}, "…"));
    else if (view.carried) trail.prepend(el("li.carried", {}, String(view.carried)));
    trail.classList.toggle("long", shown.length > 24);
    total.textContent = String(view.total ?? "?");
    totalBox.classList.remove("bust");
  }

  /** @param {Snapshot<View>} snapshot */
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

  /** @param {Snapshot<View>} snapshot */
  function renderNote(snapshot) {
    const lines = explain(snapshot);
    const early = snapshot.view.hand.length > CARDS.length - COACHED_ROUNDS;
    if (!lines.length && stage.coaching && early) lines.push(...coach(snapshot));
    note.hidden = !lines.length;
    note.replaceChildren(...lines);
  }

  return {
    /** @param {Snapshot<View>} snapshot */
    render(snapshot) {
      if (!area.isConnected) {
        stage.centre.replaceChildren(area);
        const number = el("b", {}, String(snapshot.view.multiple));
        const [before, after] = gettext("Don’t make a multiple of %(number)s").split("%(number)s");
        stage.goal.replaceChildren(before, number, after);
      }
      renderPile(snapshot.view);
      const { view } = snapshot;
      const reached = view.pile.reduce((sum, { card }) => sum + card, view.carried);
      aids.replaceChildren(...multiplesAids(snapshot.aids ?? [], reached, view.multiple));
      area.classList.toggle("with-aids", aids.hasChildNodes() && view.total !== null);
      renderHand(snapshot);
      renderNote(snapshot);
    },

    /** @param {Snapshot<View>} before @param {Snapshot<View>} after */
    async animate(before, after) {
      const last = after.view.last;
      if (!last) return;
      const fromHand = last.seat === after.seat || after.bot_level === null;
      const held = fromHand && stage.hand.querySelector(`[data-index="${last.card}"]`);
      const origin = held ? held.getBoundingClientRect() : boxOf(last.seat);
      const earlier = [...pile.children];
      const card = pileCard(last, before.view.pile.length);
      note.hidden = true;
      renderHand(after);
      pile.append(card);
      await flyIn(card, origin);
      sound(last.bust ? "bust" : "card");
      stage.announce(describe(after, last));
      const plan = planIn(after);
      if (plan) stage.announce(`${nameOf(after, last.seat)}: ${plan}`);
      if (!last.bust && !last.wrap) {
        pulse(total);
        return;
      }

      total.textContent = String(last.bust ? last.bust.total_before + last.card : last.wrap?.reached);
      totalBox.classList.toggle("bust", Boolean(last.bust));
      renderNote(after);
      stage.announce(note.innerText);
      wiggle(totalBox);
      await wait(READING_MS);
      if (last.bust) {
        await Promise.all(earlier.map((taken, index) => flyOut(taken, boxOf(last.seat), index * 40)));
      }
    },
  };
}

/** The style sheet turns it over. @param {HTMLElement} card @param {number} step */
function dealFaceDown(card, step) {
  card.append(el("i.card-back.dealt", { "--step": step }));
}

/** @param {Snapshot<View>} snapshot @param {LastPlay} last */
function describe(snapshot, last) {
  const values = { name: nameOf(snapshot, last.seat), card: last.card, total: snapshot.view.total };
  const withTotal = values.total !== null && !last.bust;
  const heads = headcount(snapshot, last.seat);
  const plays = withTotal
    ? ngettext("%(name)s plays %(card)s. The total is %(total)s.", "%(name)s play %(card)s. The total is %(total)s.", heads)
    : ngettext("%(name)s plays %(card)s.", "%(name)s play %(card)s.", heads);
  return fill(plays, values);
}

/** What to say about the last card, if it bust or wrapped. @param {Snapshot<View>} snapshot */
function explain(snapshot) {
  const { last, multiple } = snapshot.view;
  if (last?.wrap) {
    const { reached, total } = last.wrap;
    return [
      el("p.sum", {}, `${reached} − ${reached - total} = `, el("mark", {}, String(total))),
      el("p", {}, fill(gettext("We go on from %(total)s."), { total })),
    ];
  }
  if (!last?.bust) return [];
  const { total_before, taken: count, instead } = last.bust;
  const sum = el("div", {}, sumLine(total_before, last.card, multiple), digitSum(total_before + last.card, multiple));
  if (!instead) {
    const name = nameOf(snapshot, last.seat);
    const takes =
      headcount(snapshot, last.seat) > 1
        ? ngettext("%(name)s take %(count)s card.", "%(name)s take %(count)s cards.", count)
        : ngettext("%(name)s takes %(count)s card.", "%(name)s takes %(count)s cards.", count);
    return [sum, el("p", {}, count ? fill(takes, { name, count }) : gettext("No cards to take."))];
  }
  const take = ngettext("You take %(count)s card.", "You take %(count)s cards.", count);
  const kindly = instead.length
    ? fill(gettext("Oops! The %(card)s would have worked."), { card: instead[0] })
    : gettext("Bad luck! You had no other way.");
  return [sum, el("p", {}, `${kindly} ${count ? fill(take, { count }) : gettext("No cards to take.")}`)];
}

/** On 3s and 9s the digits give a multiple away. @param {number} made @param {number} multiple */
function digitSum(made, multiple) {
  if (made < 10 || (multiple !== 3 && multiple !== 9)) return null;
  const digits = [...String(made)].map(Number);
  const sum = `${digits.join(" + ")} = ${digits.reduce((a, b) => a + b)}`;
  return el("p.digits", {}, fill(gettext("Its digits: %(sum)s, a multiple of %(multiple)s too."), { sum, multiple }));
}

/** In a first game: the sum that the last card made, and what to do now. @param {Snapshot<View>} snapshot */
function coach({ view: { last, total }, turn, seat }) {
  const lines = [];
  if (last && total !== null && total > last.card) {
    lines.push(el("p.sum.right", {}, icon("tick"), ` ${total - last.card} + ${last.card} = ${total}`));
  }
  if (turn === seat) lines.push(el("p.coach", {}, icon("down"), gettext("Tap a card")));
  return lines;
}
