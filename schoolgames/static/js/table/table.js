/** Runs the table: it feeds snapshots, taps and timers into the state, and has each screen painted. */

import { wait } from "./dom.js";
import {
  advanced,
  dismissed,
  initialState,
  isAwaited,
  isOver,
  received,
  screenOf,
  seenBy,
  withHolderChecked,
  withoutRecapFor,
} from "./state.js";

/** @import { Screen, State } from "./state.js" */

const MOST_ANIMATIONS_BEHIND = 3;
const BEFORE_COVER_MS = 500; // to see the last card land
const DOUBLE_TAP_MS = 350;
const STEP_ASIDE_MS = 700; // a finger may be on its way to where the cards now lie
const NUDGE_AFTER_MS = 20000;
const PATIENCE_MS = 20000; // with a recap, of children who wait for it
const RECHECK_MS = 5000;
const FOR_THE_ENDING_MS = 15000; // of a lesson's break
const REFUSAL_MS = 3500;

/**
 * @typedef {object} Surroundings
 * @property {boolean} shared a child on this device sits at another table
 * @property {boolean} owesIntro
 * @property {Rounds["ended"]} [roundEnded]
 * @property {Misses["find"]} [missIn]
 * @property {Misses["isPast"]} [isPast]
 * @property {number} [breakMs] between two games, in a lesson
 * @property {(snapshot: Snapshot) => Praise} [praiseIn]
 * @property {Pick<import("./clock.js").ThinkClock, "start" | "interrupt" | "read">} clock
 * @property {(screen: Screen) => void} paint
 * @property {(before: Snapshot, after: Snapshot) => Promise<void>} animate
 * @property {(message: object) => Promise<Reply>} send
 */

export class Table {
  /** @param {Surroundings} page */
  constructor(page) {
    this.page = page;
    this.state = initialState(page);
    /** @type {Screen | null} the last one painted */
    this.screen = null;
    /** @type {string[]} the tasks that the think clock has timed, the present one last */
    this.timed = [];
    /** @type {Record<string, ReturnType<typeof setTimeout>>} */
    this.timers = {};
    this.isClosed = false;
  }

  /** Another table takes the page. Whatever this one still had to do comes to nothing. */
  close() {
    this.isClosed = true;
    this.screen = null;
    Object.values(this.timers).forEach(clearTimeout);
  }

  /** It has taken the place of a game in play, to whose cards a finger may be on its way. */
  stepIn() {
    this.update(this.guard(STEP_ASIDE_MS));
  }

  /** @param {Snapshot} snapshot */
  receive(snapshot) {
    const before = this.state;
    this.state = received(before, snapshot);
    if (this.state === before) return;
    if (snapshot.paused) this.page.clock.interrupt();
    if (this.state.animating) this.update();
    else this.catchUp();
  }

  /** @param {Move} move */
  async play(move) {
    if (!this.screen?.canPlay) return;
    const { turn_number } = this.screen.snapshot;
    this.update({ sending: true, refusal: null });
    const reply = await this.sendMove(turn_number, move);
    this.update({ sending: false, refusal: this.refusalIn(reply) });
  }

  /** A refused answer leaves the question in the snapshot, so it is simply asked again. @param {Move} move */
  async answer(move) {
    const tray = this.screen?.tray;
    if (tray?.kind !== "question" || this.state.followUps.some(({ key }) => key === tray.key)) return;
    this.update({ followUps: [tray, ...this.state.followUps] });
    const reply = await this.sendMove(tray.question.turn_number, move);
    const { verdict = "" } = reply;
    const followUps = this.state.followUps.filter((each) => each !== tray);
    if (reply.type === "ack") followUps.unshift({ ...tray, kind: "feedback", key: `after ${tray.key}`, move, verdict });
    this.update({ followUps, refusal: this.refusalIn(reply) });
  }

  /**
   * Resolves to whether the server has noted it. Only then may help be shown.
   * @param {string} type of the answer to come @param {number} turn_number
   */
  async help(type, turn_number) {
    const reply = await this.page.send({ type: "help", with: type, turn_number });
    return reply.type === "ack";
  }

  /** Feedback or a miss is done with, even if it has stepped aside meanwhile. @param {string} trayKey */
  settle(trayKey) {
    this.update({ followUps: this.state.followUps.filter(({ key }) => key !== trayKey) });
  }

