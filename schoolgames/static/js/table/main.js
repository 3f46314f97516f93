/** Starts the table page: loads the game's view and connects it to the server. */

import { Connection } from "./connection.js";
import { byId } from "./dom.js";
import { offerSound } from "./sound.js";
import { Table } from "./table.js";

async function start() {
  const { game, url = "", home = "", csrf = "" } = byId("table").dataset;
  const { create } = await import(`./${game}.js`);
  const table = new Table(create, (message) => connection.send(message));
  const connection = new Connection(url, csrf, {
    snapshot: (snapshot) => table.receive(snapshot),
    reachable: (online) => (byId("offline").hidden = online),
    interrupted: () => table.clock.interrupt(),
    unseated: () => {
      byId("table").hidden = true;
      location.replace(home);
    },
  });
  offerSound(byId("sound"));
}

start();
