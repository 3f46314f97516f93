/** The panel between two children who pass one tablet round. */

import { announce, dialog, el, fill } from "./dom.js";
import { facesOf, headcount, nameOf } from "./seats.js";

/** @param {Snapshot} snapshot @param {number} seat @param {() => void} done */
export function handoverPanel(snapshot, seat, done) {
  const name = nameOf(snapshot, seat);
  const title = fill(gettext("Pass the tablet to %(name)s"), { name });
  const reply = ngettext("I am %(name)s", "We are %(name)s", headcount(snapshot, seat));
  const button = el("button.button.big.sunny", { click: done }, fill(reply, { name }));
  const waiting = document.querySelector("template#waiting-friends");
  const note = waiting instanceof HTMLTemplateElement && waiting.content.cloneNode(true);
  announce(title);
  return dialog("handover", title, facesOf(snapshot, seat), button, note);
}
