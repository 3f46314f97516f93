/**
 * What the track may show. It is pure, and holds the track's three secrets: the multiples ahead,
 * a hidden total, and the answer to a question that is open.
 */

export const CARDS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

/** @param {MultiplesView} view */
export const totalOf = ({ pile, carried }) => pile.reduce((sum, { card }) => sum + card, carried);

/** The pile, as leaps from where it began. @param {MultiplesSnapshot} snapshot @returns {{total: string, leaps: Leap[]}} */
export function courseOf(snapshot) {
  const { pile, carried, hand_sizes, total } = snapshot.view;
  const played = hand_sizes.reduce((sum, held) => sum + CARDS.length - held, 0);
  // The card that a bust or a wrap left behind jumped nothing: the pile starts on it.
  const cards = !carried && pile.length < played ? pile.slice(1) : pile;
  const start = cards.reduce((rest, { card }) => rest - card, totalOf(snapshot.view));
  let from = start;
  const leaps = cards.map((each) => {
    const leap = leapOf(snapshot, each, from);
    from += each.card;
    return leap;
  });
  if (!leaps.length) return { total: String(start), leaps };
  leaps[0].from = String(start);
  return { total: String(total ?? ""), leaps };
}

/** The last card's leap, which a bust or a wrap takes off the pile. @param {MultiplesSnapshot} snapshot @param {LastPlay} last @returns {Leap} */
export function lastLeap(snapshot, last) {
  const leap = leapOf(snapshot, last, last.from);
  if (last.bust) return { ...leap, to: isAnswer(snapshot, last.reached) ? "" : String(last.reached), traps: [] };
  if (snapshot.view.stars && last.jumped.length && !isAskedAbout(snapshot, last, last.from)) {
    leap.traps = last.jumped.map((_, index) => ({ label: leap.traps[index]?.label ?? "", hasStar: !index }));
  }
  if (!last.wrap) return leap;
  // A trap that is being asked about is drawn alone, and need not be the table's end.
  const end = leap.traps.length === last.jumped.length ? last.jumped.indexOf(last.reached - last.wrap.total) : -1;
  return { ...leap, to: String(last.reached), traps: leap.traps.map((trap, index) => ({ ...trap, hasFlag: index === end })) };
}

/** The jump that a question is about, with no other multiple on it. @param {MultiplesSnapshot} snapshot @param {Question} question @returns {Leap} */
export const askedLeap = (snapshot, question) => leapOf({ ...snapshot, question }, { seat: snapshot.seat ?? 0, card: question.card }, question.total);

/** Whether showing this multiple with its fact would answer the open question. @param {MultiplesSnapshot} snapshot @param {number} product */
export const isAnswer = ({ question }, product) => question?.product === product;

/** Whether this screen may name the fact behind a multiple. @param {MultiplesSnapshot} snapshot @param {number} product */
export const isInReach = ({ view, learning }, product) => !learning || learning.beyond || product <= view.multiple * learning.up_to;

/** A bust that could have been helped, on a fact that is this child's to learn. @param {MultiplesSnapshot | null} before @param {MultiplesSnapshot} after */
export function missIn(before, after) {
  const { last, stars } = after.view;
  if (!before || after.turn_number <= before.turn_number || !stars || !last?.bust?.instead?.length) return null;
  return isInReach(after, last.reached) ? { total: last.from, card: last.card } : null;
}

/** @param {MultiplesSnapshot} snapshot @param {PileCard} played @param {number} from */
const isAskedAbout = ({ question, seat }, played, from) => played.seat === seat && question?.total === from && question.card === played.card;

/** @param {MultiplesSnapshot} snapshot @param {PileCard} played @param {number} from @returns {Leap} */
function leapOf(snapshot, played, from) {
  /** @param {number} total */
  const shown = (total) => (snapshot.view.total === null ? "" : String(total));
  return { seat: played.seat, card: played.card, from: shown(from), to: shown(from + played.card), traps: trapsUnder(snapshot, played, from) };
}

/** @param {MultiplesSnapshot} snapshot @param {PileCard} played @param {number} from @returns {Trap[]} */
function trapsUnder(snapshot, played, from) {
  const { view, question, seat, seats } = snapshot;
  if (question) {
    // Any other trap could be counted, or counted on from.
    const label = question.form === "product" ? "?" : String(question.product);
    return isAskedAbout(snapshot, played, from) ? [{ label, hasStar: Boolean(view.stars) }] : [];
  }
  const isClassic = !view.stars && seat !== null; // which gives no hints
  // Whoever is still answering may be looking at this screen.
  const isNumbered = view.total !== null && !isClassic && (seats[played.seat].answering ?? null) === null;
  const passed = CARDS.slice(0, played.card - 1).map((step) => from + step);
  return passed.filter((total) => total % view.multiple === 0).map((total) => ({ label: isNumbered ? String(total) : "" }));
}
