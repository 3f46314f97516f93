/** What is said about the last card: to everyone on a note, and to a child who listens. */

import { isAnswer, isInReach } from "./course.js";
import { el, fill, icon } from "/static/js/table/dom.js";
import { headcount, nameOf } from "/static/js/table/seats.js";

/** 22 + 5 = 27 = 9 × 3. @param {number} total @param {number} card @param {number} multiple */
export function sumLine(total, card, multiple) {
  const made = total + card;
  const sum = total ? `${total} + ${card} = ` : "";
  return el("p.sum", {}, sum, el("mark", {}, String(made)), " ", el("span.fact", {}, `= ${made / multiple} × ${multiple}`));
}

/** @param {MultiplesSnapshot} snapshot @param {LastPlay} last @param {Leap} leap as the track draws it */
export function describe(snapshot, last, { traps }) {
  const values = { name: nameOf(snapshot, last.seat), card: last.card, total: snapshot.view.total };
  const withTotal = values.total !== null && !last.bust;
  const heads = headcount(snapshot, last.seat);
  const plays = withTotal
    ? ngettext("%(name)s plays %(card)s. The total is %(total)s.", "%(name)s play %(card)s. The total is %(total)s.", heads)
    : ngettext("%(name)s plays %(card)s.", "%(name)s play %(card)s.", heads);
  const numbers = traps.map(({ label }) => label).filter(Number).join(", ");
  const jump = numbers ? fill(gettext("A jump over %(numbers)s!"), { numbers }) : gettext("A jump!");
  return fill(plays, values) + (traps.length ? ` ${jump}` : "");
}

/** The note's lines, if the last card bust or wrapped. @param {MultiplesSnapshot} snapshot */
export function explain(snapshot) {
  const { last, multiple } = snapshot.view;
  if (last?.wrap) {
    const { reached, total } = last.wrap;
    const again = el("p", {}, icon("again"), " ", fill(gettext("We go on from %(total)s."), { total }));
    const sum = el("p.sum.wrapped", {}, `${reached} − ${reached - total} = `, el("mark", {}, String(total)));
    return isAnswer(snapshot, reached - total) ? [again] : [sum, again];
  }
  if (!last?.bust) return [];
  const line = isInReach(snapshot, last.reached)
    ? sumLine(last.from, last.card, multiple)
    : el("p.sum", {}, `${last.from} + ${last.card} = `, el("mark", {}, String(last.reached)), " ", icon("trap"));
  const sum = el("div", {}, line, digitSum(last.reached, multiple));
  const outcome = el("p", {}, outcomeOf(snapshot, last.seat, last.bust));
  return isAnswer(snapshot, last.reached) ? [outcome] : [sum, outcome];
}

/** @param {MultiplesSnapshot} snapshot @param {number} seat @param {NonNullable<LastPlay["bust"]>} bust */
function outcomeOf(snapshot, seat, { taken: count, instead }) {
  if (!instead) {
    const takes =
      headcount(snapshot, seat) > 1
        ? ngettext("%(name)s take %(count)s card.", "%(name)s take %(count)s cards.", count)
        : ngettext("%(name)s takes %(count)s card.", "%(name)s takes %(count)s cards.", count);
    return count ? fill(takes, { name: nameOf(snapshot, seat), count }) : gettext("No cards to take.");
  }
  const take = ngettext("You take %(count)s card.", "You take %(count)s cards.", count);
  const kindly = instead.length
    ? fill(gettext("Oops! The %(card)s would have worked."), { card: instead[0] })
    : gettext("Bad luck! You had no other way.");
  return `${kindly} ${count ? fill(take, { count }) : gettext("No cards to take.")}`;
}

/** On 3s and 9s the digits give a multiple away. @param {number} made @param {number} multiple */
function digitSum(made, multiple) {
  if (made < 10 || (multiple !== 3 && multiple !== 9)) return null;
  const digits = [...String(made)].map(Number);
  const sum = `${digits.join(" + ")} = ${digits.reduce((a, b) => a + b)}`;
  return el("p.digits", {}, fill(gettext("Its digits: %(sum)s, a multiple of %(multiple)s too."), { sum, multiple }));
}

/** What the game is about. It has a place for the number. @param {Snapshot} snapshot */
export const goalOf = ({ stars }) => (stars ? gettext("Jump the multiples of %(number)s") : gettext("Don’t make a multiple of %(number)s"));
