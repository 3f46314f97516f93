/** Keeps the wall and the projector up to date. games/lessons/news.py says what they are told. */

import { Line } from "./line.js";

const ASK_EVERY_MS = 2000;

/** @typedef {{versions: Record<string, string>, meters: Record<string, number>, lit: string[]}} News */

/** @type {News | undefined} */
let news;

/** @param {string} selector */
const all = (selector) => /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector));

function fetchWhatIsOutdated() {
  for (const part of all("[data-part]:not(.htmx-request)")) {
    const { part: name = "", version } = part.dataset;
    if (news && news.versions[name] !== version) part.dispatchEvent(new Event("outdated"));
  }
}

function showWhatMoves() {
  if (!news) return;
  for (const meter of all("[data-meter]")) {
    const value = news.meters[meter.dataset.meter ?? ""];
    if (value === undefined) continue;
    if (meter instanceof SVGRectElement) meter.setAttribute("width", `${value}%`);
    else meter.textContent = String(value);
  }
  for (const light of all("[data-light]")) light.classList.toggle("lit", news.lit.includes(light.dataset.light ?? ""));
}

new Line(document.getElementById("news")?.dataset.url ?? "", {
  hear(message) {
    news = message;
    showWhatMoves();
    fetchWhatIsOutdated();
  },
  turnedAway: () => location.reload(),
  // A wall that has stopped must not look like a class that has.
  reachable: (online) => document.getElementById("out-of-date")?.toggleAttribute("hidden", online),
  askEveryMs: () => ASK_EVERY_MS,
});

// A fetch may fail, time out, or be overtaken by more news.
setInterval(fetchWhatIsOutdated, ASK_EVERY_MS);
document.addEventListener("htmx:afterSwap", showWhatMoves);