  /** @param {string | null} coverKey so that a late call cannot dismiss the cover that came next */
  dismiss(coverKey) {
    if (!this.screen?.cover || this.screen.coverKey !== coverKey) return;
    this.update({ ...dismissed(this.state, this.screen.cover), ...this.guard() });
  }

  /** @param {Partial<State>} changes */
  update(changes = {}) {
    if (this.isClosed) return;
    this.state = withHolderChecked({ ...this.state, ...changes });
    const before = this.screen;
    if (before?.tray && before.tray.key !== screenOf(this.state)?.tray?.key) {
      const isUnexpected = isAwaited(this.state.shown);
      this.state = { ...this.state, ...this.guard(isUnexpected ? STEP_ASIDE_MS : DOUBLE_TAP_MS) };
    }
    const screen = (this.screen = screenOf(this.state));
    if (!screen) return;
    if (screen.task !== before?.task) this.beginTask(screen);
    if (screen.coverKey !== before?.coverKey) this.limitRecap(screen);
    this.page.paint(screen);
  }

  async catchUp() {
    while (this.state.queue.length && !this.isClosed) {
      const move = this.moveToAnimate();
      if (move) {
        this.update({ animating: true });
        await this.page.animate(move.before, move.after).catch(console.error); // play goes on without it
      }
      this.state = advanced(this.state, this.page);
      if (move && this.isCoverDue) {
        this.update();
        await wait(BEFORE_COVER_MS);
      }
    }
    this.update({ animating: false });
  }

  get isCoverDue() {
    return Boolean(screenOf({ ...this.state, animating: false })?.cover);
  }

  moveToAnimate() {
    const { shown, queue } = this.state;
    if (!shown || !this.screen?.snapshot.view || this.screen.cover || this.isCoverDue) return null;
    const { seat } = this.screen.snapshot;
    const [before, after] = [seenBy(shown, seat), seenBy(queue[0], seat)];
    const isNextMove = after.view && after.turn_number === before.turn_number + 1;
    return isNextMove && queue.length <= MOST_ANIMATIONS_BEHIND ? { before, after } : null;
  }

  /** @param {Screen} screen */
  beginTask({ task, canPlay, tray }) {
    this.after("nudge", NUDGE_AFTER_MS, () => task && this.update({ nudged: task }));
    const isThinking = canPlay || tray?.kind === "question";
    if (!task || !isThinking || task === this.timed[this.timed.length - 1]) return;
    this.page.clock.start(this.timed.includes(task));
    this.timed.push(task);
  }

  get isHurried() {
    return Boolean(this.page.breakMs && this.state.newest?.also.length);
  }

  /**
   * A child has all the time they need, unless classmates wait for their card or a lesson's next
   * game is coming. A friend who has walked off keeps nobody waiting.
   * @param {Screen} screen
   */
  limitRecap({ cover, coverKey }) {
    const { breakMs } = this.page;
    const giveWay = () => (isAwaited(this.state.shown) ? this.dismiss(coverKey) : this.after("recap", RECHECK_MS, giveWay));
    clearTimeout(this.timers.recap);
    if (cover?.kind === "handover" && cover.forRecap) {
      this.after("recap", PATIENCE_MS, () => this.update(withoutRecapFor(this.state, cover.seat)));
    } else if (cover?.kind === "recap" && breakMs && isOver(cover.snapshot)) {
      const children = 1 + (this.state.newest?.also.length ?? 0);
      this.after("recap", Math.max(breakMs - FOR_THE_ENDING_MS, PATIENCE_MS) / children, () => this.dismiss(coverKey));
    } else if (cover?.kind === "recap" && !isOver(cover.snapshot)) this.after("recap", PATIENCE_MS, giveWay);
  }

  guard(ms = DOUBLE_TAP_MS) {
    this.after("guard", ms, () => this.update({ guarded: false }));
    return { guarded: true };
  }

  /** @param {Reply} reply */
  refusalIn({ type, reason, message }) {
    if (type !== "refused" || reason === "paused") return null; // the pause's cover says so already
    this.after("refusal", REFUSAL_MS, () => this.update({ refusal: null }));
    return message ?? null;
  }

  /** Replaces the timer of that name. @param {string} name @param {number} ms @param {() => void} action */
  after(name, ms, action) {
    clearTimeout(this.timers[name]);
    this.timers[name] = setTimeout(action, ms);
  }

  /** @param {number} turn_number @param {Move} move */
  sendMove(turn_number, move) {
    return this.page.send({ type: "move", turn_number, move, ...this.page.clock.read() });
  }
}
