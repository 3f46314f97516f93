/** Starts the table page: loads the game's view and connects it to the server. */

import { followLesson } from "../follow.js";
import { Connection } from "./connection.js";
import { byId, wait } from "./dom.js";
import { offerSound } from "./sound.js";
import { Table } from "./table.js";

const CELEBRATION_MS = 4000;
const LAST_STANDINGS_MS = 12000;

async function start() {
  const page = byId("table").dataset;
  const { create } = await import(`../../games/${page.game}/table.js`);

  const restMs = Number(page.breakMs ?? 0) - CELEBRATION_MS;

  async function leave() {
    // Ending a lesson stops the games and signs everyone out at once. The standings may linger.
    if (table.newest?.status === "stopped") {
      byId("table").classList.add("signed-out");
      await wait(LAST_STANDINGS_MS);
    }
    byId("table").hidden = true;
    location.replace(page.home ?? "/");
  }

  const table = new Table(create, {
    firstGame: "firstGame" in page,
    send: (message) => connection.send(message),
    ended: () => "friendElsewhere" in page || wait(CELEBRATION_MS).then(() => followLesson(leave, restMs)),
  });
  const connection = new Connection(page.csrf ?? "", "socket" in page, {
    snapshot: (snapshot) => table.receive(snapshot),
    reachable: (online) => (byId("offline").hidden = online),
    interrupted: () => table.clock.interrupt(),
    unseated: leave,
  });
  if ("friendElsewhere" in page) followLesson(leave);
  offerSound(byId("sound"));
}

start();
