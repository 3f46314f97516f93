/** The one question about a jump: the fact behind the multiple that the child's own card has just passed. */

import { askedLeap } from "./course.js";
import { bridgeTo, lessonPanel } from "./misses.js";
import { leapPicture, trapAt } from "./track.js";
import { STATIC, el, fill, icon, wait } from "/static/js/table/dom.js";
import { keypad } from "/static/js/table/keypad.js";
import { sound } from "/static/js/table/sound.js";
import { division, helpWith } from "/static/js/table/teaching.js";
import { trayPanel } from "/static/js/table/tray.js";

const PRAISE_MS = 900;
const HOPS_IN_A_GROUP = 5;

/** What the child is to find. @param {Question} question */
const hiddenIn = ({ form }) => (form === "product" ? "product" : "times");

/** @type {Questions["ask"]} */
export function ask(question, snapshot, { answer, help }, coaching) {
  const { product, form, learning } = question;
  const { multiple } = snapshot.view;
  const times = product / multiple;
  /** @param {number | null} given */
  const send = (given) => answer({ type: question.type, answer: given });

  async function askForHelp() {
    panel.focus({ preventScroll: true });
    helpButton.disabled = true;
    if (await help()) showHelp();
    else helpButton.disabled = false;
  }
  function showHelp() {
    helpButton.disabled = true;
    // Help must not show less than the hops that it replaces.
    const state = form === "hops" ? "missing" : learning?.states[times];
    picture.replaceWith(helpWith(bridgeTo(multiple, times, learning), state, hiddenIn(question)));
  }

  const { slot, keys } = keypad(send);
  keys.classList.toggle("pointed-at", coaching && !snapshot.stars?.[snapshot.seat ?? 0]);
  const picture = form === "hops" ? hopsToCount(times, multiple, Boolean(snapshot.stars)) : leapPicture(askedLeap(snapshot, question));
  const sum = el("p.sum.asked", {}, ...sentence(question, multiple, slot));
  const helpButton = /** @type {HTMLButtonElement} */ (el("button.key.help", { "aria-label": gettext("Help me"), click: askForHelp }, icon("bulb")));
  const { members } = snapshot.seats[snapshot.seat ?? 0];
  const member = members.length > 1 && members.find((each) => each.member === question.member);
  const name = member ? fill(gettext("Just you, %(name)s"), member) : "";
  const panel = trayPanel(
    "jumped",
    [name && `${name}.`, inWords(question, multiple), form === "hops" && gettext("Count the hops!")].filter(Boolean).join(" "),
    () => send(null),
    member && el("p.for-whom", {}, el("img.avatar", { src: `${STATIC}avatars/${member.avatar}.svg`, alt: "" }), name),
    el("div.posed", {}, picture, sum),
    keys,
    helpButton,
  );
  if (question.helped) showHelp();
  return panel;
}

/** The multiple looks as it does on the track. @param {Question} question @param {number} multiple @param {HTMLElement} slot */
function sentence({ form, product }, multiple, slot) {
  if (form === "product") return [`${product / multiple} × ${multiple} = `, slot];
  const trap = trapAt({ label: String(product) });
  if (form === "division") return [trap, division(product / multiple, multiple).slice(String(product).length), " = ", slot];
  return [slot, ` × ${multiple} = `, trap];
}

/** For a child who listens. @param {Question} question @param {number} multiple */
function inWords({ form, product }, multiple) {
  const values = { product, multiple, times: product / multiple };
  if (form === "product") return fill(gettext("You jumped over a trap. What is %(times)s times %(multiple)s?"), values);
  if (form === "division") return fill(gettext("You jumped over %(product)s. What is %(product)s divided by %(multiple)s?"), values);
  return fill(gettext("You jumped over %(product)s. How many times %(multiple)s is that?"), values);
}

/** From 0 to the trap, in fives of two colours. @param {number} times @param {number} multiple @param {boolean} hasStar */
function hopsToCount(times, multiple, hasStar) {
  const hops = Array.from({ length: times }, (_, step) => {
    const label = String((step + 1) * multiple);
    const end = step + 1 < times ? el("small", {}, label) : trapAt({ label, hasStar });
    return el(`li.${Math.floor(step / HOPS_IN_A_GROUP) % 2 ? "suit-3" : "suit-1"}`, { "--step": step }, end);
  });
  return el("div.counting", {}, el("p.task", {}, gettext("Count the hops!")), el("ol.plain.hops-to-count", { "--count": times }, ...hops));
}

/** @type {Questions["explain"]} */
export function explain({ question, verdict }, snapshot, done) {
  const { product, form, learning } = question;
  const { multiple } = snapshot.view;
  const times = product / multiple;
  if (verdict !== "right") {
    const posed = form === "division" ? `${division(times, multiple)} = ` : "";
    return lessonPanel({ fact: times, note: el("span", {}, gettext("Not yet. Follow the hops!")), hidden: hiddenIn(question), posed, learning }, snapshot, done);
  }
  const sum = form === "division" ? `${division(times, multiple)} = ${times}` : `${times} × ${multiple} = ${product}`;
  sound("right");
  wait(PRAISE_MS).then(done);
  return trayPanel("praise", `${gettext("Spot on!")} ${sum}`, null, icon("tick"), el("p.sum.asked", {}, sum));
}
