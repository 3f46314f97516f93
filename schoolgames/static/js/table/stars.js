/** Stars beside the seats, and their flight there. */

import { announce, byId, el, fill, icon } from "./dom.js";
import { flyIn, pulse } from "./motion.js";
import { sound } from "./sound.js";

/** @param {number} count */
export const starsLabel = (count) => fill(ngettext("%(count)s star", "%(count)s stars", count), { count });

/** @param {number} count */
export const starsBadge = (count) =>
  el("span.stars", { role: "img", "aria-label": starsLabel(count) }, icon("star"), String(count));

/** @param {Snapshot} before @param {Snapshot} after */
export function showNewStars(before, after) {
  for (const [seat, count] of after.stars?.entries() ?? []) {
    const badge = document.querySelector(`[data-seat="${seat}"] .stars`);
    if (!badge || count <= (before.stars?.[seat] ?? count)) continue;
    if (seat === after.seat) announce(starsLabel(count));
    flyTo(badge, seat === after.seat);
  }
}

/** From where the game shows it to be won, if it does. @param {Element} badge @param {boolean} isOwn */
async function flyTo(badge, isOwn) {
  const { left, top, width } = badge.getBoundingClientRect();
  if (!width) return; // a large table shows no one else's
  const prize = document.querySelector(`${isOwn ? "#tray" : "#centre"} [data-prize]`) ?? byId("centre");
  const origin = prize.getBoundingClientRect();
  const star = el(`span.flying-star.${isOwn ? "own" : ""}`, { "--left": `${left}px`, "--top": `${top}px` }, icon("star"));
  byId("table").append(star);
  if (isOwn) sound("star");
  await flyIn(star, origin, isOwn ? 450 : 0);
  star.remove();
  pulse(badge);
}
