/** The move to try before a first game. */

import { numberCard } from "/static/js/table/cards.js";
import { el, fill, icon } from "/static/js/table/dom.js";
import { tryOut } from "/static/js/table/try-out.js";
import { sumLine } from "./check.js";

/** @param {number} multiple @param {() => void} done */
export function intro(multiple, done) {
  const total = multiple - 1; // so the 1 busts and the 2 does not
  const title = fill(gettext("Don’t make a multiple of %(number)s"), { number: multiple });
  return tryOut(title, done, (judge) => {
    const cards = [1, 2].map((value) => numberCard("button", value, `suit-${value}`));
    cards[0].addEventListener("click", () => {
      cards[0].replaceChildren(cards[0].children[0], icon("trap"));
      judge(false, sumLine(total, 1, multiple));
    });
    cards[1].addEventListener("click", () => judge(true, el("p.sum", {}, `${total} + 2 = ${total + 2}`)));
    const first = [1, 2, 3].map((times) => el("s", {}, String(times * multiple)));
    return [
      el("p.forbidden", {}, icon("trap"), ...first, "…"),
      el("div.try-cards", {}, el("p.check-total", {}, el("b", {}, `${total} +`)), ...cards),
    ];
  });
}
