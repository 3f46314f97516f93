/** The table for Tens. Nothing here adds up the chosen cards, unless that is the child's aid. */

import { el, fill, icon, wait } from "/static/js/table/dom.js";
import { flyIn, flyOut, wiggle } from "/static/js/table/motion.js";
import { boxOf, headcount, nameOf } from "/static/js/table/seats.js";
import { sound } from "/static/js/table/sound.js";
import { suitCard } from "./cards.js";
import { add, sumOf, valueOf } from "./frames.js";
import { arrange } from "./hand.js";
import { setChips, tallyPanel } from "./tally.js";

const READING_MS = 900;
const GAIN_MS = 1200;
const WRONG_SUM_MS = 2200;

/**
 * @typedef {{seat: number, laid?: number[], wrong?: number[], drew?: boolean}} LastMove
 * @typedef {{deal: number, deals: number, hand: number[], overlooked: number[], face_up: number[][][], stock_size: number,
 *   out: boolean[], last: LastMove | null, deal_scores: number[], tally: import("./tally.js").Tally}} View
 */

export { intro } from "./intro.js";
export { misses } from "./misses.js";
export const scoreIcon = "star";
export const howToWin = gettext("The most points wins.");
/** @param {number} count */
export const scoreLabel = (count) => fill(ngettext("%(count)s point", "%(count)s points", count), { count });

/** It grows with every set. What is left in hand comes off when the deal ends. @param {Snapshot<View>} snapshot @param {number} seat */
export const pointsInPlay = ({ view, turn }, seat) => (turn === null ? 0 : add(view.face_up[seat].flat()));

/** @type {Rounds} */
export const rounds = {
  ended: (before, after) => after.view.deal > before.view.deal || (before.status === "playing" && after.status === "finished"),
  recap: tallyPanel,
};

/** @param {Snapshot<View>} snapshot @param {number} seat */
export function besideSeat({ view }, seat) {
  const out = view.out[seat] && el("span.out", {}, gettext("out"));
  return el("div.face-up", {}, out, ...view.face_up[seat].slice(out ? -1 : -2).map(setChips));
}

