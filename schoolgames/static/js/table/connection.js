/** The table's line to the server. A message is sent again, under the same id, until it is answered. */

import { ANSWER_WITHIN_MS, Line, Passenger } from "../line.js";
import { wait } from "./dom.js";

const ASK_EVERY_MS = 1000;

/**
 * @typedef {object} Listener
 * @property {(snapshot: Snapshot) => void} snapshot
 * @property {(online: boolean) => void} reachable
 * @property {() => void} interrupted the line dropped, so the child may have been kept waiting
 * @property {() => void} unseated signed out, or no longer at this table
 * @property {() => boolean} [needsNoAsking]
 */

export class Connection {
  /** @param {string} csrf @param {Listener} listener @param {Line} [carrier] a lesson's, whose socket it shares */
  constructor(csrf, listener, carrier) {
    this.csrf = csrf;
    this.listener = listener;
    /** @type {Map<string, (reply: Reply) => void>} */
    this.awaited = new Map();
    /** @type {import("../line.js").Follower} */
    const follower = {
      hear: (message) => this.receive(message),
      turnedAway: listener.unseated,
      reachable: (online) => this.report(online),
      dropped: listener.interrupted,
      askEveryMs: () => ASK_EVERY_MS,
      askAt: "snapshot/",
      needsNoAsking: listener.needsNoAsking,
    };
    this.line = carrier ? new Passenger(location.pathname, follower, carrier) : new Line(location.pathname, follower);
  }

  /** The lesson's socket is gone. Asking at once finds out whether this table was the reason. */
  lostSocket() {
    this.listener.interrupted();
    this.line.ask();
  }

  /** @param {boolean} online */
  report(online) {
    if (!online) this.listener.interrupted();
    this.listener.reachable(online);
  }

  /** @param {Snapshot | Reply} message */
  receive(message) {
    if (message.type === "snapshot") return this.listener.snapshot(message);
    // The move may not be stored, so it stays awaited and is sent again.
    if (message.reason === "unavailable") return this.report(false);
    if (message.snapshot) this.listener.snapshot(message.snapshot);
    this.awaited.get(message.id)?.(message);
  }

  /** @param {object} message @returns {Promise<Reply>} */
  async send(message) {
    // Not crypto.randomUUID, which plain-HTTP pages do not have.
    const id = [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");
    const body = JSON.stringify({ ...message, id });
    /** @type {Promise<Reply>} */
    const answered = new Promise((resolve) => this.awaited.set(id, resolve));
    if (!this.line.say(body)) this.post(body);
    for (;;) {
      const reply = await Promise.race([answered, wait(ANSWER_WITHIN_MS).then(() => null)]);
      if (reply) {
        this.awaited.delete(id);
        return reply;
      }
      if (this.line.ended) return new Promise(() => {}); // nobody is left to hear the answer
      this.post(body);
    }
  }

  /** @param {string} body */
  async post(body) {
    const headers = { "Content-Type": "application/json", "X-CSRFToken": this.csrf };
    const reply = await this.line.request("messages/", { method: "POST", body, headers });
    if (reply) this.line.receive(reply);
  }
}
