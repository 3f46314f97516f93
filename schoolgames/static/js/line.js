/**
 * Follows an address that says how things are: over its socket where one works, and by asking
 * whenever none does. Every message is whole, so a missed one does no harm.
 */

const PING_EVERY_MS = 4000;
export const ANSWER_WITHIN_MS = 3000;
const REQUEST_TIMEOUT_MS = 6000;
const LONGEST_RETRY_MS = 20000;

/**
 * @typedef {object} Follower
 * @property {(message: any) => void} hear
 * @property {() => void} turnedAway signed out, or no longer allowed here
 * @property {(online: boolean) => void} [reachable]
 * @property {() => void} [connected] a socket has begun to work
 * @property {() => void} [dropped] a socket that worked is gone
 * @property {() => number} askEveryMs
 * @property {() => boolean} [needsNoAsking] another line says all that matters for now
 * @property {string} [askAt] a path under the address
 * @property {() => RequestInit} [request]
 */

/** The half that asks over HTTP. */
class Asking {
  /** @param {string} url @param {Follower} follower */
  constructor(url, follower) {
    this.url = url;
    this.follower = follower;
    this.ended = false;
  }

  /** Whether a socket has spoken, and has not been silent since. */
  get live() {
    return false;
  }

  async poll() {
    while (!this.ended) {
      await new Promise((resolve) => setTimeout(resolve, this.follower.askEveryMs()));
      if (!this.live && !this.follower.needsNoAsking?.()) await this.ask();
    }
  }

  async ask() {
    const message = await this.request(this.follower.askAt ?? "", this.follower.request?.());
    if (message && !this.live) this.receive(message); // or the socket has told something newer meanwhile
  }

  /** The answer over HTTP, if one comes. @param {string} path @param {RequestInit} [options] */
  async request(path, options) {
    if (this.ended) return;
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), REQUEST_TIMEOUT_MS);
    try {
      const response = await fetch(this.url + path, { ...options, redirect: "manual", signal: abort.signal });
      if (response.type !== "opaqueredirect" && ![403, 404].includes(response.status)) return await response.json();
      if (!this.ended) this.follower.turnedAway();
      this.end();
    } catch {
      if (!this.live && !this.ended) this.follower.reachable?.(false);
    } finally {
      clearTimeout(timer);
    }
  }

  /** @param {{type?: string}} message */
  receive(message) {
    if (this.ended) return;
    this.follower.reachable?.(true);
    if (message.type !== "pong") this.follower.hear(message);
  }

  end() {
    this.ended = true;
  }
}

/** An address whose messages share the socket of another line. Whoever owns that one passes them on. */
export class Passenger extends Asking {
  /** @param {string} url @param {Follower} follower @param {Line} carrier */
  constructor(url, follower, carrier) {
    super(url, follower);
    this.carrier = carrier;
    this.poll();
  }

  get live() {
    return this.carrier.live;
  }

  /** @param {string} text */
  say(text) {
    return !this.ended && this.carrier.say(text);
  }
}

export class Line extends Asking {
  /** @param {string} url @param {Follower} follower */
  constructor(url, follower) {
    super(url, follower);
    /** @type {WebSocket | null} */
    this.socket = null;
    this.hasSpoken = false;
    this.heardAt = 0;
    this.spokeAt = 0;
    this.retryMs = 500;

    this.open();
    this.poll();
    // While messages flow both ways, they show that the line is alive and that somebody is here.
    setInterval(() => {
      const now = performance.now();
      if (now - this.heardAt > PING_EVERY_MS - 500 || now - this.spokeAt > PING_EVERY_MS + 1000) this.probe();
    }, PING_EVERY_MS);
    // After a tablet sleeps, its socket looks open and is dead.
    document.addEventListener("visibilitychange", () => this.probe());
    window.addEventListener("online", () => this.probe());
  }

  get live() {
    return this.hasSpoken && !this.ended;
  }

  open() {
    if (this.ended) return;
    const address = new URL(`${this.url}socket/`, location.href);
    address.protocol = address.protocol.replace("http", "ws");
    try {
      this.listenTo(new WebSocket(address));
    } catch {
      this.ask(); // some browsers and filters forbid sockets outright
    }
  }

  /** @param {WebSocket} socket */
  listenTo(socket) {
    this.socket = socket;
    socket.onmessage = (event) => {
      const isFirst = !this.hasSpoken;
      this.hasSpoken = true;
      if (isFirst) this.follower.connected?.();
      this.heardAt = performance.now();
      this.retryMs = 500;
      this.receive(JSON.parse(event.data));
    };
    socket.onclose = () => this.drop(socket);
    setTimeout(() => this.live || this.drop(socket), REQUEST_TIMEOUT_MS);
  }

  /** Asking at once also finds out why the server has hung up. @param {WebSocket} socket */
  drop(socket) {
    if (socket !== this.socket) return;
    if (this.live) this.follower.dropped?.();
    socket.onmessage = socket.onclose = this.socket = null;
    this.hasSpoken = false;
    socket.close();
    this.ask();
    // The jitter keeps a whole school from knocking at the same instant.
    setTimeout(() => this.open(), this.retryMs * (0.5 + Math.random()));
    this.retryMs = Math.min(this.retryMs * 2, LONGEST_RETRY_MS);
  }

  /** Returns whether there was a socket to say it over. @param {string} text */
  say(text) {
    if (!this.live) return false;
    this.socket?.send(text);
    this.spokeAt = performance.now();
    return true;
  }

  probe() {
    const [socket, askedAt] = [this.socket, performance.now()];
    if (!socket || !this.say(JSON.stringify({ type: "ping" }))) return;
    setTimeout(() => this.heardAt >= askedAt || this.drop(socket), ANSWER_WITHIN_MS);
  }

  end() {
    super.end();
    this.socket?.close();
  }
}
