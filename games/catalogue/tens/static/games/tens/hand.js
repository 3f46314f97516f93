/** Fits a hand of any length on the screen: as a fan, as rows of small cards, or as a pile for each value. */

import { fan } from "/static/js/table/cards.js";

const LONGEST_FAN = 10;
const MOST_IN_ROWS = 21;

/** @param {HTMLElement} hand @param {HTMLElement} [tapped] stays on top of its pile, and so keeps the focus */
export function arrange(hand, tapped) {
  const cards = [...hand.querySelectorAll("button")];
  const piled = cards.length > MOST_IN_ROWS;
  hand.classList.toggle("crowded", cards.length > LONGEST_FAN);
  hand.classList.toggle("piled", piled);
  fan(hand);

  // Chosen cards make a pile of their own, above the rest of their value.
  /** @type {Map<string, HTMLElement[]>} */
  const piles = new Map();
  for (const [index, card] of cards.entries()) {
    const key = piled ? `${card.dataset.index} ${card.getAttribute("aria-pressed")}` : String(index);
    piles.set(key, [...(piles.get(key) ?? []), card]);
  }
  for (const pile of piles.values()) {
    const top = pile.find((card) => card === tapped) ?? pile[0];
    const value = Number(top.dataset.index);
    for (const card of pile) card.hidden = card !== top;
    top.dataset.copies = pile.length > 1 ? `×${pile.length}` : "";
    top.setAttribute("aria-label", `${value} ${top.dataset.copies}`.trim());
    top.style.setProperty("--value", String(value));
  }
}
