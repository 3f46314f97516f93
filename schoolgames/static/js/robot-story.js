/** What the projector's scene shows, from the lesson's few numbers. Pure: robot.js adds time and the page. */

const STRAINS_FROM = 0.25;
const WORRIES_FROM = 0.7;
const NEARLY_THERE = 0.85;
const JUST_BEGUN = 0.15;

/**
 * @typedef {object} Lesson
 * @property {string} phase "lobby", "games", "paused", "last", "closing", "revealed" (its result) or "ended"
 * @property {number} metres
 * @property {number} playing games that are still on
 * @property {number} finish metres for each robot
 * @property {number} record
 */

/** @param {Lesson} lesson @param {boolean} isSplashing the robot before this one is still falling in */
export function storyOf({ phase, metres, playing, finish, record }, isSplashing) {
  const isFinale = !isSplashing && (phase === "ended" || phase === "revealed" || (phase === "last" && playing === 0));
  const beaten = Math.floor(metres / finish) - Number(isSplashing);
  const along = isSplashing ? 1 : metres / finish - beaten;
  const isRecord = metres > record && (record > 0 || isFinale);
  const recordAlong = record / finish - beaten;

  function line() {
    if (isSplashing) return "splash";
    if (isFinale) return "finale";
    if (phase === "lobby" || phase === "last" || phase === "closing") return phase;
    if (phase !== "games") return "";
    if (along < JUST_BEGUN) return beaten ? "next" : "start";
    return along >= NEARLY_THERE ? "nearly" : "";
  }

  function mood() {
    if (isSplashing || isFinale) return "dizzy";
    if (along >= WORRIES_FROM) return "worried";
    return along >= STRAINS_FROM ? "straining" : "smug";
  }

  return {
    beaten,
    along,
    line: line(),
    mood: mood(),
    cup: isRecord ? "beaten" : record ? "to-beat" : "",
    recordAlong: recordAlong > 0 && recordAlong <= 1 ? recordAlong : null,
  };
}
