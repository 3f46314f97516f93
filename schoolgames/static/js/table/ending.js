/** The end of a game: how it came out, what each child here did well, and what to do next. */

import "../parcel.js";
import { announce, byId, dialog, el, fill, icon, wait } from "./dom.js";
import { onTakeDown } from "./lifetime.js";
import { confetti } from "./motion.js";
import { facesOf, headcount, nameOf } from "./seats.js";
import { sound } from "./sound.js";
import { starsBadge, starsLabel } from "./stars.js";

const NEWS_TRIES = 3;
const BETWEEN_TRIES_MS = 1300;

/** @type {HTMLElement | undefined} asked for once, though a pause has the panel made again */
let news;
/** @type {Element | null} a way on that came with the news, and takes the usual one's place */
let wayOn = null;
let hasCelebrated = false;

onTakeDown(() => ([news, wayOn, hasCelebrated] = [undefined, null, false]));

/** @param {Snapshot} snapshot with one seat's view @param {GameModule} game @returns {Praise} */
export function praiseIn(snapshot, game) {
  const { winners, seats, stars } = snapshot;
  const seat = snapshot.seat ?? 0;
  const highlights = [...(game.highlights?.(snapshot) ?? [])];
  if (stars?.[seat] && seats.length > 1) highlights.unshift({ icon: "star", text: starsLabel(stars[seat]) });
  const hasWon = winners.includes(seat) && winners.length < seats.length;
  return { seat, highlights, earned: hasWon || Boolean(game.earned?.(snapshot)) };
}

/** @param {Snapshot} snapshot @param {Praise[]} praise @param {GameModule} game */
export function endingPanel(snapshot, praise, game) {
  const { scores, stars, winners = [], seats, status } = snapshot;
  const isFinished = status === "finished";
  // In seat order, and on the projector at most the winners: nobody is shown as last.
  const results = (scores ? [...seats.keys()] : winners).map((seat) => resultOf(snapshot, seat, game));
  const howToWin = stars ? `${game.howToWin} ${gettext("Stars break a tie.")}` : game.howToWin;
  const next = /** @type {HTMLTemplateElement} */ (byId("after-the-game"));
  if (praise.some(({ earned }) => earned) || (!scores && isFinished)) celebrate();
  if (isFinished && next.dataset.news) news ??= newsFrom(next.dataset.news);
  const title = (isFinished && snapshot.view && game.headline?.(snapshot)) || headline(snapshot);
  announce([title, ...praise.flatMap(({ highlights }) => highlights.map(({ text }) => text))].join(". ").replace(/!\./g, "!"));
  return dialog(
    "ending",
    title,
    el(
      "div.how-it-went",
      { tabindex: 0 },
      el(
        "div.standings",
        {},
        seats.length > 1 && results.length > 0 && el("ul.results.plain", {}, ...results),
        !isFinished && el("p.soft", {}, gettext("The game stopped early, so nobody wins.")),
        isFinished && seats.length > 1 && results.length > 0 && el("p.soft.small", {}, howToWin),
        ...praise.map((own) => highlightsOf(snapshot, own, praise.length > 1)),
      ),
      news,
    ),
    withWayOn(/** @type {DocumentFragment} */ (next.content.cloneNode(true))),
  );
}

/** @param {Document | DocumentFragment} buttons */
function withWayOn(buttons) {
  if (wayOn) buttons.querySelector(".play-on")?.replaceChildren(wayOn);
  return buttons;
}

/** @param {Snapshot} snapshot */
function headline(snapshot) {
  const { winners = [], seat, status } = snapshot;
  if (status !== "finished") return gettext("That’s all for now");
  if (seat !== null && winners.includes(seat)) {
    return winners.length > 1 ? gettext("You share the win!") : gettext("You win!");
  }
  if (seat !== null) return fill(gettext("Well played, %(name)s!"), { name: nameOf(snapshot, seat) });
  if (winners.length !== 1) return gettext("Well played, everyone!");
  const wins = ngettext("%(name)s wins. Well played!", "%(name)s win. Well played!", headcount(snapshot, winners[0]));
  return fill(wins, { name: nameOf(snapshot, winners[0]) });
}

/** @param {Snapshot} snapshot @param {number} seat @param {GameModule} game */
function resultOf(snapshot, seat, game) {
  const { scores, stars, winners = [] } = snapshot;
  const won = winners.includes(seat);
  return el(
    won ? "li.winner" : "li",
    {},
    won && icon("crown"),
    won && el("span.unseen", {}, gettext("Winner")),
    facesOf(snapshot, seat),
    el("bdi.seat-name", {}, nameOf(snapshot, seat)),
    el(
      "span.counts",
      {},
      scores && el("b", { role: "img", "aria-label": game.scoreLabel(scores[seat]) }, icon(game.scoreIcon), String(scores[seat])),
      stars && starsBadge(stars[seat]),
    ),
  );
}

/** @param {Snapshot} snapshot @param {Praise} praise @param {boolean} isShared */
function highlightsOf(snapshot, { seat, highlights }, isShared) {
  if (!highlights.length) return null;
  const whose = isShared && el("li", {}, facesOf(snapshot, seat ?? 0), el("span.unseen", {}, nameOf(snapshot, seat ?? 0)));
  const items = highlights.map((each, step) => el("li.highlight", { "data-icon": each.icon, "--step": step }, icon(each.icon), each.text));
  return el("ul.highlights.plain", {}, whose, ...items);
}

/** What the game has changed for the child, which takes the server a moment. @param {string} url */
function newsFrom(url) {
  const box = el("div.news", { "aria-live": "polite" });
  const table = byId("table");
  fetchNews(url, table).then((html) => {
    if (!table.isConnected) return;
    box.innerHTML = html;
    wayOn = box.querySelector("[data-leads-on]");
    withWayOn(document);
    if (box.querySelector("[data-earned]")) celebrate();
  });
  return box;
}

/** @param {string} url @param {HTMLElement} table */
async function fetchNews(url, table) {
  const headers = { "X-CSRFToken": table.dataset.csrf ?? "" };
  for (let left = NEWS_TRIES; left >= 0 && table.isConnected; left -= 1) {
    const body = new URLSearchParams(left ? { patient: "" } : {});
    const response = await fetch(url, { method: "POST", body, headers, redirect: "manual" }).catch(() => null);
    if (response?.status === 200) return response.text();
    await wait(BETWEEN_TRIES_MS);
  }
  return "";
}

function celebrate() {
  if (hasCelebrated) return;
  hasCelebrated = true;
  sound("end");
  const cover = byId("cover");
  wait(0).then(() => confetti(cover)); // once the panel is in it
}
