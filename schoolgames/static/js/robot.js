/** Directs the class against the robot. news.js keeps the scene's numbers up to date, and robot.css moves it. */

import { storyOf } from "./robot-story.js";

const SPLASH_MS = 7000;
const STARS_APART_MS = 160;
const MOST_STARS_AT_ONCE = 10;
const MOST_AFLOAT = 4;
const COLOURS = 4;

const scene = /** @type {HTMLElement} */ (document.getElementById("robot"));
/** @param {string} selector */
const part = (selector) => /** @type {HTMLElement} */ (scene.querySelector(selector));
/** @param {string} name */
const meter = (name) => Number(part(`[data-meter=${name}]`).textContent);
const finish = Number(scene.dataset.finish);
const isCalm = matchMedia("(prefers-reduced-motion: reduce)");

const phaseNow = () => document.getElementById("live")?.dataset.phase ?? "ended";

let [pushes, metres] = [meter("pushes"), meter("metres")];
let isSplashing = false;

function draw() {
  const phase = phaseNow();
  const lesson = { phase, finish, metres, playing: meter("playing"), record: Number(scene.dataset.record) };
  const { beaten, along, line, mood, cup, recordAlong } = storyOf(lesson, isSplashing);
  Object.assign(scene.dataset, { phase, story: line, mood, cup, colour: beaten % COLOURS });
  scene.style.setProperty("--along", String(along));
  scene.style.setProperty("--beaten", String(beaten));
  scene.style.setProperty("--record", String(recordAlong ?? 0));
  part(".record-post").hidden = recordAlong === null;
  for (const each of scene.querySelectorAll("[data-line]")) each.toggleAttribute("hidden", each.getAttribute("data-line") !== line);
  const pond = part(".pond");
  while (pond.children.length < Math.min(beaten, MOST_AFLOAT)) pond.append(document.createElement("i"));
}

function throwStar() {
  const star = document.createElement("i");
  star.className = "thrown";
  star.style.setProperty("--chance", String(Math.random()));
  part(".tussle").append(star);
  // A timer, since no animation ends while the scene is out of sight.
  setTimeout(() => {
    star.remove();
    part(".big-robot").animate({ transform: ["none", "translateX(3%) rotate(5deg)", "none"] }, 350);
  }, parseFloat(getComputedStyle(star).animationDuration) * 1000);
}

function hear() {
  // The closing round's pushes come together with its result. One by one they would show how the last child did.
  if (phaseNow() === "closing") return draw();
  const stars = isCalm.matches ? 0 : Math.min(meter("pushes") - pushes, MOST_STARS_AT_ONCE);
  for (let star = 0; star < stars; star++) setTimeout(throwStar, star * STARS_APART_MS);
  const finishes = Math.floor(metres / finish);
  [pushes, metres] = [meter("pushes"), meter("metres")];

  if (Math.floor(metres / finish) > finishes) {
    isSplashing = true;
    setTimeout(() => {
      isSplashing = false;
      draw();
    }, SPLASH_MS);
  }
  draw();
}

const numbers = new MutationObserver(hear);
for (const each of scene.querySelectorAll("[data-meter]")) numbers.observe(each, { childList: true });
document.addEventListener("htmx:afterSettle", hear);
draw();
