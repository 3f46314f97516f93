/** The panel under the pond: a sum to type, things to count, or the way to a fact. */

import { el, icon } from "/static/js/table/dom.js";
import { keypad } from "/static/js/table/keypad.js";
import { division, helpWith, teaching } from "/static/js/table/teaching.js";
import { pictured } from "./pictures.js";

/** @import { Asking, View } from "./table.js" */

/** The state of a fact for which `helpWith` gives this much help. */
const STATE_FOR = { line: "missing", words: "shaky", start: "known" };

/** @param {Asking} asking */
const bridgeOf = ({ table, start, times }) => ({ table, start, goal: times });

/** @param {Asking} asking */
const hiddenIn = ({ form }) => (form === "times" || form === "division" ? "times" : "product");

/** What stands before and after the answer. @param {Asking} asking */
export function sumAround({ form, times, table, total }) {
  if (form === "cards") return [`${total} + `, ` = ${times} × ${table}`]; // a round that was begun by the first rules
  if (form === "division") return [`${division(times, table)} = `, ""];
  return form === "times" ? [`${times * table} = `, ` × ${table}`] : [`${times} × ${table} = `, ""];
}

/** A division is first turned into the multiplication that answers it. @param {Asking} asking */
function asMultiplication({ form, times, table }) {
  return form === "division" ? [el("p.turned", {}, `? × ${table} = ${times * table}`)] : [];
}

/** A beginner is helped by all the rows, and not from a fact that they may not know. @param {Asking} asking */
function helpFor(asking) {
  if (asking.picture) return [helpWith({ ...bridgeOf(asking), start: 0 }, STATE_FOR.line, "product", "array")];
  return [...asMultiplication(asking), helpWith(bridgeOf(asking), STATE_FOR[asking.help], hiddenIn(asking))];
}

/** @typedef {(answer: number | null, how?: {corrected?: boolean}) => void} Send */

/** @param {Asking} asking @param {Send} send */
function taughtPanel(asking, send) {
  /** @param {boolean} corrected */
  const done = (corrected) => way.isConnected && send(hiddenIn(asking) === "times" ? asking.times : asking.times * asking.table, { corrected });
  const posed = asking.form === "division" ? sumAround(asking)[0] : "";
  const way = asking.picture ? pictured(asking, done) : teaching(bridgeOf(asking), done, hiddenIn(asking), posed);
  return el("section.panel.asking.taught", { "aria-label": way.getAttribute("aria-label") ?? "" }, ...asMultiplication(asking), way);
}

/** @param {Snapshot<View>} snapshot @param {Asking} asking @param {Send} send @param {() => Promise<boolean>} askForHelp */
export function panelFor({ view, helped }, asking, send, askForHelp) {
  if (asking.taught) return taughtPanel(asking, send);
  const { slot, keys } = keypad(send);
  const [before, after] = sumAround(asking);
  const help = el("button.button.second.offer", { click: async () => (await askForHelp()) && help.isConnected && showHelp() }, icon("bulb"), gettext("Help me"));
  const pass = el("button.button.second.offer", { click: () => send(null) }, gettext("I don’t know yet"));
  const offer = el("div.aside", {}, view.purpose === "placement" ? pass : help);

  function showHelp() {
    offer.replaceChildren(...helpFor(asking));
    panel.focus({ preventScroll: true });
  }

  const question = el("div.question", {}, el("p.sum.asked", {}, before, slot, after));
  const panel = el("section.panel.asking", { "aria-label": `${before}?${after}`, tabindex: -1 }, offer, question, keys);
  if (helped) showHelp();
  return panel;
}
