/** A child's first game opens with one move to try, which counts for nothing. */

import { numberCard, suitCard } from "./cards.js";
import { sumLine } from "./check.js";
import { announce, dialog, el, fill, icon, wait } from "./dom.js";
import { wiggle } from "./motion.js";
import { sound } from "./sound.js";
import { sumOf } from "./tally.js";

const PRAISE_MS = 1500;

/**
 * @param {string} title
 * @param {(judge: (right: boolean, line: HTMLElement) => void) => HTMLElement[]} parts
 */
function tryOut(title, parts) {
  const feedback = el("div.feedback", { role: "status" }, el("p.coach", {}, icon("hand"), gettext("Try it!")));
  announce(title);
  return new Promise((resolve) => {
    const body = parts((right, line) => {
      line.prepend(icon(right ? "tick" : "cross"), " ");
      line.classList.add(right ? "right" : "wrong");
      feedback.replaceChildren(line);
      sound(right ? "right" : "bust");
      if (right) wait(PRAISE_MS).then(resolve);
      else wiggle(line);
    });
    dialog("intro", title, ...body, feedback, el("button.button.quiet.soft", { click: resolve }, gettext("Skip")));
  });
}

/** @param {Snapshot} snapshot */
export function multiplesIntro({ view: { multiple } }) {
  const total = multiple - 1; // so the 1 busts and the 2 does not
  const title = fill(gettext("Don’t make a multiple of %(number)s"), { number: multiple });
  return tryOut(title, (judge) => {
    const cards = [1, 2].map((value) => numberCard("button", value, `suit-${value}`));
    cards[0].addEventListener("click", () => judge(false, sumLine(total, 1, multiple)));
    cards[1].addEventListener("click", () => judge(true, el("p.sum", {}, sumOf([total, 2]))));
    const first = [1, 2, 3].map((times) => el("s", {}, String(times * multiple)));
    return [
      el("p.forbidden", {}, ...first, "…"),
      el("div.try-cards", {}, el("p.check-total", {}, el("b", {}, `${total} +`)), ...cards),
    ];
  });
}

export function tensIntro() {
  return tryOut(gettext("Which two cards make ten?"), (judge) => {
    /** @type {HTMLElement[]} */
    let chosen = [];
    const cards = [3, 5, 7].map((value, suit) => {
      const card = suitCard("button", value, suit);
      card.addEventListener("click", () => {
        chosen = chosen.length === 1 && chosen[0] !== card ? [chosen[0], card] : [card];
        for (const each of cards) each.setAttribute("aria-pressed", String(chosen.includes(each)));
        const values = chosen.map((each) => Number(each.dataset.index));
        if (values.length === 2) judge(values[0] + values[1] === 10, el("p.sum", {}, sumOf(values)));
      });
      return card;
    });
    return [el("div.try-cards", {}, ...cards)];
  });
}
