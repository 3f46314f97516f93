/** Fetches a child from their own pages when a lesson opens, and from a review for the next game. */

import { asking, coverForPause, home, page, url } from "./follow.js";
import { Line } from "./line.js";

const ASK_EVERY_MS = page === "home" ? 4000 : 1500;

/** @type {Line} */
const line = new Line(url, {
  /** @param {import("./follow.js").Directions} directions */
  hear({ lobby, table, paused }) {
    const onward = page === "home" ? (table ?? lobby) : table;
    if (!onward) return coverForPause(paused);
    line.end();
    location.replace(onward);
  },
  turnedAway: () => location.replace(home),
  request: asking,
  askEveryMs: () => ASK_EVERY_MS,
});
