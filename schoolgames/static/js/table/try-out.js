/** A child's first game opens with a move or two to try, which count for nothing. */

import { announce, dialog, el, icon, wait } from "./dom.js";
import { wiggle } from "./motion.js";
import { sound } from "./sound.js";

const PRAISE_MS = 1500;

/**
 * @param {string} title
 * @param {() => void} done
 * @param {(judge: (right: boolean, line: HTMLElement, isLast?: boolean) => void, invite: (text: string) => void) => HTMLElement[]} parts
 */
export function tryOut(title, done, parts) {
  const feedback = el("div.feedback", { role: "status" });
  /** @param {string} text */
  const invite = (text) => feedback.replaceChildren(el("p.coach", {}, icon("hand"), text));
  invite(gettext("Try it!"));
  const body = parts((right, line, isLast = true) => {
    line.prepend(icon(right ? "tick" : "cross"), " ");
    line.classList.add(right ? "right" : "wrong");
    feedback.replaceChildren(line);
    sound(right ? "right" : "bust");
    if (!right) wiggle(line);
    else if (isLast) wait(PRAISE_MS).then(done);
  }, invite);
  announce(title);
  return dialog("intro", title, ...body, feedback, el("button.button.quiet.soft", { click: done }, gettext("Skip")));
}
