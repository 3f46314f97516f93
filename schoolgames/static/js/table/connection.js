/**
 * The line to the server: a WebSocket where one works, and HTTP polling whenever it does not.
 * A message is sent again, under the same id, until the server has answered it.
 */

import { wait } from "./dom.js";

const PING_EVERY_MS = 4000;
const ANSWER_WITHIN_MS = 3000;
const POLL_EVERY_MS = 1000;
const REQUEST_TIMEOUT_MS = 6000;
const LONGEST_RETRY_MS = 20000;
const NO_SEAT = 4403;

/**
 * @typedef {object} Listener
 * @property {(snapshot: Snapshot) => void} snapshot
 * @property {(online: boolean) => void} reachable
 * @property {() => void} interrupted the line dropped, so the child may have been kept waiting
 * @property {() => void} unseated signed out, or no longer at this table
 */

export class Connection {
  /** @param {string} csrf @param {boolean} hasSocket @param {Listener} listener */
  constructor(csrf, hasSocket, listener) {
    this.url = location.pathname;
    this.csrf = csrf;
    this.listener = listener;
    /** @type {WebSocket | null} */
    this.socket = null;
    this.live = false; // the socket has spoken, and has not been silent since
    this.ended = false;
    this.heardAt = 0;
    this.spokeAt = 0;
    this.retryMs = 500;
    /** @type {Map<string, (reply: Reply) => void>} */
    this.awaited = new Map();

    if (hasSocket) this.open();
    if (!this.socket) this.request("snapshot/");
    this.poll();
    // While messages flow both ways, they show that the line is alive and that this child is here.
    setInterval(() => {
      const now = performance.now();
      if (now - this.heardAt > PING_EVERY_MS - 500 || now - this.spokeAt > PING_EVERY_MS + 1000) this.probe();
    }, PING_EVERY_MS);
    // After a tablet sleeps, its socket looks open and is dead.
    document.addEventListener("visibilitychange", () => this.probe());
    window.addEventListener("online", () => this.probe());
  }

  open() {
    if (this.ended) return;
    const address = new URL(`${this.url}socket/`, location.href);
    address.protocol = address.protocol.replace("http", "ws");
    try {
      this.listenTo(new WebSocket(address));
    } catch {
      // Some browsers and filters forbid sockets outright. Polling carries on.
    }
  }

  /** @param {WebSocket} socket */
  listenTo(socket) {
    this.socket = socket;
    socket.onmessage = (event) => {
      this.live = true;
      this.heardAt = performance.now();
      this.retryMs = 500;
      this.receive(JSON.parse(event.data));
    };
    socket.onclose = ({ code }) => (code === NO_SEAT ? this.end() : this.drop(socket));
    setTimeout(() => this.live || this.drop(socket), REQUEST_TIMEOUT_MS);
  }

  /** @param {WebSocket} socket */
  drop(socket) {
    if (socket !== this.socket) return;
    if (this.live) this.listener.interrupted();
    socket.onmessage = socket.onclose = this.socket = null;
    this.live = false;
    socket.close();
    // The jitter keeps a whole school from knocking at the same instant.
    setTimeout(() => this.open(), this.retryMs * (0.5 + Math.random()));
    this.retryMs = Math.min(this.retryMs * 2, LONGEST_RETRY_MS);
  }

  end() {
    if (!this.ended) this.listener.unseated();
    this.ended = true;
    this.live = false;
  }

  probe() {
    const socket = this.socket;
    if (!socket || !this.live) return;
    const askedAt = (this.spokeAt = performance.now());
    socket.send(JSON.stringify({ type: "ping" }));
    setTimeout(() => this.heardAt >= askedAt || this.drop(socket), ANSWER_WITHIN_MS);
  }

  async poll() {
    while (!this.ended) {
      await wait(POLL_EVERY_MS);
      if (!this.live && !this.ended) await this.request("snapshot/");
    }
  }

  /** @param {string} path @param {string} [body] */
  async request(path, body) {
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), REQUEST_TIMEOUT_MS);
    try {
      const response = await fetch(this.url + path, {
        method: body ? "POST" : "GET",
        body,
        headers: { "Content-Type": "application/json", "X-CSRFToken": this.csrf },
        redirect: "manual",
        signal: abort.signal,
      });
      if (response.type === "opaqueredirect" || [403, 404].includes(response.status)) {
        this.end();
      } else {
        this.receive(await response.json());
      }
    } catch {
      if (this.live) return;
      this.listener.interrupted();
      this.listener.reachable(false);
    } finally {
      clearTimeout(timer);
    }
  }

  /** @param {Snapshot | Reply} message */
  receive(message) {
    // The move may not be stored, so it stays awaited and is sent again.
    if (message.type === "refused" && message.reason === "unavailable") {
      this.listener.interrupted();
      return this.listener.reachable(false);
    }
    this.listener.reachable(true);
    if (message.type === "snapshot") return this.listener.snapshot(message);
    if (message.snapshot) this.listener.snapshot(message.snapshot);
    this.awaited.get(message.id)?.(message);
  }

  /** @param {object} message @returns {Promise<Reply>} */
  async send(message) {
    // Not crypto.randomUUID, which plain-HTTP pages do not have.
    const id = [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");
    const text = JSON.stringify({ ...message, id });
    /** @type {Promise<Reply>} */
    const answered = new Promise((resolve) => this.awaited.set(id, resolve));
    for (let attempt = 0; ; attempt += 1) {
      if (this.live && attempt === 0) {
        this.socket?.send(text);
        this.spokeAt = performance.now();
      } else if (!this.ended) {
        this.request("messages/", text);
      }
      const reply = await Promise.race([answered, wait(ANSWER_WITHIN_MS).then(() => null)]);
      if (reply) {
        this.awaited.delete(id);
        return reply;
      }
    }
  }
}
