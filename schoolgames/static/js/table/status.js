/** The line that says whose turn it is, and the wait for classmates before a game. */

import { byId, el, fill, icon } from "./dom.js";
import { headcount, nameOf } from "./seats.js";

/** @param {import("./state.js").Screen} screen @param {GameModule} game */
export function statusOf({ snapshot, tray, canPlay, nudge }, game) {
  const { turn, stars, seat, seats, status, paused } = snapshot;
  if (paused) return "";
  if (status === "waiting") return gettext("You have a seat");
  if (tray && nudge) return gettext("It’s you. No rush!");
  if (tray?.kind === "question") return stars ? gettext("Win a star!") : gettext("One question!");
  if (tray?.kind === "miss" && game.misses?.heading) return game.misses.heading;
  if (tray) return tray.kind === "feedback" && tray.verdict === "right" ? gettext("Spot on!") : gettext("Let’s hop there!");
  if (status !== "playing") return gettext("Game over");
  const own = seat === null ? null : seats[seat];
  const teammate = own && own.members.length > 1 && own.members.find(({ member }) => member === own.answering);
  if (teammate && turn !== seat) return fill(stars ? gettext("This star is for %(name)s") : gettext("This question is for %(name)s"), teammate);
  if (turn === null) return stars ? gettext("The last stars are on their way…") : gettext("One moment…");
  if (turn !== seat) {
    const text = seats[turn].away
      ? ngettext("%(name)s is away. A robot will help soon.", "%(name)s are away. A robot will help soon.", headcount(snapshot, turn))
      : gettext("%(name)s’s turn");
    return fill(text, { name: nameOf(snapshot, turn) });
  }
  if (!canPlay) return gettext("One moment…");
  return nudge ? gettext("It’s you. No rush!") : gettext("Your turn!");
}

/** @param {() => void} start */
export function offerStart(start) {
  byId("centre").replaceChildren(
    el(
      "div.waiting.stack.centred",
      {},
      el("h2", {}, gettext("Waiting for classmates…")),
      el("button.button.big.sunny", { click: start }, icon("play"), gettext("Start now")),
      el("p.small", {}, gettext("Robots take the empty seats.")),
    ),
  );
}
