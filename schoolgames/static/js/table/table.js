/** Shows snapshots one after another, and decides when the hand can be tapped. */

import { ThinkClock } from "./clock.js";
import { announce, byId, cover, el, wait } from "./dom.js";
import { showEnding } from "./ending.js";
import { askToPass, isShared, seatThatIsNeeded, through } from "./handover.js";
import { wiggle } from "./motion.js";
import { renderSeats } from "./seats.js";
import { sound } from "./sound.js";
import { readAloud } from "./speech.js";
import { offerStart, showStatus } from "./status.js";

const MOST_ANIMATIONS_BEHIND = 3;
const BEFORE_COVER_MS = 500; // to see one's own card land
const AFTER_COVER_MS = 350; // so that a double tap on its button plays no card
const NUDGE_AFTER_MS = 20000;
const NOTICE_MS = 3500;

/**
 * @typedef {object} Page
 * @property {boolean} firstGame
 * @property {(message: object) => Promise<Reply>} send
 * @property {() => void} ended
 */

export class Table {
  /** @param {(stage: Stage) => GameView} createGame @param {Page} page */
  constructor(createGame, page) {
    this.page = page;
    this.root = byId("table");
    this.clock = new ThinkClock();
    /** @type {Snapshot[]} */
    this.queue = [];
    /** @type {Snapshot | null} as it came from the server */
    this.newest = null;
    /** @type {Snapshot | null} as the child who holds the device sees it */
    this.shown = null;
    /** @type {number | null} the seat of that child, where several share the device */
    this.holder = null;
    this.busy = { showing: false, sending: false, covered: false };
    this.owesIntro = page.firstGame;
    this.askedTurn = this.timedTurn = this.joinedAtTurn = this.nudgedTurn = -1;
    this.game = createGame({
      goal: byId("goal"),
      centre: byId("centre"),
      hand: byId("hand"),
      coaching: page.firstGame,
      canPlay: () => {
        if (!this.canPlay) wiggle(byId("status"));
        return this.canPlay;
      },
      play: (move) => this.play(move),
      answer: (question, move) => this.sendMove(question.turn_number, move),
    });
  }

  /** @param {Snapshot} snapshot */
  async receive(snapshot) {
    if (this.newest && snapshot.seq <= this.newest.seq) return;
    this.newest = snapshot;
    this.root.classList.toggle("is-paused", snapshot.paused);
    byId("paused").hidden = !snapshot.paused;
    if (snapshot.paused) return this.clock.interrupt();
    if (snapshot.status === "stopped") {
      this.queue = []; // the bell has rung: no animation or panel may hold up the standings
      return this.end(through(snapshot, this.holder));
    }

    this.queue.push(snapshot);
    if (this.busy.showing) return;
    this.busy.showing = true;
    try {
      for (let next; (next = this.queue.shift()); ) await this.show(next);
    } finally {
      this.busy.showing = false;
      this.refresh();
    }
  }

  /** @param {Snapshot} snapshot */
  async show(snapshot) {
    const before = this.shown;
    const next = through(snapshot, this.holder);
    if (!before && next.turn_number) this.joinedAtTurn = next.turn_number;
    readAloud(next.aids?.includes("read_aloud") ?? false);
    this.root.classList.toggle("hand-hidden", isShared(snapshot) && this.holder === null);

    const moved = !before?.view || next.turn_number !== before.turn_number;
    if (before?.view && moved) {
      this.root.classList.remove("my-turn");
      const inStep = next.turn_number === before.turn_number + 1 && !document.hidden;
      if (inStep && this.queue.length < MOST_ANIMATIONS_BEHIND) await this.game.animate(before, next);
      await this.game.interlude?.(before, next);
    }
    if (this.isOver) return;
    this.draw(through(snapshot, this.holder), moved);
    if (next.status === "waiting" && !before) offerStart(() => this.page.send({ type: "start" }));
    if (next.status === "finished") {
      if (before) await wait(BEFORE_COVER_MS);
      this.end(next);
    }
  }

