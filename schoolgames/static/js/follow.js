/** What the pages that follow a lesson share. games/pupil/lesson.py says what they are told. */

/**
 * @typedef {object} Directions
 * @property {"directions"} type
 * @property {string | null} lobby
 * @property {string | null} table
 * @property {boolean} last_game
 * @property {boolean} paused
 * @property {string[]} pupils on this device, in the order of signing in
 * @property {{html: string, snapshot: Snapshot} | null} dealt that table, for a lesson's page that lacks it
 */

export const { url = "", home = "", csrf = "", page } = document.getElementById("follow")?.dataset ?? {};

/** @param {Record<string, string>} [form] @returns {RequestInit} */
export const asking = (form) => ({ method: "POST", headers: { "X-CSRFToken": csrf }, body: new URLSearchParams(form) });

/** For wherever a child is between games. A table has a cover of its own. @param {boolean} isPaused */
export function coverForPause(isPaused) {
  const cover = /** @type {HTMLDialogElement} */ (document.getElementById("lesson-paused"));
  if (!window.HTMLDialogElement) cover.toggleAttribute("open", isPaused); // Safari before 15.4
  else if (!isPaused) cover.close();
  else if (!cover.open) cover.showModal();
}
