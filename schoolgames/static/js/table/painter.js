/** Puts a screen on the page. It decides nothing, and is only ever given what may be seen. */

import { announce, byId, el, forgetAnnouncements } from "./dom.js";
import { endingPanel } from "./ending.js";
import { handoverPanel } from "./handover.js";
import { wiggle } from "./motion.js";
import { renderSeats } from "./seats.js";
import { sound } from "./sound.js";
import { readAloud } from "./speech.js";
import { showNewStars } from "./stars.js";
import { offerStart, statusOf } from "./status.js";
import { putOnTray } from "./tray.js";

/** @import { Screen, Tray } from "./state.js" */

/**
 * @typedef {object} Controls
 * @property {(move: Move) => void} play
 * @property {(move: Move) => void} answer
 * @property {(type: string, turnNumber: number) => Promise<boolean>} help
 * @property {(coverKey: string | null) => void} dismiss
 * @property {(trayKey: string) => void} settle
 * @property {() => void} start
 */

/** Names whose cards are on the stage. @param {Snapshot} snapshot */
const ownerOf = ({ view, seat, status }) => (view ? `seat ${seat}` : status);

/** Changes when the game has something new to draw. @param {Snapshot} snapshot */
const positionOf = ({ turn_number, aids, question, stars, seats }) => [turn_number, aids, question?.turn_number, stars, seats.map(({ answering }) => answering)].join();

export class Painter {
  /** @param {GameModule} game @param {{topic: number, coaching: boolean, isHurried: () => boolean}} page @param {Controls} controls */
  constructor(game, page, controls) {
    this.game = game;
    this.page = page;
    this.controls = controls;
    /** @type {Screen | null} */
    this.screen = null;
    /** @type {GameView | null} */
    this.view = null;
    /** @type {Map<string, HTMLElement | undefined>} kept, with what was picked or typed, while they step aside */
    this.trayPanels = new Map();
    /** @type {Map<string | null, HTMLElement | undefined>} kept through a pause */
    this.recaps = new Map();
    this.isCardSent = false; // and lies lifted until the game next draws
  }

  /** @param {Screen} screen */
  paint(screen) {
    const before = this.screen;
    const { snapshot, cover, canPlay, refusal } = (this.screen = screen);
    const { classList } = byId("table");
    classList.toggle("my-turn", canPlay);
    classList.toggle("guarded", screen.guarded);
    classList.toggle("scores-hidden", screen.hidesScores);
    classList.toggle("is-paused", cover?.kind === "paused");
    byId("paused").hidden = cover?.kind !== "paused";
    byId("refusal").hidden = !refusal;
    byId("refusal").textContent = refusal;
    byId("status").textContent = statusOf(screen, this.game);

    const isNewStage = !before || ownerOf(snapshot) !== ownerOf(before.snapshot);
    if (isNewStage) this.setStage(snapshot);
    // With nobody's view up, a child who is read to still needs to hear whom to pass to.
    if (snapshot.view) readAloud(snapshot.aids.includes("read_aloud"));
    if (isNewStage || snapshot.seq !== before.snapshot.seq) renderSeats(snapshot, this.game);
    if (!isNewStage) showNewStars(before.snapshot, snapshot);
    const wasRefused = canPlay && this.isCardSent;
    if (isNewStage || wasRefused || positionOf(snapshot) !== positionOf(before.snapshot)) this.render(snapshot);

    if (screen.coverKey !== before?.coverKey) showCover(this.panelFor(screen));
    if (screen.tray?.key !== before?.tray?.key) putOnTray(screen.tray ? this.trayPanelFor(screen.tray, snapshot) : undefined);
    if (canPlay && !before?.canPlay) beginTurn();
    if (screen.nudge && !before?.nudge) nudge(screen);
    if (!screen.nudge) document.querySelector(".nudge")?.remove();
  }

  /** @param {Snapshot} before @param {Snapshot} after */
  async animate(before, after) {
    if (!document.hidden) await this.view?.animate?.(before, after);
  }

