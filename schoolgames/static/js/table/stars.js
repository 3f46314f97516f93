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
    if (seat === after.seat) flyTo(badge, count);
    else pulse(badge);
  }
}

/** @param {Element} badge @param {number} count */
async function flyTo(badge, count) {
  const { left, top } = badge.getBoundingClientRect();
  const star = el("span.flying-star", { "--left": `${left}px`, "--top": `${top}px` }, icon("star"));
  byId("table").append(star);
  announce(starsLabel(count));
  sound("star");
  await flyIn(star, byId("centre").getBoundingClientRect(), 450);
  star.remove();
  pulse(badge);
}
