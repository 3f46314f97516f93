/** The real table logic on a tablet, against a small server whose every secret is marked with its seat. */

import assert from "node:assert/strict";

import { Table } from "../../schoolgames/static/js/table/table.js";
import { fakeTime } from "./fake-time.mjs";

const SEATS = 4;
export const TURNS_A_ROUND = 6;

class Server {
  seq = 1;
  turnNumber = 0;
  status = "playing";
  paused = false;
  questions = {};
  asks = false;
  hasRecaps = true;
  slips = false;
  missedAt = {};

  constructor(own, rounds) {
    Object.assign(this, { own, rounds, children: [...own] });
  }

  get turn() {
    return this.status === "playing" && !this.isPlayedOut ? this.turnNumber % SEATS : null;
  }

  get isPlayedOut() {
    return this.turnNumber === this.rounds * TURNS_A_ROUND;
  }

  snapshot() {
    const { seq, status, paused, turn, turnNumber } = this;
    const view = (seat) => ({ round: Math.floor(turnNumber / TURNS_A_ROUND), hand: `secret ${seat}`, missedAt: this.missedAt[seat] });
    const [first, ...also] = this.own.map((seat) =>
      paused ? { seat } : { seat, view: view(seat), aids: [`secret ${seat}`], question: this.questions[seat] ?? null },
    );
    const seats = Array.from({ length: SEATS }, (_, seat) => ({ members: this.children.includes(seat) ? [{ member: 0 }] : [] }));
    return { type: "snapshot", seq, status, paused, seats, turn_number: turnNumber, bot_level: "steady", ...first, also, ...(!paused && { turn }) };
  }

  playTurn({ byChild = false } = {}) {
    const seat = this.turn;
    this.turnNumber += 1;
    if (byChild && this.slips) this.missedAt[seat] = this.turnNumber;
    if (byChild && this.asks) this.questions[seat] ??= { turn_number: this.turnNumber, total: `secret ${seat}` };
    this.finishIfOver();
  }

  finishIfOver() {
    const isOwed = this.own.some((seat) => this.questions[seat]);
    if (this.isPlayedOut && !isOwed && this.status === "playing") Object.assign(this, { status: "finished", questions: {} });
  }

  reply({ turn_number, move }) {
    const asked = this.own.find((seat) => this.questions[seat]?.turn_number === turn_number);
    const mayPlay = turn_number === this.turnNumber && this.own.includes(this.turn);
    if (this.paused) return { type: "refused", reason: "paused", message: "Paused." };
    if (move.type === "recall" ? asked === undefined : !mayPlay) return { type: "refused", reason: "stale", message: "Too late." };
    if (move.type === "recall") delete this.questions[asked];
    else this.playTurn({ byChild: true });
    this.finishIfOver();
    this.seq += 1;
    return { type: "ack", verdict: move.type === "recall" ? "wrong" : "ok", snapshot: this.snapshot() };
  }
}

export class Tablet {
  sent = [];
  latencyMs = 100;

  constructor(own, { friendElsewhere = false, owesIntro = false, rounds = 2, breakMs, ...serverSettings } = {}) {
    this.pass = fakeTime();
    this.server = Object.assign(new Server(own, rounds), serverSettings);
    /** The child who is known to have it in their hands, kept apart from what the table believes. */
    this.isShared = own.length > 1 || friendElsewhere;
    this.heldBy = this.isShared ? null : own[0];
    const after = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    let startedAt, interrupted;
    this.table = new Table({
      shared: friendElsewhere,
      owesIntro,
      breakMs,
      roundEnded: (before, next) => this.server.hasRecaps && next.view.round > before.view.round,
      missIn: (before, { view }) => (!before || view.missedAt === before.view.missedAt ? null : { of: view.hand }),
      praiseIn: ({ seat }) => ({ seat, highlights: [], earned: false }),
      clock: { start: (resumed) => ([startedAt, interrupted] = [performance.now(), resumed]), interrupt() {}, read: () => ({ think_ms: performance.now() - startedAt, interrupted }) },
      paint: (screen) => {
        if (this.isShared && ["handover", "paused"].includes(screen.cover?.kind)) this.heldBy = null;
        this.see(screen);
      },
      animate: (...snapshots) => after(700, this.see(snapshots)),
      send: async (message) => {
        this.sent.push(message);
        await after(this.latencyMs);
        const reply = this.server.reply(message);
        await after(this.latencyMs);
        if (reply.snapshot) this.table.receive(reply.snapshot);
        return reply;
      },
    });
    this.change(() => {});
  }

  /** Every test holds this at every paint: no secret but the holder's is handed to the page. */
  see(shown) {
    const secrets = JSON.stringify(shown).match(/secret \d/g) ?? [];
    assert.deepEqual(secrets.filter((secret) => secret !== `secret ${this.heldBy}`), []);
  }

  get screen() {
    return this.table.screen;
  }

  /** Like "handover 2", "recap 0", "miss 0", "turn 0" or "watching 0". */
  get shows() {
    const { cover, tray, canPlay, snapshot } = this.screen;
    return [(cover ?? tray)?.kind ?? (canPlay ? "turn" : "watching"), cover?.seat ?? snapshot.seat ?? ""].join(" ").trim();
  }

  change(action) {
    action(this.server);
    this.server.seq += 1;
    this.table.receive(this.server.snapshot());
  }

  pause(paused) {
    this.change((server) => (server.paused = paused));
  }

  botPlays(turns = 1) {
    for (let turn = 0; turn < turns; turn += 1) this.change((server) => server.playTurn());
  }

  /** Does whatever the screen asks for, and waits. */
  tap(thenMs = 2000) {
    const { cover, coverKey, tray } = this.screen;
    if (cover?.kind === "handover") this.heldBy = cover.seat;
    if (tray?.kind === "question") this.table.answer({ type: "recall" });
    else if (tray) this.table.settle(tray.key);
    else if (cover) this.table.dismiss(coverKey);
    else this.table.play({ type: "play" });
    return this.pass(thenMs);
  }

  /** What is on the screen after each of so many taps. */
  async taps(count) {
    const seen = [];
    while (seen.length < count) seen.push(await this.tap().then(() => this.shows));
    return seen;
  }
}