  /** @param {Snapshot} snapshot @param {boolean} whole not only the seats */
  draw(snapshot, whole) {
    this.shown = snapshot;
    renderSeats(snapshot, this.game);
    if (whole && snapshot.view) this.game.render(snapshot);
    if (snapshot.view) showStatus(snapshot, this.canPlay, false);
  }

  get isOver() {
    return this.root.classList.contains("over");
  }

  /** @param {Snapshot} snapshot */
  end(snapshot) {
    if (this.isOver) return;
    this.root.classList.add("over");
    this.root.classList.remove("my-turn");
    this.draw(snapshot, true);
    showEnding(snapshot, this.game);
    this.page.ended();
  }

  get isIdle() {
    const { showing, sending, covered } = this.busy;
    return !showing && !sending && !covered && !this.newest?.paused && this.shown?.status === "playing";
  }

  get canPlay() {
    const { shown } = this;
    if (!shown || !this.isIdle) return false;
    const entersForTeams = shown.bot_level === null;
    return entersForTeams || (shown.turn === shown.seat && !shown.question);
  }

  /** Does whatever comes next on this device, once nothing else is going on. */
  refresh() {
    const { shown } = this;
    if (!shown?.view) return;
    if (this.isIdle) this.coverIfNeeded(shown);
    const { canPlay } = this;
    this.root.classList.toggle("my-turn", canPlay);
    showStatus(shown, canPlay, this.nudgedTurn === shown.turn_number);
    if (canPlay && this.timedTurn !== shown.turn_number) this.beginTurn(shown);
  }

  /** @param {Snapshot} shown */
  coverIfNeeded(shown) {
    const { question } = shown;
    const needed = isShared(shown) ? seatThatIsNeeded(shown, this.holder) : null;
    if (this.owesIntro) {
      this.owesIntro = false;
      this.whileCovered(() => this.game.intro(shown));
    } else if (needed !== null && needed !== this.holder) {
      this.root.classList.add("hand-hidden");
      this.whileCovered(async () => {
        await askToPass(shown, needed);
        this.holder = needed;
        if (this.shown) this.draw(through(this.shown, needed), true);
        this.root.classList.remove("hand-hidden");
      });
    } else if (question && question.turn_number !== this.askedTurn) {
      this.askedTurn = question.turn_number;
      this.whileCovered(async () => {
        this.clock.start(shown.turn_number === this.joinedAtTurn);
        await this.game.ask?.(question, shown);
      });
    }
  }

  /** @param {() => Promise<unknown>} task */
  async whileCovered(task) {
    this.busy.covered = true;
    await wait(BEFORE_COVER_MS);
    await task();
    cover(null);
    await wait(AFTER_COVER_MS);
    this.busy.covered = false;
    this.refresh();
  }

  /** @param {Snapshot} shown */
  beginTurn(shown) {
    const turn = (this.timedTurn = shown.turn_number);
    this.clock.start(turn === this.joinedAtTurn);
    announce(byId("status").innerText);
    sound("turn");
    if (document.activeElement === document.body) byId("hand").focus({ preventScroll: true });
    setTimeout(() => {
      if (this.timedTurn !== turn || !this.canPlay || shown.seat === null) return;
      this.nudgedTurn = turn;
      this.refresh();
      announce(byId("status").innerText);
      wiggle(byId("status"));
    }, NUDGE_AFTER_MS);
  }

  /** @param {Move} move */
  async play(move) {
    if (!this.shown || !this.canPlay) return;
    this.busy.sending = true;
    this.refresh();
    const reply = await this.sendMove(this.shown.turn_number, move);
    this.busy.sending = false;
    this.refresh();
    if (reply.type !== "refused") return;

    if (!this.busy.showing) this.game.render(this.shown);
    const notice = el("p.notice.warning.offline", { role: "alert" }, reply.message);
    this.root.append(notice);
    await wait(NOTICE_MS);
    notice.remove();
  }

  /** @param {number} turn_number @param {Move} move */
  sendMove(turn_number, move) {
    return this.page.send({ type: "move", turn_number, move, ...this.clock.read() });
  }
}
