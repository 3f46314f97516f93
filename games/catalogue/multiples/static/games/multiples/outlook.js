/** The table's rim: how many rounds are left, and in the last ones what is still to play for. */

import { CARDS } from "./course.js";
import { outlookOf, roundsLeft } from "./standings.js";
import { el, fill, icon } from "/static/js/table/dom.js";

/** @param {MultiplesSnapshot} snapshot @returns {{element: HTMLElement, news: string}} */
export function outlook(snapshot) {
  const count = roundsLeft(snapshot.view);
  const label = fill(ngettext("%(count)s round to go", "%(count)s rounds to go", count), { count });
  const pips = CARDS.map((round) => el(round > CARDS.length - count ? "i" : "i.played"));
  const rounds = el("span.rounds-left", { role: "img", "aria-label": label }, ...pips);
  const [icons, news] = inWords(outlookOf(snapshot));
  const element = el("div.outlook", {}, news && el("p", {}, el("span.signs", {}, ...icons.map(sign)), news), rounds);
  return { element, news };
}

/** @param {string} name */
const sign = (name) => el("span", { "data-icon": name }, icon(name));

/** @param {ReturnType<typeof outlookOf>} prospect @returns {[icons: string[], text: string]} */
function inWords(prospect) {
  if (!prospect) return [[], ""];
  if ("stars" in prospect) {
    const count = prospect.stars;
    const stars = Array(count).fill("star");
    if (prospect.kind === "toWin") return [stars, fill(ngettext("You can still win %(count)s star", "You can still win %(count)s stars", count), { count })];
    return [[...stars, "play", "crown"], fill(ngettext("%(count)s star more to lead", "%(count)s stars more to lead", count), { count })];
  }
  if (prospect.kind === "bust") return [["trap"], gettext("One trap can change it all")];
  return [["crown"], prospect.kind === "leads" ? gettext("You’re in the lead!") : gettext("You share the lead!")];
}
