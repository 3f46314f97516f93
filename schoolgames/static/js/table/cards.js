/** Card faces, and the fan that a hand makes. */

import { el } from "./dom.js";

const CARDS_IN_A_ROW = 5; // on a phone, where ten would be too narrow to tap

/** @param {string} tag @param {number} value @param {string} suit @param {boolean} [dots] */
export function numberCard(tag, value, suit, dots) {
  const label = tag === "button" ? String(value) : undefined;
  const attributes = { "data-index": value, "aria-label": label };
  const frame = dots && el("span.card-dots", {}, ...Array.from({ length: value }, () => el("i")));
  const face = el("span.card-value", {}, String(value));
  return el(`${tag}.card.${suit}.${dots ? "with-dots" : ""}`, attributes, face, frame);
}

/** Tells the style sheet how far each card is from the middle of its row. @param {HTMLElement} hand */
export function fan(hand) {
  const count = hand.children.length;
  hand.style.setProperty("--count", String(count));
  [...hand.children].forEach((card, index) => {
    if (!(card instanceof HTMLElement)) return;
    const rowStart = index - (index % CARDS_IN_A_ROW);
    const inRow = Math.min(count - rowStart, CARDS_IN_A_ROW);
    card.style.setProperty("--offset", String(index - (count - 1) / 2));
    card.style.setProperty("--row-offset", String(index - rowStart - (inRow - 1) / 2));
  });
}
