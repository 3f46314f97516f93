/**
 * The track on which the total hops. It is an empty number line: only what lies behind is drawn,
 * and not to scale, so nothing can be read or counted off it. table.css does the moving.
 */

import { el, icon } from "/static/js/table/dom.js";
import { whileMoving } from "/static/js/table/motion.js";
import { suitOf } from "/static/js/table/seats.js";

const LEAPS_DRAWN = 9; // enough to fill the widest track
const HOP_MS = 650;
const JUMP_MS = 1000;
const START_AGAIN_MS = 450;

/** In rem. A longer card looks longer, and each trap has room for its number. @param {Leap} leap */
function spanOf({ card, traps, to }) {
  const moreDigits = Math.max(to.length - 2, 0);
  return Math.max(3.4 + 0.4 * card, 3.6 + traps.length * (2.3 + moreDigits / 2)) + moreDigits;
}

/** @param {Trap} trap */
export function trapAt({ label, hasStar, hasFlag }) {
  const star = hasStar && el("span.star-above", { "data-prize": "" }, icon("star"));
  return el("span.trap", {}, label || icon("trap"), star, hasFlag && el("i.flag"));
}

/** @param {Leap} leap */
function leapAt(leap) {
  return el(
    `div.leap.${suitOf(leap.seat)}`,
    { "--span": `${spanOf(leap)}rem` },
    el("span.arc", {}, el("small", {}, `+${leap.card}`)),
    el("span.stone", {}, leap.from),
    ...leap.traps.map(trapAt),
  );
}

/** One leap by itself, for a question about it. @param {Leap} leap */
export const leapPicture = (leap) => el("div.one-leap", { "aria-hidden": true }, leapAt(leap), el("span.stone", {}, leap.to));

export function track() {
  const lens = el("div.lens");

  /** @param {Leap[]} leaps @param {string} total @param {string} moment @param {HTMLElement} [ahead] */
  function draw(leaps, total, moment, ahead) {
    const drawn = leaps.slice(-LEAPS_DRAWN);
    const hopper = el("p.total", {}, el("span.unseen", {}, gettext("Total")), el("b", {}, total || "?"), el("i.eyes"));
    const span = drawn.length ? spanOf(drawn[drawn.length - 1]) : 0;
    const way = el("div.leaps", { "aria-hidden": true }, ...drawn.map(leapAt));
    lens.replaceChildren(el(`div.course.${moment}`, { "--span": `${span}rem` }, way, ahead, el("div.hopper", {}, hopper)));
  }

  return {
    element: el("div.track", {}, lens),

    /** @param {{total: string, leaps: Leap[]}} course @param {HTMLElement} [ahead] only for the try-out */
    show({ total, leaps }, ahead) {
      draw(leaps, total, "", ahead);
    },

    /** @param {Leap[]} earlier @param {Leap} leap @param {boolean} isBust */
    hop(earlier, leap, isBust) {
      const isJump = leap.traps.length > 0;
      draw([...earlier, leap], leap.to, `hopping.${isBust ? "bust" : isJump ? "jump" : ""}`);
      return whileMoving(isJump ? JUMP_MS : HOP_MS);
    },

    /** After a bust or a wrap. @param {{total: string, leaps: Leap[]}} course */
    startAgain({ total, leaps }) {
      draw(leaps, total, "starting");
      return whileMoving(START_AGAIN_MS);
    },
  };
}
