/** Runs before each page's own scripts, and notes when things have been drawn. It knows no release. */
{
  const now = () => performance.timeOrigin + performance.now();
  const drawn = () => new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(now()))));
  const times = (window.stopwatch = { tables: {}, tapped: 0, shown: 0, answered: 0 });

  new MutationObserver(() => {
    const path = location.pathname;
    if (path in times.tables || !document.querySelector("#hand > *, #cover > *")) return;
    times.tables[path] = 0;
    drawn().then((at) => (times.tables[path] = at));
  }).observe(document, { childList: true, subtree: true });

  const noteTap = (event) => {
    Object.assign(times, { tapped: performance.timeOrigin + event.timeStamp, shown: 0, answered: 0 });
    drawn().then((at) => (times.shown = at));
  };
  addEventListener("click", noteTap, true);

  window.WebSocket = class extends WebSocket {
    constructor(address) {
      super(address);
      this.addEventListener("message", ({ data }) => {
        if (data.includes('"repeated":false')) drawn().then((at) => (times.answered ||= at));
      });
    }
  };
}
