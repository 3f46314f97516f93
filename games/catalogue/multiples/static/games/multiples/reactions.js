/** How the robots take a move. The Clever ones say what they are saving, and later what it was good for. */

import { fill } from "/static/js/table/dom.js";
import { onTakeDown } from "/static/js/table/lifetime.js";

/** @type {Map<number, number>} by seat, the card that a robot has said it is saving */
const saved = new Map();

/** @type {Map<number, number>} by the cards left, the seat that spoke first in that round */
const speakers = new Map();

onTakeDown(() => [saved, speakers].forEach((each) => each.clear()));

/** They all have the same plan, so one a round is enough. @param {Snapshot} snapshot */
export function planIn({ view: { last, hand_sizes } }) {
  if (!last?.keeps) return undefined;
  const round = hand_sizes[last.seat];
  if (!speakers.has(round)) speakers.set(round, last.seat);
  if (speakers.get(round) !== last.seat) return undefined;
  saved.set(last.seat, last.keeps);
  return fill(gettext("My %(card)s is safe. I’ll save it."), { card: last.keeps });
}

/** They wince at a child's bust, and never laugh. @type {NonNullable<GameModule["reactionOf"]>} */
export function reactionOf(snapshot, seat) {
  const { view: { last }, turn, seats, question } = snapshot;
  if (last?.seat !== seat) {
    if (last?.bust && seats[last.seat].members.length) return { mood: "oops" };
    return turn === seat && !question ? { mood: "thinking" } : null;
  }
  if (last.bust) return { mood: "oops", remark: gettext("Oops!") };
  const hasPaidOff = saved.get(seat) === last.card;
  return { mood: "happy", remark: hasPaidOff ? fill(gettext("Good thing I saved my %(card)s!"), last) : planIn(snapshot) };
}
