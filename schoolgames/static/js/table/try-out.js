/** A child's first game opens with one move to try, which counts for nothing. */

import { announce, dialog, el, icon, wait } from "./dom.js";
import { wiggle } from "./motion.js";
import { sound } from "./sound.js";

const PRAISE_MS = 1500;

/**
 * @param {string} title
 * @param {() => void} done
 * @param {(judge: (right: boolean, line: HTMLElement) => void) => HTMLElement[]} parts
 */
export function tryOut(title, done, parts) {
  const feedback = el("div.feedback", { role: "status" }, el("p.coach", {}, icon("hand"), gettext("Try it!")));
  const body = parts((right, line) => {
    line.prepend(icon(right ? "tick" : "cross"), " ");
    line.classList.add(right ? "right" : "wrong");
    feedback.replaceChildren(line);
    sound(right ? "right" : "bust");
    if (right) wait(PRAISE_MS).then(done);
    else wiggle(line);
  });
  announce(title);
  return dialog("intro", title, ...body, feedback, el("button.button.quiet.soft", { click: done }, gettext("Skip")));
}
