/** The players: around the pile at a small table, and in rows above it at a large one. */

import { STATIC, byId, el, fill, icon } from "./dom.js";
import { moodFace, robotAt, speechBubble } from "./robots.js";
import { starsBadge } from "./stars.js";

const SUITS = 8;
const MOST_BACKS = 10;
const MOST_IN_A_ROW = 3;
/** Where the others sit, clockwise from the child's left, as shares of the felt. */
const RINGS = [
  [],
  [[0.5, 0]],
  [[0.12, 0.03], [0.88, 0.03]],
  [[0, 0.24], [0.5, 0], [1, 0.24]],
  [[0, 0.4], [0.28, 0], [0.72, 0], [1, 0.4]],
  [[0, 0.48], [0.13, 0.03], [0.5, 0], [0.87, 0.03], [1, 0.48]],
];

/** @param {number} seat */
export const suitOf = (seat) => `suit-${seat % SUITS}`;

/** @param {Snapshot} snapshot @param {number} seat */
export function nameOf(snapshot, seat) {
  const { members } = snapshot.seats[seat];
  const names = members.map((member) => member.name);
  if (names.length) return [names.slice(0, -1).join(", "), ...names.slice(-1)].filter(Boolean).join(" & ");
  if (snapshot.bot_level === null) return fill(gettext("Team %(number)s"), { number: seat + 1 });
  return robotAt(snapshot, seat).name;
}

/** How many names `nameOf` gives, for a verb to agree with. @param {Snapshot} snapshot @param {number} seat */
export const headcount = (snapshot, seat) => snapshot.seats[seat].members.length || 1;

/** @param {Snapshot} snapshot @param {number} seat */
export function facesOf(snapshot, seat) {
  const { members } = snapshot.seats[seat];
  if (snapshot.bot_level === null) {
    return el(`div.faces.${suitOf(seat)}`, {}, el("span.avatar.team", { "aria-hidden": true }, String(seat + 1)));
  }
  const avatars = members.length ? members.map((m) => m.avatar) : [robotAt(snapshot, seat).avatar];
  const faces = avatars.map((name) => el("img.avatar", { src: `${STATIC}avatars/${name}.svg`, alt: "" }));
  return el(faces.length > MOST_IN_A_ROW ? "div.faces.huddle" : "div.faces", {}, ...faces);
}

/** Where a seat is on the screen, for cards that fly from or to it. @param {number} seat */
export function boxOf(seat) {
  const faces = document.querySelector(`[data-seat="${seat}"] .faces`) ?? document.body;
  return faces.getBoundingClientRect();
}

/** @param {Snapshot} snapshot @param {GameModule} game */
export function renderSeats(snapshot, game) {
  const count = snapshot.seats.length;
  const own = snapshot.seat;
  const ring = RINGS[own === null ? count : count - 1];
  const leaders = (snapshot.view && game.leaders?.(snapshot)) || [];
  const others = snapshot.seats.slice(own === null ? 0 : 1).map((_, index) => {
    const element = seatElement("li", snapshot, ((own ?? -1) + 1 + index) % count, game, leaders);
    element.style.setProperty("--x", String(ring?.[index][0]));
    element.style.setProperty("--y", String(ring?.[index][1]));
    return element;
  });
  const list = byId("seats");
  list.className = `plain ${ring ? "around" : count > 11 ? "crowd large" : "crowd"}`;
  list.style.setProperty("--face", count > 21 ? "1.5rem" : "2.1rem");
  list.replaceChildren(...others);
  byId("own-seat").replaceChildren(own === null ? "" : seatElement("div", snapshot, own, game, leaders));
}

/** @param {string} tag @param {Snapshot} snapshot @param {number} seat @param {GameModule} game @param {number[]} leaders */
function seatElement(tag, snapshot, seat, game, leaders) {
  const { members, away } = snapshot.seats[seat];
  if (snapshot.status === "waiting" && !members.length) {
    return el(`${tag}.seat.vacant`, {}, el("div.faces"), el("span.unseen", {}, gettext("Empty seat")));
  }
  const isRobot = !members.length && snapshot.bot_level !== null;
  const reaction = isRobot && snapshot.view ? game.reactionOf?.(snapshot, seat) : null;
  const faces = facesOf(snapshot, seat);
  const element = el(
    `${tag}.seat.${suitOf(seat)}`,
    { "data-seat": seat },
    faces,
    el("bdi.seat-name", {}, nameOf(snapshot, seat)),
  );
  element.classList.toggle("away", away);
  element.classList.toggle("to-move", snapshot.turn === seat);
  if (reaction) faces.append(moodFace(reaction.mood));
  if (isRobot) element.append(speechBubble(seat, snapshot.turn_number, reaction?.remark) ?? "");
  if (!snapshot.view || !snapshot.scores) return element;

  const score = snapshot.scores[seat] + (game.pointsInPlay?.(snapshot, seat) ?? 0);
  const label = { role: "img", "aria-label": game.scoreLabel(score) };
  faces.append(el(`span.seat-score.${score ? "" : "zero"}`, label, icon(game.scoreIcon), String(score)));
  if (snapshot.stars) faces.append(starsBadge(snapshot.stars[seat]));
  if (leaders.includes(seat)) faces.append(el("span.leads", { role: "img", "aria-label": gettext("In the lead") }, icon("crown")));
  const held = Math.min(snapshot.view.hand_sizes?.[seat] ?? 0, MOST_BACKS);
  const backs = Array.from({ length: held }, (_, index) =>
    el("i.card.card-back", { "--offset": index - (held - 1) / 2 }),
  );
  element.append(el("div.seat-cards", {}, ...backs));
  if (game.besideSeat) element.append(game.besideSeat(snapshot, seat));
  return element;
}
