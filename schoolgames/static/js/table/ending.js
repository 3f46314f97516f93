/** The end of a game. */

import { byId, cover, el, fill, icon } from "./dom.js";
import { confetti } from "./motion.js";
import { facesOf, nameOf } from "./seats.js";
import { sound } from "./sound.js";

/** @param {Snapshot} snapshot */
function headline(snapshot) {
  const { winners, seat } = snapshot;
  if (!winners.length) return gettext("That’s all for now");
  if (winners.includes(seat)) return winners.length > 1 ? gettext("You share the win!") : gettext("You win!");
  if (winners.length > 1) return gettext("Well played, everyone!");
  return fill(gettext("%(name)s wins. Well played!"), { name: nameOf(snapshot, winners[0]) });
}

/** @param {Snapshot} snapshot @param {GameView} game */
export function showEnding(snapshot, game) {
  // In seat order: nobody is shown as last.
  const results = snapshot.scores.map((score, seat) => {
    const won = snapshot.winners.includes(seat);
    return el(
      won ? "li.winner" : "li",
      {},
      won && icon("crown"),
      won && el("span.unseen", {}, gettext("Winner")),
      facesOf(snapshot, seat),
      el("bdi.seat-name", {}, nameOf(snapshot, seat)),
      el("b", { role: "img", "aria-label": game.scoreLabel(score) }, icon(game.scoreIcon), String(score)),
    );
  });
  const next = /** @type {HTMLTemplateElement} */ (byId("after-the-game"));
  cover(
    el(
      "section.panel.stack.centred.ending",
      { role: "dialog", "aria-labelledby": "ending-title" },
      el("h2", { id: "ending-title" }, headline(snapshot)),
      el("ul.results.plain", { tabindex: results.length > 8 ? 0 : undefined }, ...results),
      el("p.soft", {}, game.howToWin),
      next.content.cloneNode(true),
    ),
  );
  if (!snapshot.winners.length) return;
  sound("end");
  confetti();
}
