/** The move to try before a first game. */

import { suitCard } from "./cards.js";
import { el } from "/static/js/table/dom.js";
import { tryOut } from "/static/js/table/try-out.js";
import { sumOf } from "./frames.js";

/** @param {number} _handSize @param {() => void} done */
export function intro(_handSize, done) {
  return tryOut(gettext("Which two cards make ten?"), done, (judge) => {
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
