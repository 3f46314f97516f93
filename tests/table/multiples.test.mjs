import assert from "node:assert/strict";
import { test } from "node:test";

import { CARDS, askedLeap, courseOf, isInReach, lastLeap, missIn } from "../../games/catalogue/multiples/static/games/multiples/course.js";
import { leaders, outlookOf } from "../../games/catalogue/multiples/static/games/multiples/standings.js";

/** On 7s, seat 0 has just taken the total from 51 to 59. */
function table({ view = {}, answering = [], ...rest } = {}) {
  return {
    seat: 0,
    turn_number: 3,
    scores: [0, 0, 0, 0],
    question: null,
    seats: [0, 1, 2, 3].map((seat) => (answering.includes(seat) ? { answering: 0 } : {})),
    ...rest,
    view: {
      multiple: 7,
      hand_sizes: [9, 10, 9, 9],
      carried: 40,
      pile: [{ seat: 2, card: 5 }, { seat: 3, card: 6 }, { seat: 0, card: 8 }],
      total: 59,
      stars: [0, 0, 0, 0],
      last: { seat: 0, card: 8, from: 51, reached: 59, jumped: [56] },
      ...view,
    },
  };
}

const asked = (form) => ({ form, product: 56, total: 51, card: 8 });
const labels = (leaps) => leaps.map(({ traps }) => traps.map(({ label }) => label));
const numbersOn = ({ total, leaps }) => [total, ...leaps.flatMap(({ from, to }) => [from, to]), ...labels(leaps).flat()].filter(Number).map(Number);

test("the track numbers the multiples that have been jumped", () => {
  assert.deepEqual(labels(courseOf(table()).leaps), [["42"], ["49"], ["56"]]);
});

test("on any table and after any card the track shows nothing beyond the total", () => {
  for (let multiple = 2; multiple <= 20; multiple += 1) {
    for (let carried = 1; carried < 12 * multiple; carried += 1) {
      for (const card of CARDS) {
        const total = carried + card;
        const course = courseOf(table({ view: { multiple, carried, total, pile: [{ seat: 0, card }] } }));
        assert.equal(Math.max(...numbersOn(course)), total);
      }
    }
  }
});

test("an open question leaves only its own trap, without the number if that is what it asks", () => {
  for (const [form, label] of [["times", "56"], ["division", "56"], ["product", "?"]]) {
    const snapshot = table({ question: asked(form) });
    assert.deepEqual(labels(courseOf(snapshot).leaps), [[], [], [label]]);
    assert.deepEqual(labels([lastLeap(snapshot, snapshot.view.last), askedLeap(snapshot, snapshot.question)]), [[label], [label]]);
  }
});

test("a classmate who jumps or busts on the same multiple does not answer an open question", () => {
  const snapshot = table({ question: asked("product") });
  const jump = lastLeap(snapshot, { seat: 1, card: 4, from: 54, reached: 58, jumped: [56] });
  const bust = lastLeap(snapshot, { seat: 1, card: 2, from: 54, reached: 56, jumped: [], bust: {} });
  assert.deepEqual(numbersOn({ leaps: [jump, bust] }), [54, 58, 54]);
});

test("a friend's screen does not number a jump that is still being answered", () => {
  assert.deepEqual(labels(courseOf(table({ seat: 1, answering: [0] })).leaps), [["42"], ["49"], [""]]);
});

test("a hidden total leaves only the number on which the pile began", () => {
  const snapshot = table({ view: { total: null } });
  assert.deepEqual(numbersOn(courseOf(snapshot)), [40]);
  assert.deepEqual(numbersOn({ leaps: [lastLeap(snapshot, snapshot.view.last), askedLeap(snapshot, asked("product"))] }), []);
});

test("the classic game numbers no trap and offers no star, but the projector numbers them", () => {
  const classic = table({ view: { stars: undefined } });
  assert.deepEqual(lastLeap(classic, classic.view.last).traps, [{ label: "" }]);
  assert.deepEqual(labels(courseOf({ ...classic, seat: null }).leaps), [["42"], ["49"], ["56"]]);
});

test("the card that a bust leaves behind has jumped nothing, and a game's first card has", () => {
  const view = { carried: 0, total: 8, pile: [{ seat: 0, card: 8 }] };
  assert.deepEqual(courseOf(table({ view })), { total: "8", leaps: [] });
  assert.deepEqual(labels(courseOf(table({ view: { ...view, hand_sizes: [9, 10, 10, 10] } })).leaps), [["7"]]);
});

test("the flag stands on the table's end, even when the card goes on past another multiple", () => {
  const last = { seat: 1, card: 10, from: 68, reached: 78, jumped: [70, 77], wrap: { reached: 78, total: 8 } };
  const { to, traps } = lastLeap(table(), last);
  assert.deepEqual([to, traps.map(({ hasFlag }) => hasFlag)], ["78", [true, false]]);
});

test("a bust past the table is taught only to a child who knows the table", () => {
  const bust = (reached, beyond) => {
    const last = { seat: 0, card: 3, from: reached - 3, reached, bust: { instead: [1] } };
    return missIn({ turn_number: 2 }, table({ view: { last }, learning: { up_to: 10, beyond } }));
  };
  assert.deepEqual([bust(70, false), bust(133, false), bust(133, true)], [{ total: 67, card: 3 }, null, { total: 130, card: 3 }]);
});

test("a bust's fact is named past the table's end only to a child who is ready, and on the projector", () => {
  const named = (learning) => [70, 77, 133].map((product) => isInReach(table({ learning }), product));
  assert.deepEqual(named({ up_to: 10, beyond: false }), [true, false, false]);
  assert.deepEqual(named({ up_to: 12, beyond: false }), [true, true, false]);
  assert.deepEqual(named({ up_to: 10, beyond: true }), [true, true, true]);
  assert.deepEqual(named(null), [true, true, true]);
});

test("crowns never single out the few who have none", () => {
  const crowned = (scores) => leaders(table({ scores, view: { stars: undefined } }));
  assert.deepEqual([[0, 0, 0, 0], [0, 0, 0, 9], [0, 4, 0, 9], null].map(crowned), [[], [], [0, 2], []]);
});

test("the last three rounds tell each child the best that is true", () => {
  const late = (stars, ahead, { scores = [0, 0, 0, 0], left = 3, onOffer = left } = {}) =>
    outlookOf(table({ scores, view: { stars, leaders: ahead, hand_sizes: Array(4).fill(left), stars_to_play_for: Array(4).fill(onOffer) } }));
  assert.equal(late([5, 1, 1, 1], [0], { left: 4 }), null);
  assert.deepEqual(late([5, 1, 1, 1], [0]), { kind: "leads" });
  assert.deepEqual(late([5, 5, 1, 1], [0, 1]), { kind: "toLead", stars: 1 });
  assert.deepEqual(late([3, 5, 1, 1], [1]), { kind: "toLead", stars: 3 });
  assert.deepEqual(late([2, 5, 1, 1], [1]), { kind: "toWin", stars: 3 });
  assert.deepEqual(late([6, 5, 1, 1], [1], { scores: [9, 0, 0, 0] }), { kind: "toWin", stars: 3 });
  assert.deepEqual(late([2, 5, 1, 1], [1], { onOffer: 0 }), { kind: "bust" });
});
