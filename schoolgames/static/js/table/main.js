/** Starts a page that is one table. A lesson's page, which is many, starts in lesson.js. */

import { byId } from "./dom.js";
import { loadGame, openTable } from "./opening.js";

const { game = "", csrf = "" } = byId("table").dataset;
loadGame(game).then((loaded) => openTable(loaded, csrf));
