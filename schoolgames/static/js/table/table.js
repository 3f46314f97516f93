/** Shows snapshots one after another, and decides when the hand can be tapped. */

import { ThinkClock } from "./clock.js";
import { announce, byId, cover, el, fill, icon, wait } from "./dom.js";
import { showEnding } from "./ending.js";
import { wiggle } from "./motion.js";
import { nameOf, renderSeats } from "./seats.js";
import { sound } from "./sound.js";

const MOST_ANIMATIONS_BEHIND = 3;
const BEFORE_QUESTION_MS = 500; // to see one's own card land
const AFTER_QUESTION_MS = 350; // so that a double tap on its button plays no card

export class Table {
  /** @param {(stage: Stage) => GameView} createGame @param {(message: object) => Promise<Reply>} send */
  constructor(createGame, send) {
    this.send = send;
    this.clock = new ThinkClock();
    /** @type {Snapshot[]} */
    this.queue = [];
    /** @type {Snapshot | null} */
    this.shown = null;
    this.newestSeq = -1;
    this.busy = { showing: false, sending: false, asking: false };
    this.askedTurn = -1;
    this.timedTurn = -1;
    this.joinedAtTurn = -1;
    this.game = createGame({
      goal: byId("goal"),
      centre: byId("centre"),
      hand: byId("hand"),
      play: (move) => this.play(move),
      answer: (question, move) => this.sendMove(question.turn_number, move),
    });
  }

  /** @param {Snapshot} snapshot */
  async receive(snapshot) {
    if (snapshot.seq <= this.newestSeq) return;
    this.newestSeq = snapshot.seq;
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

  /** @param {Snapshot} next */
  async show(next) {
    const before = this.shown;
    if (!before && next.turn_number) this.joinedAtTurn = next.turn_number;
    const oneMoveOn = before?.view && next.turn_number === before.turn_number + 1;
    if (before && oneMoveOn && !document.hidden && this.queue.length < MOST_ANIMATIONS_BEHIND) {
      byId("table").classList.remove("my-turn");
      await this.game.animate(before, next);
    }
    this.shown = next;
    renderSeats(next, this.game);
    if (next.status === "waiting") {
      if (!before) this.offerStart();
      return;
    }
    if (!before?.view || next.turn_number !== before.turn_number) this.game.render(next);
    this.renderStatus(next);
    if (next.status !== "playing") {
      if (before?.status === "playing") await wait(BEFORE_QUESTION_MS);
      if (before?.status !== next.status) showEnding(next, this.game);
    } else if (next.question && next.question.turn_number !== this.askedTurn) {
      this.ask(next.question, next, !before);
    }
  }

  offerStart() {
    const start = () => this.send({ type: "start" });
    byId("status").textContent = gettext("You have a seat");
    byId("centre").replaceChildren(
      el(
        "div.waiting.stack.centred",
        {},
        el("h2", {}, gettext("Waiting for classmates…")),
        el("button.button.big.sunny", { click: start }, icon("play"), gettext("Start now")),
        el("p.small", {}, gettext("Robots take the empty seats.")),
      ),
    );
  }

  /** @param {Question} question @param {Snapshot} snapshot @param {boolean} resumed */
  async ask(question, snapshot, resumed) {
    this.askedTurn = question.turn_number;
    this.busy.asking = true;
    await wait(BEFORE_QUESTION_MS);
    this.clock.start(resumed);
    if (this.shown?.status === "playing") await this.game.ask?.(question, snapshot);
    if (this.shown?.status === "playing") cover(null);
    await wait(AFTER_QUESTION_MS);
    this.busy.asking = false;
    this.refresh();
  }

  get canPlay() {
    const { shown, busy } = this;
    const idle = !busy.showing && !busy.sending && !busy.asking;
    return idle && shown?.status === "playing" && shown.turn === shown.seat && !shown.question;
  }

  refresh() {
    const { canPlay, shown } = this;
    byId("table").classList.toggle("my-turn", canPlay);
    if (!shown?.view) return;
    this.renderStatus(shown);
    if (!canPlay || this.timedTurn === shown.turn_number) return;
    this.timedTurn = shown.turn_number;
    this.clock.start(shown.turn_number === this.joinedAtTurn);
    announce(gettext("Your turn!"));
    sound("turn");
    if (document.activeElement === document.body) byId("hand").focus({ preventScroll: true });
  }

  /** @param {Snapshot} snapshot */
  renderStatus(snapshot) {
    const { turn, seat, seats } = snapshot;
    let text = gettext("Game over");
    if (turn === seat) text = this.canPlay ? gettext("Your turn!") : gettext("One moment…");
    else if (turn !== null) {
      const away = gettext("%(name)s is away. A robot will help soon.");
      text = fill(seats[turn].away ? away : gettext("%(name)s’s turn"), { name: nameOf(snapshot, turn) });
    }
    byId("status").textContent = text;
  }

  /** @param {Move} move */
  play(move) {
    if (!this.shown || !this.canPlay) {
      wiggle(byId("status"));
      return false;
    }
    this.busy.sending = true;
    this.sendMove(this.shown.turn_number, move).then((reply) => {
      this.busy.sending = false;
      if (reply.type === "refused") this.explainRefusal(reply);
      this.refresh();
    });
    this.refresh();
    return true;
  }

  /** @param {number} turn_number @param {Move} move */
  sendMove(turn_number, move) {
    return this.send({ type: "move", turn_number, move, ...this.clock.read() });
  }

  /** @param {Reply} reply */
  async explainRefusal(reply) {
    if (this.shown && !this.busy.showing) this.game.render(this.shown);
    const notice = el("p.notice.warning.offline", { role: "alert" }, reply.message);
    byId("table").append(notice);
    await wait(3500);
    notice.remove();
  }
}
