/** The line that says whose turn it is, and the wait for classmates before a game. */

import { byId, el, fill, icon } from "./dom.js";
import { nameOf } from "./seats.js";

/** @param {import("./state.js").Screen} screen */
export function statusOf({ snapshot, canPlay, nudge }) {
  const { turn, seat, seats, status, paused } = snapshot;
  if (paused) return "";
  if (status === "waiting") return gettext("You have a seat");
  if (status !== "playing" || turn === null) return gettext("Game over");
  if (turn !== seat) {
    const text = seats[turn].away ? gettext("%(name)s is away. A robot will help soon.") : gettext("%(name)s’s turn");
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
