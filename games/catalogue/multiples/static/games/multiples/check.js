/** The quick check: a made-up total, and the child taps every card that would bust on it. */

import { multiplesAids } from "./aids.js";
import { numberCard } from "/static/js/table/cards.js";
import { announce, dialog, el, fill, icon, wait } from "/static/js/table/dom.js";
import { wiggle } from "/static/js/table/motion.js";
import { sound } from "/static/js/table/sound.js";

export const CARDS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
const PRAISE_MS = 1600;

/** 22 + 5 = 27 = 9 × 3. @param {number} total @param {number} card @param {number} multiple */
export function sumLine(total, card, multiple) {
  const made = total + card;
  const sum = total ? `${total} + ${card} = ` : "";
  return el("p.sum", {}, sum, el("mark", {}, String(made)), ` = ${made / multiple} × ${multiple}`);
}

/** @param {number} total @param {number} multiple */
export const trapsOn = (total, multiple) => CARDS.filter((card) => (total + card) % multiple === 0);

/** @param {string[]} aids @param {string} mark the icon on a picked card @param {() => void} [changed] */
export function cardsToPick(aids, mark, changed) {
  /** @type {Set<number>} */
  const picked = new Set();
  const cards = CARDS.map((value) => {
    const card = numberCard("button", value, "suit-1", aids.includes("dots"));
    card.setAttribute("aria-pressed", "false");
    card.append(icon(mark));
    card.addEventListener("click", () => {
      if (!picked.delete(value)) picked.add(value);
      card.setAttribute("aria-pressed", String(picked.has(value)));
      changed?.();
    });
    return card;
  });
  return { cards, picked };
}

/** @type {Questions["ask"]} */
export function ask(question, snapshot, answer) {
  const { cards, picked } = cardsToPick(question.aids, "tick");
  const { members } = snapshot.seats[snapshot.seat ?? 0];
  const member = members.length > 1 && members.find((each) => each.member === question.member);
  const title = member ? fill(gettext("Just you, %(name)s"), member) : gettext("Quick check");
  const total = el("p.check-total", {}, gettext("If the total is"), " ", el("b", {}, String(question.total)));
  const task = el("p.task", {}, fill(gettext("Tap every card that makes a multiple of %(multiple)s."), snapshot.view));
  announce(`${title}. ${total.textContent}. ${task.textContent}`);
  const done = () => (picked.size ? answer({ type: "check", picked: [...picked] }) : wiggle(task));
  return dialog(
    "check",
    title,
    total,
    task,
    ...multiplesAids(question.aids, question.total, snapshot.view.multiple),
    el("div.check-cards", {}, ...cards),
    el(
      "div.row.centred",
      {},
      el("button.button.quiet.soft", { click: () => answer({ type: "check", picked: null }) }, gettext("Skip")),
      el("button.button.big", { click: done }, icon("tick"), gettext("Done")),
    ),
  );
}

/** @type {Questions["explain"]} */
export function explain({ total }, { view: { multiple } }, verdict, done) {
  const right = verdict === "right";
  const busting = trapsOn(total, multiple);
  const hint = ngettext("Look, this was the card:", "Look, these were the cards:", busting.length);
  const sums = busting.map((card) => sumLine(total, card, multiple));
  announce(right ? gettext("Spot on!") : sums.map((line) => line.textContent).join(". "));
  if (right) {
    sound("right");
    wait(PRAISE_MS).then(done);
  }
  return dialog(
    "answer",
    right ? gettext("Spot on!") : hint,
    el("div.check-cards.few", {}, ...busting.map((card) => numberCard("div", card, "suit-1"))),
    el("div.check-sums", {}, ...sums),
    el("button.button.big", { click: done }, icon("play"), gettext("Back to the game")),
  );
}
