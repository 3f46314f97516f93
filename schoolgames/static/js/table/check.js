/** The quick check: a made-up total, and the child taps every card that would bust on it. */

import { numberCard } from "./cards.js";
import { cover, el, fill, icon, wait } from "./dom.js";
import { wiggle } from "./motion.js";
import { sound } from "./sound.js";

const CARDS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
const PRAISE_MS = 1600;

/** 22 + 5 = 27 = 9 × 3. @param {number} total @param {number} card @param {number} multiple */
export function sumLine(total, card, multiple) {
  const made = total + card;
  const sum = total ? `${total} + ${card} = ` : "";
  return el("p.sum", {}, sum, el("mark", {}, String(made)), ` = ${made / multiple} × ${multiple}`);
}

/** @param {Stage} stage @param {Question} question @param {Snapshot} snapshot */
export async function askCheck(stage, question, snapshot) {
  const { multiple } = snapshot.view;
  const picked = await pick(question, snapshot);
  const { verdict } = await stage.answer(question, { type: "check", picked });
  if (verdict === "right" || verdict === "wrong") {
    await showAnswer(question.total, multiple, verdict === "right");
  }
}

/** @param {Question} question @param {Snapshot} snapshot @returns {Promise<number[] | null>} */
function pick(question, snapshot) {
  const picked = new Set();
  const cards = CARDS.map((value) => {
    const card = numberCard("button", value, "suit-1");
    card.setAttribute("aria-pressed", "false");
    card.append(icon("tick"));
    card.addEventListener("click", () => {
      if (!picked.delete(value)) picked.add(value);
      card.setAttribute("aria-pressed", String(picked.has(value)));
    });
    return card;
  });
  const task = el(
    "p",
    { id: "check-task" },
    el("b", {}, fill(gettext("Tap every card that makes a multiple of %(multiple)s."), snapshot.view)),
  );
  return new Promise((resolve) => {
    const done = () => (picked.size ? resolve([...picked]) : wiggle(task));
    cover(
      el(
        "section.panel.stack.centred.check",
        { role: "dialog", "aria-labelledby": "check-title", "aria-describedby": "check-total check-task" },
        el("h2", { id: "check-title" }, gettext("Quick check")),
        el("p.check-total", { id: "check-total" }, gettext("If the total is"), el("b", {}, String(question.total))),
        task,
        el("div.check-cards", {}, ...cards),
        el(
          "div.row.centred",
          {},
          el("button.button.quiet.soft", { click: () => resolve(null) }, gettext("Skip")),
          el("button.button.big", { click: done }, icon("tick"), gettext("Done")),
        ),
      ),
    );
  });
}

/** @param {number} total @param {number} multiple @param {boolean} right */
function showAnswer(total, multiple, right) {
  const busting = CARDS.filter((card) => (total + card) % multiple === 0);
  const hint = ngettext("Look, this was the card:", "Look, these were the cards:", busting.length);
  if (right) sound("right");
  return new Promise((resolve) => {
    cover(
      el(
        "section.panel.stack.centred",
        { role: "dialog", "aria-labelledby": "check-title", "aria-describedby": "check-sums" },
        el("h2", { id: "check-title" }, right ? gettext("Spot on!") : hint),
        el("div.check-cards.few", {}, ...busting.map((card) => numberCard("div", card, "suit-1"))),
        el("div.check-sums", { id: "check-sums" }, ...busting.map((card) => sumLine(total, card, multiple))),
        el("button.button.big", { click: resolve }, icon("play"), gettext("Back to the game")),
      ),
    );
    if (right) wait(PRAISE_MS).then(resolve);
  });
}
