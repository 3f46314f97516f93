/** Card faces, and the fan that a hand makes. */

import { el, icon } from "./dom.js";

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
  [...hand.children].forEach((card, index) => {
    if (!(card instanceof HTMLElement)) return;
    const rowStart = index - (index % CARDS_IN_A_ROW);
    const inRow = Math.min(count - rowStart, CARDS_IN_A_ROW);
    card.style.setProperty("--offset", String(index - (count - 1) / 2));
    card.style.setProperty("--row-offset", String(index - rowStart - (inRow - 1) / 2));
  });
}

const SUITS = ["hearts", "spades", "diamonds", "clubs"];
const CORNERS = [[-1, -1], [1, -1], [-1, 1], [1, 1]];
const SIDES = [...CORNERS, [-1, 0], [1, 0]];
/** Where the pips of 1 to 9 lie, as columns and rows from -1 to 1. */
const PIPS = [
  [[0, 0]],
  [[0, -1], [0, 1]],
  [[0, -1], [0, 0], [0, 1]],
  CORNERS,
  [...CORNERS, [0, 0]],
  SIDES,
  [...SIDES, [0, -0.5]],
  [...SIDES, [0, -0.5], [0, 0.5]],
  [...CORNERS, [-1, -0.33], [1, -0.33], [-1, 0.33], [1, 0.33], [0, 0]],
];

/** An ordinary playing card. @param {string} tag @param {number} value @param {number} suit any number */
export function suitCard(tag, value, suit) {
  const name = SUITS[suit % SUITS.length];
  const pips = PIPS[value - 1].map(([column, row]) =>
    el("i.pip", { "--column": column, "--row": row }, icon(name)),
  );
  const attributes = { "data-index": value, "aria-label": String(value), role: tag === "div" ? "img" : undefined };
  return el(`${tag}.card.suit-card.${name}`, attributes, ...pips);
}
