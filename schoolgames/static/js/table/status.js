/** The line that says whose turn it is, and the wait for classmates before a game. */

import { byId, el, fill, icon } from "./dom.js";
import { nameOf } from "./seats.js";

/** @param {Snapshot} snapshot @param {boolean} canPlay @param {boolean} nudge */
export function showStatus(snapshot, canPlay, nudge) {
  const { turn, seat, seats } = snapshot;
  let text = gettext("Game over");
  if (turn !== null && turn !== seat) {
    const away = gettext("%(name)s is away. A robot will help soon.");
    text = fill(seats[turn].away ? away : gettext("%(name)s’s turn"), { name: nameOf(snapshot, turn) });
  } else if (turn !== null) {
    const yours = nudge ? gettext("It’s you. No rush!") : gettext("Your turn!");
    text = canPlay ? yours : gettext("One moment…");
  }
  byId("status").textContent = text;
}

/** @param {() => void} start */
export function offerStart(start) {
  byId("status").textContent = gettext("You have a seat");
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
