/** Keeps a device with its lesson: it asks where it should be, which also marks its children present. */

const IN_LESSON_MS = 1500;
const AT_HOME_MS = 4000;
const RESTING_MS = 5000;

/** @param {() => void} [signedOut] @param {number} [restMs] no new game is expected this soon */
export async function followLesson(signedOut, restMs = 0) {
  const restUntil = performance.now() + restMs;
  const { url = "", home = "", csrf = "", page } = document.getElementById("follow")?.dataset ?? {};
  const goHome = signedOut ?? (() => location.replace(home));
  while (url) {
    try {
      const headers = { "X-CSRFToken": csrf };
      const response = await fetch(url, { method: "POST", headers, redirect: "manual" });
      if (response.type === "opaqueredirect" || response.status === 403) return goHome();
      const { lobby, table, last_game, paused } = await response.json();
      if (page === "home" && lobby) return location.replace(table ?? lobby);
      if (page !== "home" && page !== "review" && !lobby) return goHome();
      if (page !== "stay" && table && table !== location.pathname) return location.replace(table);
      document.dispatchEvent(new CustomEvent("lesson-paused", { detail: paused }));
      const next = document.getElementById("whats-next");
      const text = last_game ? next?.dataset.lastGame : next?.dataset.more;
      if (next && text && next.textContent !== text) next.textContent = text;
    } catch {
      // The Wi-Fi will be back.
    }
    const resting = Math.min(restUntil - performance.now(), RESTING_MS);
    const pause = page === "home" ? AT_HOME_MS : Math.max(resting, IN_LESSON_MS);
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}
