/** Movement. With reduced motion, things are simply in their new place. */

import { el, wait } from "./dom.js";

const CONFETTI = 40;

const still = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** A transform that puts `element` on top of `box`. @param {Element} element @param {DOMRect} box */
function onto(element, box) {
  const own = element.getBoundingClientRect();
  const x = box.left + box.width / 2 - (own.left + own.width / 2);
  const y = box.top + box.height / 2 - (own.top + own.height / 2);
  return `translate(${x}px, ${y}px) scale(${Math.min(box.width / own.width, 1.2)})`;
}

/** @param {Element} element @param {Keyframe[]} frames @param {KeyframeAnimationOptions & {duration: number}} timing */
async function run(element, frames, timing) {
  if (still()) return;
  element.animate(frames, timing);
  await wait(timing.duration + (timing.delay ?? 0)); // `finished` never settles in a hidden tab
}

/** Waits for as long as a style sheet moves something. @param {number} ms */
export async function whileMoving(ms) {
  if (!still()) await wait(ms);
}

/** @param {Element} element already in its new place @param {DOMRect} origin */
export function flyIn(element, origin, delay = 0) {
  const frames = [{ transform: onto(element, origin), offset: 0 }];
  return run(element, frames, { duration: 380, delay, easing: "cubic-bezier(.2,.7,.3,1)", fill: "backwards" });
}

/** @param {Element} element @param {DOMRect} target */
export function flyOut(element, target, delay = 0) {
  const frames = [{ transform: onto(element, target), opacity: 0.2 }];
  return run(element, frames, { duration: 450, delay, easing: "ease-in", fill: "forwards" });
}

/** @param {Element} element */
export function wiggle(element) {
  const frames = [0, -6, 5, -3, 0].map((degrees) => ({ transform: `rotate(${degrees}deg)` }));
  return run(element, frames, { duration: 350 });
}

/** @param {Element} element */
export function pulse(element) {
  return run(element, [{ transform: "scale(1.3)", offset: 0.35 }], { duration: 300 });
}

/** It falls behind the panel that is up, so that this can be read. @param {HTMLElement} cover */
export function confetti(cover) {
  if (still()) return;
  const colours = ["#ffc93c", "#f0616d", "#5aa2ee", "#7cc95a", "#a877ec"];
  const pieces = Array.from({ length: CONFETTI }, (_, index) =>
    el("i", { "--colour": colours[index % colours.length], "--across": Math.random(), "--drift": Math.random() - 0.5, "--late": Math.random() }),
  );
  cover.prepend(el("div.confetti", {}, ...pieces));
}
