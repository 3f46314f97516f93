/** The two things that a child does with their cards after a deal. Each calls `done` when it is over. */

import { announce, el, fill, icon, wait } from "/static/js/table/dom.js";
import { keypad } from "/static/js/table/keypad.js";
import { pulse, wiggle } from "/static/js/table/motion.js";
import { sound } from "/static/js/table/sound.js";
import { add, colourAt, pointAt, sumOf, tenFrames, tile, valueOf } from "./frames.js";

const MOST_TENS_DRAWN = 20;
const HINT_AFTER_MS = 6000;
const LOOK_MS = 750;

/** The tens that have been made, each as a full frame. @param {number} tens @param {boolean} [isCounted] with 10, 20, 30… under them */
export function shelfOf(tens, isCounted) {
  /** @param {string} label */
  const ten = (label) => el("span.ten", {}, el("i"), label);
  const drawn = tens > MOST_TENS_DRAWN ? [el("b", {}, `${tens} ×`), ten("10")] : Array.from({ length: tens }, (_, n) => ten(String(isCounted ? 10 * (n + 1) : 10)));
  const label = fill(ngettext("%(count)s ten", "%(count)s tens", tens), { count: tens });
  return el("div.shelf", { role: "img", "aria-label": label }, ...drawn);
}

/** The fewest of the tiles that bring a sum to a multiple of ten. @param {number} sum @param {HTMLElement[]} tiles */
function completing(sum, tiles) {
  /** @type {HTMLElement[][]} */
  let groups = [[]];
  for (const each of tiles) groups = groups.flatMap((group) => [group, [...group, each]]);
  return groups.filter((group) => group.length && (sum + add(group.map(valueOf))) % 10 === 0).sort((a, b) => a.length - b.length)[0] ?? [];
}

/**
 * Any cards that make tens will do: what is left always makes tens too.
 * @param {number[]} cards @param {number} tens those that lie on the shelf already @param {() => void} done
 */
export function grouping(cards, tens, done) {
  const [shelf, frames] = [el("div", {}, shelfOf(tens)), el("div.filling", {}, tenFrames([]))];
  const tiles = [...cards].sort().map((value) => tile(value, toggle));
  let loose = tiles;
  /** @type {HTMLElement[]} */
  let chosen = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let hinting;

  function hint() {
    pointAt(tiles, completing(add(chosen.map(valueOf)), loose.filter((each) => !chosen.includes(each))));
  }

  /** @param {HTMLElement} card */
  function toggle(card) {
    if (!loose.includes(card)) return;
    chosen = chosen.includes(card) ? chosen.filter((each) => each !== card) : [...chosen, card];
    const values = chosen.map(valueOf);
    for (const each of loose) {
      each.className = chosen.includes(each) ? `tile ${colourAt(chosen.indexOf(each))}` : "tile";
      each.setAttribute("aria-pressed", String(chosen.includes(each)));
    }
    frames.replaceChildren(tenFrames(values));
    clearTimeout(hinting);
    hinting = setTimeout(hint, HINT_AFTER_MS);
    if (card.getAttribute("aria-current") !== "true") pointAt(tiles, []);
    card.setAttribute("aria-current", "false");
    if (values.length && add(values) % 10 === 0) return void shelve(values);
    sound("card");
    announce(String(add(values)));
  }

  /** @param {number[]} values */
  async function shelve(values) {
    const [made, full] = [chosen, frames.firstChild];
    loose = loose.filter((each) => !made.includes(each));
    chosen = [];
    if (made.some((each) => each === document.activeElement)) (loose[0] ?? part.closest("section"))?.focus({ preventScroll: true });
    for (const each of made) each.toggleAttribute("disabled", true);
    shelf.replaceChildren(shelfOf((tens += add(values) / 10)));
    for (const ten of [...shelf.querySelectorAll(".ten")].slice(-add(values) / 10)) ten.classList.add("new");
    sound("right");
    announce(sumOf(values));
    const isLast = !loose.length;
    await wait(LOOK_MS);
    if (frames.firstChild === full) frames.replaceChildren(tenFrames([]));
    if (isLast) done();
  }

  hint(); // the first group is shown, so that nothing need be read
  const task = gettext("Tap cards that make 10, 20 or 30.");
  const part = el("div.grouping", { role: "group", "aria-label": task }, shelf, frames, el("p.coach", {}, icon("down"), task), el("div.tiles", {}, ...tiles));
  return part;
}

/**
 * One number to type. A wrong try brings the help, and a second one the answer, so nobody is stuck.
 * @param {{task: string, sum: string, answer: number, picture: HTMLElement, help: HTMLElement}} question @param {() => void} done
 */
export function asking({ task, sum, answer, picture, help }, done) {
  const { slot, keys, clear } = keypad((typed) => {
    if (keys.hasAttribute("inert")) return;
    if (typed !== answer && !help.isConnected) {
      picture.replaceWith(help);
      clear();
      wiggle(slot);
      return announce(`${gettext("Not quite. Try again!")} ${help.innerText}`);
    }
    part.closest("section")?.focus({ preventScroll: true });
    keys.toggleAttribute("inert", true);
    slot.textContent = String(answer);
    part.classList.toggle("solved", typed === answer);
    if (typed === answer) sound("right");
    announce(`${sum} = ${answer}`);
    pulse(slot);
    wait(typed === answer ? LOOK_MS : 2 * LOOK_MS).then(done);
  }, String(answer).length + 1);
  const asked = el("p.sum.asked", {}, `${sum} = `, slot);
  const part = el("div.asking", { role: "group", "aria-label": `${task} ${sum} = ?` }, el("div.pictured", {}, picture), el("div", {}, el("p.task", {}, task), asked), keys);
  return part;
}