/** @param {Stage} stage @returns {GameView} */
export function create(stage) {
  const stockSize = el("b");
  const stockLabel = el("span");
  const stock = el("button.stock", { click: draw }, el("i.card.card-back", {}, stockSize), stockLabel);
  const laid = el("div.laid", { "aria-hidden": true });
  const lay = el("button.button.big.sunny.lay", { click: layChosen }, icon("tick"), gettext("Lay down"));
  const note = el("div.lesson-note.panel", { hidden: "" });
  const area = el("div.tens-area", {}, el("div.row.centred", {}, stock, laid), lay, note);
  /** How often each value has come up. Suits are only for show, so they simply take turns. */
  const seen = Array.from({ length: 10 }, (_, value) => value);
  /** @type {Snapshot<View> | null} */
  let shown = null;

  const held = () => [...stage.hand.querySelectorAll("button")];
  const chosen = () => held().filter((card) => card.getAttribute("aria-pressed") === "true");

  function draw() {
    if (stage.canPlay()) stage.play({ type: "draw" });
  }

  function layChosen() {
    if (!stage.canPlay()) return;
    if (chosen().length >= 2) return stage.play({ type: "lay", cards: chosen().map(valueOf) });
    say(el("p", {}, gettext("First tap two cards or more.")));
    wiggle(note);
  }

  /** @param {HTMLElement[]} lines */
  function say(...lines) {
    note.hidden = !lines.length;
    note.replaceChildren(...lines);
  }

  /** @param {number} value */
  function handCard(value) {
    const card = suitCard("button", value, seen[value]++);
    card.setAttribute("aria-pressed", "false");
    card.addEventListener("click", () => {
      if (!stage.canPlay()) return;
      card.setAttribute("aria-pressed", String(!chosen().some((other) => other === card)));
      arrange(stage.hand, card);
      const helped = shown?.aids.includes("running_sum") && chosen().length;
      say(...(helped ? [el("p.sum", {}, sumOf(chosen().map(valueOf)))] : []));
      if (helped) stage.announce(note.innerText);
    });
    return card;
  }

  /** Keeps the cards that stay, so that they neither jump nor change suit. @param {number[]} values */
  function renderHand(values) {
    const spare = held();
    const cards = values.map((value) => {
      const index = spare.findIndex((card) => valueOf(card) === value);
      return index < 0 ? handCard(value) : spare.splice(index, 1)[0];
    });
    for (const card of cards) card.setAttribute("aria-pressed", "false");
    const fresh = cards.filter((card) => !card.isConnected);
    stage.hand.replaceChildren(...cards);
    arrange(stage.hand);
    return fresh;
  }

  /** @param {Snapshot<View>} snapshot */
  function explain({ view: { last }, seat }) {
    if (!last?.wrong?.length || last.seat !== seat) return [];
    const next = last.drew ? gettext("Not a multiple of ten. That was your second try.") : gettext("Not a multiple of ten. Try again!");
    return [el("p.sum", {}, sumOf(last.wrong)), el("p", {}, next)];
  }

  /** @param {Snapshot<View>} before @param {Snapshot<View>} after @param {number} seat @param {number[]} values */
  async function animateLay(before, after, seat, values) {
    const own = seat === after.seat && chosen().length === values.length ? chosen() : [];
    const origins = values.map((_, index) => own[index]?.getBoundingClientRect() ?? boxOf(seat));
    const cards = values.map((value, index) => {
      const card = suitCard("div", value, seen[value] + index);
      if (own[index]) card.replaceChildren(...own[index].children);
      if (own[index]) card.className = own[index].className;
      return card;
    });
    for (const card of own) card.remove();
    laid.replaceChildren(...cards);
    await Promise.all(cards.map((card, index) => flyIn(card, origins[index], index * 60)));
    sound(own.length ? "right" : "card");
    say(el("p.sum", {}, sumOf(values)));
    stage.announce(`${nameOf(before, seat)}: ${sumOf(values)}`);
    await wait(READING_MS);
    await Promise.all(cards.map((card) => flyOut(card, boxOf(seat))));
    laid.replaceChildren();
    const [box, points] = [boxOf(seat), el("b.gained", { "aria-hidden": true }, `+${add(values)}`)];
    // In shares of the window, so that it stays in view if the tablet is turned.
    Object.assign(points.style, { left: `${(100 * (box.left + box.width / 2)) / innerWidth}%`, top: `${(100 * box.top) / innerHeight}%` });
    document.body.append(points);
    wait(GAIN_MS).then(() => points.remove());
  }

  return {
    /** @param {Snapshot<View>} snapshot */
    render(snapshot) {
      const { view } = (shown = snapshot);
      if (!area.isConnected) stage.centre.replaceChildren(area);
      const deal = fill(gettext("Deal %(deal)s of %(deals)s"), { deal: view.deal + 1, deals: view.deals });
      stage.goal.replaceChildren(el("span", {}, gettext("Make 10, 20, 30 or 40"), view.deals > 1 && el("small", {}, deal)));
      stockSize.textContent = String(view.stock_size);
      stockLabel.textContent = view.stock_size ? gettext("No set? Take a card") : gettext("No set? I’m done");
      stock.classList.toggle("empty", !view.stock_size);
      renderHand(view.hand);
      say(...explain(snapshot));
      const isFirstTurn = snapshot.turn === snapshot.seat && snapshot.turn_number < snapshot.seats.length;
      if (stage.coaching && isFirstTurn && note.hidden) {
        say(el("p.coach", {}, icon("down"), gettext("Tap your cards"))); // the heading says which
      }
    },

    /** @param {Snapshot<View>} before @param {Snapshot<View>} after */
    async animate(before, after) {
      const { last } = after.view;
      if (!last) return;
      say();
      if (last.laid) await animateLay(before, after, last.seat, last.laid);
      else if (last.wrong?.length) {
        say(...explain(after));
        stage.announce(note.innerText);
        sound("bust");
        await Promise.all([wiggle(note), wait(last.drew ? WRONG_SUM_MS : READING_MS)]);
      } else if (last.drew) {
        const heads = headcount(after, last.seat);
        const did = before.view.stock_size
          ? ngettext("%(name)s takes a card.", "%(name)s take a card.", heads)
          : ngettext("%(name)s is out.", "%(name)s are out.", heads);
        stage.announce(fill(did, { name: nameOf(after, last.seat) }));
      }
      const from = stock.querySelector(".card")?.getBoundingClientRect() ?? boxOf(last.seat);
      if (last.seat === after.seat) {
        await Promise.all(renderHand(after.view.hand).map((card, index) => flyIn(card, from, index * 70)));
      } else if (after.view.stock_size < before.view.stock_size) {
        const back = el("i.card.card-back");
        laid.replaceChildren(back);
        await flyOut(back, boxOf(last.seat));
        laid.replaceChildren();
      }
    },
  };
}
