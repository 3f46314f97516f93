/** The end of a game. */

import { byId, dialog, el, fill, icon } from "./dom.js";
import { confetti } from "./motion.js";
import { facesOf, nameOf } from "./seats.js";
import { sound } from "./sound.js";

/** @param {Snapshot} snapshot */
function headline(snapshot) {
  const { winners = [], seat } = snapshot;
  if (!winners.length) return gettext("That’s all for now");
  if (seat !== null && winners.includes(seat)) {
    return winners.length > 1 ? gettext("You share the win!") : gettext("You win!");
  }
  if (winners.length > 1) return gettext("Well played, everyone!");
  return fill(gettext("%(name)s wins. Well played!"), { name: nameOf(snapshot, winners[0]) });
}

/** @param {Snapshot} snapshot @param {GameModule} game */
export function endingPanel(snapshot, game) {
  const { scores, winners = [], seats } = snapshot;
  // In seat order, and on the projector only the winners: nobody is shown as last.
  const results = (scores ? [...seats.keys()] : winners).map((seat) => {
    const won = winners.includes(seat);
    const score = scores?.[seat] ?? 0;
    const label = { role: "img", "aria-label": game.scoreLabel(score) };
    return el(
      won ? "li.winner" : "li",
      {},
      won && icon("crown"),
      won && el("span.unseen", {}, gettext("Winner")),
      facesOf(snapshot, seat),
      el("bdi.seat-name", {}, nameOf(snapshot, seat)),
      scores && el("b", label, icon(game.scoreIcon), String(score)),
    );
  });
  const next = /** @type {HTMLTemplateElement} */ (byId("after-the-game"));
  if (winners.length) {
    sound("end");
    confetti();
  }
  return dialog(
    "ending",
    headline(snapshot),
    el("ul.results.plain", { tabindex: results.length > 8 ? 0 : undefined }, ...results),
    el("p.soft", {}, winners.length ? game.howToWin : gettext("The game stopped early, so nobody wins.")),
    next.content.cloneNode(true),
  );
}
