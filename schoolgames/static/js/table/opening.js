/**
 * Brings the page's table to life. Snapshots come in by connection.js, table.js runs state.js on
 * them, and painter.js draws the outcome with the help of the game's own games/NAME/table.js.
 */

import { ThinkClock } from "./clock.js";
import { Connection } from "./connection.js";
import { byId, wait } from "./dom.js";
import { praiseIn } from "./ending.js";
import { forgetTable } from "./lifetime.js";
import { Painter } from "./painter.js";
import { offerSound } from "./sound.js";
import { hush } from "./speech.js";
import { isOver } from "./state.js";
import { Table } from "./table.js";

const LAST_STANDINGS_MS = 12000;

/** @param {string} name @returns {Promise<GameModule>} */
export const loadGame = (name) => import(`../../games/${name}/table.js`);

/**
 * @param {GameModule} game
 * @param {string} csrf
 * @param {import("../line.js").Line} [lessonLine]
 */
export function openTable(game, csrf, lessonLine) {
  const root = byId("table");
  const page = Object.assign(root.dataset, { csrf });
  const [coaching, friendElsewhere] = ["firstGame" in page, "friendElsewhere" in page];
  const clock = new ThinkClock();
  const interrupt = () => clock.interrupt();
  let hasOpened = false;

  async function leave() {
    connection.line.end();
    // Ending a lesson stops the games and signs everyone out at once. The standings may linger.
    if (table.state.newest?.status === "stopped") {
      root.classList.add("signed-out");
      await wait(LAST_STANDINGS_MS);
    }
    if (table.isClosed) return;
    root.hidden = true;
    location.replace(page.home ?? "/");
  }

  function close() {
    connection.line.end();
    table.close();
    document.removeEventListener("visibilitychange", interrupt);
    hush();
    forgetTable();
  }

  /** @type {Painter} */
  const painter = new Painter(game, { topic: Number(page.topic), coaching, isHurried: () => table.isHurried }, {
    play: (move) => table.play(move),
    answer: (move) => table.answer(move),
    help: (type, turnNumber) => table.help(type, turnNumber),
    dismiss: (coverKey) => table.dismiss(coverKey),
    settle: (trayKey) => table.settle(trayKey),
    start: () => connection.send({ type: "start" }),
  });
  /** @type {Table} */
  const table = new Table({
    shared: friendElsewhere,
    owesIntro: coaching && !friendElsewhere && Boolean(game.intro), // not again at each change of table
    roundEnded: game.rounds?.ended,
    missIn: game.misses?.find,
    isPast: game.misses?.isPast,
    breakMs: lessonLine && Number(page.breakMs),
    praiseIn: (snapshot) => praiseIn(snapshot, game),
    clock,
    paint: (screen) => painter.paint(screen),
    animate: (before, after) => painter.animate(before, after),
    send: (message) => connection.send(message),
  });
  /** @type {import("./connection.js").Listener} */
  const listener = {
    snapshot(snapshot) {
      // The server knows whether the child has met what is open on an earlier page.
      if (!hasOpened && snapshot.status === "playing" && snapshot.seat !== null) {
        hasOpened = true;
        connection.send({ type: "opened" });
      }
      table.receive(snapshot);
    },
    reachable: (online) => (byId("offline").hidden = online),
    interrupted: interrupt,
    unseated: leave,
    needsNoAsking: () => Boolean(lessonLine) && isOver(table.state.newest) && !table.state.newest?.paused,
  };
  const connection = new Connection(csrf, listener, lessonLine);
  document.addEventListener("visibilitychange", interrupt);
  offerSound(byId("sound"), page.soundScope ?? "projector");
  return { table, connection, friendElsewhere, leave, close };
}
