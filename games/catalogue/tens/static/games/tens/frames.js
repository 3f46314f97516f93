/** Ten frames that fill as cards are added, and the plain cards that fill them. */

import { el } from "/static/js/table/dom.js";

const COLOURS = [1, 3, 2, 6, 5];

/** @param {number[]} cards */
export const add = (cards) => cards.reduce((sum, card) => sum + card, 0);

/** @param {number[]} cards */
export const sumOf = (cards) => (cards.length > 1 ? `${cards.join(" + ")} = ${add(cards)}` : String(cards[0]));

/** @param {number} place of a card within its set */
export const colourAt = (place) => `suit-${COLOURS[place % COLOURS.length]}`;

/** A dot for each point, in its card's colour. The last card's pop in. @param {number[]} cards @param {number} [total] */
export function tenFrames(cards, total = add(cards)) {
  const dots = cards.flatMap((card, place) =>
    Array.from({ length: card }, (_, step) => el(`i.dot.${colourAt(place)}.${place === cards.length - 1 ? "new" : ""}`, { "--step": step })),
  );
  const frames = Array.from({ length: Math.max(Math.ceil(total / 10), 1) }, (_, frame) =>
    el("span.ten-frame", {}, ...Array.from({ length: 10 }, (_, cell) => dots[frame * 10 + cell] ?? el("i"))),
  );
  return el("div.ten-frames", { "aria-hidden": true, "--frames": frames.length }, ...frames);
}

/** @param {number} value @param {(tile: HTMLElement) => void} tapped */
export function tile(value, tapped) {
  const button = el("button.tile", { "data-index": value, "aria-pressed": false, click: () => tapped(button) }, String(value));
  return button;
}

/** @param {HTMLElement} card */
export const valueOf = (card) => Number(card.dataset.index);

/** Points at the tiles to tap, for the eye and for a screen reader. @param {HTMLElement[]} tiles @param {HTMLElement[]} wanted */
export function pointAt(tiles, wanted) {
  for (const each of tiles) each.setAttribute("aria-current", String(wanted.includes(each)));
}