  /** @param {Snapshot} snapshot */
  render(snapshot) {
    this.isCardSent = false;
    this.view?.render(snapshot);
  }

  /**
   * Each child gets new elements and a new view of the game. The last child's leave the page
   * whole, so not even an animation that is still running can bring their cards back.
   * @param {Snapshot} snapshot
   */
  setStage(snapshot) {
    const [centre, hand] = ["centre", "hand"].map(renew);
    forgetAnnouncements();
    this.view = null;
    if (snapshot.status === "waiting") offerStart(this.controls.start);
    if (!snapshot.view) return;
    this.view = this.game.create({
      goal: byId("goal"),
      centre,
      hand,
      coaching: this.page.coaching,
      announce: (text) => hand.isConnected && announce(text),
      canPlay: () => {
        if (!this.screen?.canPlay) wiggle(byId("status"));
        return Boolean(this.screen?.canPlay);
      },
      play: (move) => {
        this.controls.play(move);
        this.isCardSent = true;
      },
      help: this.controls.help,
    });
  }

  /** @param {Tray} tray @param {Snapshot} snapshot */
  trayPanelFor(tray, snapshot) {
    if (!this.trayPanels.has(tray.key)) this.trayPanels.set(tray.key, this.newTrayPanel(tray, snapshot));
    return this.trayPanels.get(tray.key);
  }

  /** @param {Tray} tray @param {Snapshot} snapshot */
  newTrayPanel(tray, snapshot) {
    const { game, controls, page } = this;
    const done = () => controls.settle(tray.key);
    switch (tray.kind) {
      case "question": {
        const help = () => controls.help(tray.question.type, tray.question.turn_number);
        return game.questions?.ask(tray.question, snapshot, { answer: controls.answer, help }, page.coaching);
      }
      case "feedback":
        return game.questions?.explain(tray, snapshot, done);
      case "miss":
        return game.misses?.teach(tray.miss, snapshot, done);
    }
  }

  /** @param {Screen} screen */
  panelFor({ cover, coverKey, snapshot }) {
    const { game, controls } = this;
    const done = () => controls.dismiss(coverKey);
    switch (cover?.kind) {
      case "intro":
        return game.intro?.(this.page.topic, done, snapshot);
      case "handover":
        return handoverPanel(snapshot, cover.seat, done);
      case "recap":
        if (!this.recaps.has(coverKey)) this.recaps.set(coverKey, game.rounds?.recap(cover.snapshot, done, this.page.isHurried()));
        return this.recaps.get(coverKey);
      case "ending":
        return endingPanel(snapshot, cover.praise, game);
    }
  }
}

/** Swaps a part of the page for an empty one. @param {string} id */
function renew(id) {
  const old = byId(id);
  const fresh = /** @type {HTMLElement} */ (old.cloneNode(false));
  old.replaceWith(fresh);
  return fresh;
}

/** @param {HTMLElement | undefined} panel */
function showCover(panel) {
  const layer = byId("cover");
  layer.hidden = !panel;
  layer.replaceChildren(...(panel ? [panel] : []));
  for (const part of document.querySelectorAll("[data-under-cover]")) {
    part.toggleAttribute("inert", Boolean(panel));
    // Safari before 15.5 has no `inert`. The cover stops taps, and this a screen reader.
    if (!("inert" in HTMLElement.prototype)) part.setAttribute("aria-hidden", String(Boolean(panel)));
  }
  panel?.focus({ preventScroll: true });
}

function beginTurn() {
  announce(byId("status").innerText);
  sound("turn");
  if (document.activeElement?.matches("body, #goal")) byId("hand").focus({ preventScroll: true });
}

/** @param {Screen} screen */
function nudge({ cover, tray }) {
  if (tray) {
    announce(byId("status").innerText);
    wiggle(document.querySelector("#tray .help") ?? byId("status"));
    return;
  }
  const text = gettext("It’s you. No rush!");
  const line = cover ? el("p.nudge", {}, text) : byId("status");
  if (cover) byId("dialog-title").after(line);
  announce(text);
  wiggle(line);
}
