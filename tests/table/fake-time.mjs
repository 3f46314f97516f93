/** Timers that move only when told to. Node's own mock differs between versions, and leaves out performance.now. */

const promisesSettled = () => new Promise(setImmediate);

/** Replaces the global timers, and returns a function that lets that many milliseconds pass. */
export function fakeTime() {
  const timers = new Set();
  let now = 0;
  const add = (action, ms, every) => {
    const timer = { action, at: now + ms, every };
    timers.add(timer);
    return timer;
  };
  globalThis.setTimeout = (action, ms) => add(action, ms);
  globalThis.setInterval = (action, ms) => add(action, ms, ms);
  globalThis.clearTimeout = (timer) => timers.delete(timer);
  performance.now = () => now;

  return async function pass(ms = 0) {
    const until = now + ms;
    for (;;) {
      await promisesSettled();
      const [due] = [...timers].filter(({ at }) => at <= until).sort((a, b) => a.at - b.at);
      if (!due) break;
      now = due.at;
      if (due.every) due.at += due.every;
      else timers.delete(due);
      due.action();
    }
    now = until;
  };
}
