/** Who leads, and what the last rounds can still change. It is pure, and never says who is last. */

const LAST_ROUNDS = 3;

/** @param {MultiplesView} view */
export const roundsLeft = ({ hand_sizes }) => Math.max(...hand_sizes);

/** @param {MultiplesSnapshot} snapshot */
function aheadOf({ view, scores }) {
  if (!scores) return [];
  return view.leaders ?? [...scores.keys()].filter((seat) => scores[seat] === Math.min(...scores));
}

/** Who wears a crown: nobody, while that would single out the rest. @param {MultiplesSnapshot} snapshot */
export function leaders(snapshot) {
  const ahead = aheadOf(snapshot);
  return 2 * ahead.length <= snapshot.seats.length ? ahead : [];
}

/**
 * The best news that is true for this seat.
 * @param {MultiplesSnapshot} snapshot
 * @returns {{kind: "leads" | "shares" | "bust"} | {kind: "toLead" | "toWin", stars: number} | null}
 */
export function outlookOf(snapshot) {
  const { view, scores, seat } = snapshot;
  const left = roundsLeft(view);
  if (!left || left > LAST_ROUNDS) return null;
  const bust = view.pile.length ? /** @type {const} */ ({ kind: "bust" }) : null;
  if (seat === null || !scores) return bust;

  const ahead = aheadOf(snapshot);
  if (ahead.length === 1 && ahead[0] === seat) return { kind: "leads" };
  const onOffer = view.stars_to_play_for?.[seat] ?? 0;
  const needed = view.stars && scores[seat] === scores[ahead[0]] ? view.stars[ahead[0]] - view.stars[seat] + 1 : Infinity;
  if (needed <= onOffer) return { kind: "toLead", stars: needed };
  if (ahead.includes(seat)) return { kind: "shares" };
  return onOffer ? { kind: "toWin", stars: onOffer } : bust;
}
