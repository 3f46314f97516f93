/** A fact as things to count: plates of strawberries, rows of ducklings, or a frog's hops. */

import { announce, el, fill } from "/static/js/table/dom.js";
import { pulse } from "/static/js/table/motion.js";
import { sound } from "/static/js/table/sound.js";
import { guided } from "/static/js/table/teaching.js";

/** @import { Asking } from "./table.js" */

/** Long enough to see the sum that the picture has turned into. */
const ADMIRING_MS = 2000;
const MOST_ADDED = 3;

/** @param {Asking} asking */
function inWords({ picture, times, table }) {
  const words = {
    groups: ngettext("%(times)s plate of %(table)s. How many altogether?", "%(times)s plates of %(table)s. How many altogether?", times),
    array: ngettext("%(times)s row of %(table)s. How many altogether?", "%(times)s rows of %(table)s. How many altogether?", times),
    steps: ngettext("%(times)s hop of %(table)s. Where does the frog land?", "%(times)s hops of %(table)s. Where does the frog land?", times),
  };
  return fill(words[picture || "groups"], { times, table });
}

/**
 * One large button: each tap counts one more group. The last total is the child's to find, and a
 * further tap gives it.
 * @param {Asking} asking @param {() => void} atTheLast
 */
function counting({ picture, times, table }, atTheLast) {
  const groups = Array.from({ length: times }, (_, step) =>
    el("span.group", { "--step": step }, el("span.things", {}, ...Array.from({ length: table }, () => el("i"))), el("b")),
  );
  const side = table === 10 ? 5 : Math.ceil(Math.sqrt(table)); // ten is best seen as two fives
  const sizes = { "--times": times, "--table": table, "--side": side };
  const element = el(`button.picture.${picture}`, { "aria-label": gettext("Count on"), click: countOn, ...sizes }, ...groups);
  let counted = 0;

  function draw() {
    for (const [step, group] of groups.entries()) {
      const isAsked = step === times - 1 && counted <= times;
      group.classList.toggle("counted", step < counted);
      group.classList.toggle("here", step === Math.min(counted, times) - 1);
      group.classList.toggle("next", step === counted);
      group.children[1].textContent = step >= counted ? "" : isAsked ? "?" : String((step + 1) * table);
    }
  }

  function countOn() {
    counted += 1;
    draw();
    sound("card");
    pulse(groups[Math.min(counted, times) - 1].children[1]);
    announce(counted === times ? fill(gettext("And %(table)s more?"), { table }) : String(Math.min(counted, times) * table));
    if (counted >= times) atTheLast();
  }

  function reveal() {
    counted = times + 1;
    draw();
  }

  if (picture === "steps") counted = 1;
  draw();
  return { element, reveal };
}

/**
 * A question that only counts has no sum until it is answered.
 * @param {Asking} asking @param {(corrected: boolean) => void} done
 */
export function pictured(asking, done) {
  const { form, picture, times, table } = asking;
  const isAdded = form === "count" && picture === "groups" && times > 1 && times <= MOST_ADDED;
  const sum = `${isAdded ? Array(times).fill(table).join(" + ") : `${times} × ${table}`} = `;
  const before = el("span", {}, form === "count" ? el(`i.thing.${picture}`) : sum);
  const things = counting(asking, () => panel.classList.add("counted-out"));
  const words = inWords(asking);

  /** @param {boolean} isRight */
  function reveal(isRight) {
    things.reveal();
    if (isRight) before.replaceChildren(sum);
    announce(`${sum}${times * table}`);
  }

  const way = el("div.way", {}, el("p", {}, words), things.element);
  const label = form === "count" ? words : `${sum}? ${words}`;
  const panel = guided({ answer: times * table, label, way, before, reveal, praiseMs: form === "count" ? ADMIRING_MS : undefined }, done);
  return panel;
}
