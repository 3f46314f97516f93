/** Think time, on the monotonic clock: a device's wrong date cannot touch it. */
export class ThinkClock {
  constructor() {
    this.startedAt = 0;
    this.interrupted = false;
  }

  /** @param {boolean} resumed the child may have seen this position before */
  start(resumed) {
    this.startedAt = performance.now();
    this.interrupted = resumed || document.hidden;
  }

  interrupt() {
    this.interrupted = true;
  }

  read() {
    const think_ms = Math.round(performance.now() - this.startedAt);
    return { think_ms, interrupted: this.interrupted };
  }
}
