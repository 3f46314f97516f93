/**
 * Keeps the screen on while a page that loads this is in use. Browsers allow that only on HTTPS
 * and on localhost. A page with `data-unattended` anywhere in it, like the projector's, is never idle.
 */

const IDLE_AFTER_MS = 15 * 60 * 1000;

/** @type {Promise<WakeLockSentinel | null> | null} */
let held = null;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let idle;

function stayAwake() {
  if (!navigator.wakeLock || document.hidden) return;
  held ??= navigator.wakeLock.request("screen").then(
    (lock) => {
      lock.addEventListener("release", () => (held = null));
      return lock;
    },
    () => (held = null), // a low battery, or Safari outside a tap: the next tap asks again
  );
  clearTimeout(idle);
  if (document.querySelector("[data-unattended]")) return;
  idle = setTimeout(async () => (await held)?.release(), IDLE_AFTER_MS);
}

// The browser lets go whenever the page is hidden.
for (const event of ["visibilitychange", "click", "keydown"]) document.addEventListener(event, stayAwake);
stayAwake();
