/**
 * A lesson's one page: the lobby, and then each table that is dealt, all over one line. The address
 * is always that of what is shown, so a reload comes back to it.
 */

import { asking, coverForPause, csrf, home, url } from "./follow.js";
import { Line } from "./line.js";
import { byId } from "./table/dom.js";
import { loadGame, openTable } from "./table/opening.js";

/** @import { Directions } from "./follow.js" */

const ASK_EVERY_MS = 1500;
const LOOK_AGAIN_MS = 1000;

const scene = byId("scene");
const styles = [.../** @type {NodeListOf<HTMLLinkElement>} */ (document.querySelectorAll("link[data-game]"))];
/** @type {Map<string | undefined, GameModule>} */
const games = new Map();
let pupils = (scene.dataset.pupils ?? "").split(" ");
/** @type {ReturnType<typeof openTable> | undefined} */
let shown;
/** @type {Directions | undefined} */
let newest;
/** @type {Line} */
let line;

/** @param {string} path */
const idIn = (path) => path.split("/").slice(-2)[0];
const shownId = () => (shown ? idIn(location.pathname) : "");
const sayWhatIsShown = () => line.say(JSON.stringify({ type: "showing", table: shownId() }));
const isInPlay = () => shown?.table.state.newest?.status === "playing";

function leave() {
  line.end();
  if (shown) shown.leave();
  else location.replace(home);
}

/** @param {Directions} directions */
function follow(directions) {
  const { lobby, table, dealt, paused } = (newest = directions);
  // An old tab must not go on as the next child's, in the last one's language and under their name.
  if (!lobby || !directions.pupils.some((id) => pupils.includes(id))) return leave();
  // A child may step away from a game, but must not miss the next one or the closing round.
  const left = new URLSearchParams(location.search).getAll("stay");
  if (table && dealt && table !== location.pathname && !left.includes(idIn(table))) moveTo(table, dealt);
  if (!shown && pupils.join() !== directions.pupils.join()) redrawLobby();
  pupils = directions.pupils;
  if (shown) shown.table.update({ lessonPaused: paused });
  else coverForPause(paused);
  sayWhatIsNext();
}

/** @param {string} path @param {NonNullable<Directions["dealt"]>} dealt */
function moveTo(path, { html, snapshot }) {
  if (!games.has(snapshot.game)) {
    line.end();
    return location.replace(path);
  }
  const wasInPlay = isInPlay();
  shown?.close();
  history.replaceState(null, "", path);
  document.getElementById("lobby-style")?.remove();
  document.documentElement.classList.add("table-page");
  scene.innerHTML = html;
  signForms(scene);
  // No page is loaded, so nothing else tells a screen reader that all is new.
  document.title = `${byId("goal").textContent} · schoolgames`;
  byId("goal").focus({ preventScroll: true });
  const { table, connection } = beginTable();
  if (wasInPlay) table.stepIn();
  connection.receive(snapshot);
}

/** @param {ParentNode} part */
function signForms(part) {
  for (const field of part.querySelectorAll("[name=csrfmiddlewaretoken]")) field.setAttribute("value", csrf);
  for (const template of part.querySelectorAll("template")) signForms(template.content);
}

function beginTable() {
  const { game } = byId("table").dataset;
  for (const style of styles) style.media = style.dataset.game === game ? "all" : "not all";
  shown = openTable(/** @type {GameModule} */ (games.get(game)), csrf, line);
  sayWhatIsShown();
  return shown;
}

/** A friend has come or gone, from another tab or tablet. */
async function redrawLobby() {
  const html = await fetch(location.href).then((response) => response.text(), () => "");
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("scene");
  if (!fresh || shown) return;
  scene.replaceChildren(...fresh.childNodes);
  coverForPause(Boolean(newest?.paused));
}

function sayWhatIsNext() {
  const next = document.getElementById("whats-next");
  const text = newest?.last_game ? next?.dataset.lastGame : next?.dataset.more;
  if (newest && next && text && next.textContent !== text) next.textContent = text;
}

/** A game that fails to load here gets a page of its own when it is dealt. @param {string} name */
const fetchGame = (name) => loadGame(name).then((game) => games.set(name, game), console.error);

async function start() {
  await Promise.all(styles.map((style) => fetchGame(style.dataset.game ?? "")));
  line = new Line(url, {
    hear(message) {
      if (message.type === "directions") follow(message);
      else if (message.table === shownId()) shown?.connection.line.receive(message);
    },
    turnedAway: leave,
    connected: sayWhatIsShown,
    dropped: () => shown?.connection.lostSocket(),
    reachable: (online) => shown?.connection.report(online),
    request: () => asking({ shown: shownId() }),
    askEveryMs: () => ASK_EVERY_MS,
    needsNoAsking: () => isInPlay() && !shown?.friendElsewhere,
  });
  if (document.getElementById("table")) beginTable();
  // A table draws the place for these words only once its last question and recap are done.
  setInterval(sayWhatIsNext, LOOK_AGAIN_MS);
}

start();
