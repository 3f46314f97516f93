/** The robots: three of each level, with a name, a face, moods, and now and then a few words. */

import { STATIC, el } from "./dom.js";
import { onTakeDown } from "./lifetime.js";

const REMARK_MS = 3500; // the next robot plays long before a child has read it

/** @returns {Record<string, string[]>} */
const namesByLevel = () => ({
  // Translators: these nine are robots. Choose short names that no child has.
  easy: [gettext("Bleep"), gettext("Cog"), gettext("Widget")],
  steady: [gettext("Bolt"), gettext("Pixel"), gettext("Turbo")],
  sharp: [gettext("Gizmo"), gettext("Zap"), gettext("Nova")],
});

/** @type {Map<number, {turn: number, bubble: HTMLElement | null}>} by seat, the last thing said */
const remarks = new Map();

onTakeDown(() => remarks.clear());

/** A duel is always against its level's first robot. @param {Snapshot} snapshot @param {number} seat */
export function robotAt({ seats, bot_level }, seat) {
  const names = namesByLevel()[bot_level ?? ""];
  const earlier = seats.slice(0, seat).filter(({ members }) => !members.length).length;
  const [lap, index] = [Math.floor(earlier / names.length), earlier % names.length];
  return {
    name: names[index] + (lap ? ` ${lap + 1}` : ""),
    avatar: `bot-${bot_level}${index ? `-${index + 1}` : ""}`,
  };
}

/** It lies over the robot's own face. @param {Reaction["mood"]} mood */
export const moodFace = (mood) => el(`img.mood.${mood}`, { src: `${STATIC}avatars/mood-${mood}.svg`, alt: "" });

/** What a robot is still saying, or begins to. @param {number} seat @param {number} turn @param {string} [remark] */
export function speechBubble(seat, turn, remark) {
  if (remark && remarks.get(seat)?.turn !== turn) {
    const said = { turn, bubble: /** @type {HTMLElement | null} */ (el("p.remark", {}, remark)) };
    remarks.set(seat, said);
    setTimeout(() => {
      said.bubble?.remove();
      said.bubble = null;
    }, REMARK_MS);
  }
  return remarks.get(seat)?.bubble;
}
