/** Ordinary playing cards, with pips. */

import { el, icon } from "/static/js/table/dom.js";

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

/** @param {string} tag @param {number} value @param {number} suit any number */
export function suitCard(tag, value, suit) {
  const name = SUITS[suit % SUITS.length];
  const pips = PIPS[value - 1].map(([column, row]) =>
    el("i.pip", { "--column": column, "--row": row }, icon(name)),
  );
  const attributes = { "data-index": value, "aria-label": String(value), role: tag === "div" ? "img" : undefined };
  return el(`${tag}.card.suit-card.${name}`, attributes, ...pips);
}
