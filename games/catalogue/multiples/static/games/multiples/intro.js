/** Two moves to try before a first game: over a trap in plain sight, and over one that is hidden, as they all will be. */

import { goalOf, sumLine } from "./notes.js";
import { track, trapAt } from "./track.js";
import { numberCard } from "/static/js/table/cards.js";
import { announce, el, fill, wait } from "/static/js/table/dom.js";
import { tryOut } from "/static/js/table/try-out.js";

const LOOK_MS = 1500;
const LONGEST_RUN_UP = 3;

/** @type {NonNullable<GameModule["intro"]>} */
export function intro(multiple, done, snapshot) {
  const way = track();
  const hand = el("div.try-cards");
  const traps = [1, 2, 3].map((times) => trapAt({ label: String(times * multiple) }));

  return tryOut(fill(goalOf(snapshot), { number: multiple }), done, (judge, invite) => {
    /** @param {number} trap @param {number} gap the card that lands in it */
    function pose(trap, gap) {
      const [total, label, isFirst] = [trap - gap, String(trap), trap === multiple];
      const runUp = () => way.show({ total: String(total), leaps: [] }, isFirst ? el("div.in-sight", {}, trapAt({ label })) : undefined);
      /** @param {number} card @param {Trap[]} traps */
      const hop = (card, traps) => way.hop([], { seat: 1, card, from: String(total), to: String(total + card), traps }, !traps.length);
      const [falls, jumps] = [gap, gap + 1].map((card) => /** @type {HTMLButtonElement} */ (numberCard("button", card, "suit-1")));

      falls.addEventListener("click", async () => {
        hop(gap, []);
        judge(false, sumLine(total, gap, multiple));
        jumps.focus({ preventScroll: true });
        falls.disabled = true;
        await wait(LOOK_MS);
        if (!jumps.disabled) runUp();
      });
      jumps.addEventListener("click", async () => {
        hop(gap + 1, [{ label, hasStar: Boolean(snapshot.stars) }]);
        judge(true, el("p.sum", {}, `${total} + ${gap + 1} = ${trap + 1}`), !isFirst);
        hand.closest("section")?.focus({ preventScroll: true });
        falls.disabled = jumps.disabled = true;
        await wait(LOOK_MS);
        if (!isFirst || !hand.isConnected) return;
        const nextGap = Math.min(multiple - 1, LONGEST_RUN_UP);
        pose(2 * multiple, nextGap);
        invite(gettext("Now the trap is hidden!"));
        announce(`${gettext("Total")} ${2 * multiple - nextGap}`);
      });
      runUp();
      hand.replaceChildren(...(isFirst ? [falls, jumps] : [jumps, falls]));
    }
    pose(multiple, 1);
    return [el("p.forbidden", {}, ...traps, "…"), way.element, hand];
  });
}
