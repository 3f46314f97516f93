/**
 * The table's state, and `screenOf`, the one place that decides whose cards are shown, which cover
 * is up and what lies on the tray. Everything here is pure: table.js adds time, and painter.js the page.
 */

/**
 * @typedef {object} State
 * @property {Snapshot | null} newest the last snapshot from the server
 * @property {Snapshot[]} queue those that wait for an animation to end
 * @property {Snapshot | null} shown the one that the screen has reached
 * @property {boolean} shared children with different seats use this device
 * @property {number | null} holder the seat of the child who last tapped "I am …"
 * @property {boolean} owesIntro
 * @property {{snapshot: Snapshot, seats: (number | null)[]} | null} recap a round's end, and who has yet to see it
 * @property {Tray[]} followUps answers on their way, their feedback and misses, until their child has seen them
 * @property {Praise[]} praise for each seat on this device, once the game is over
 * @property {boolean} sending a move is on its way
 * @property {boolean} animating
 * @property {boolean} guarded a cover or a tray has just gone, and a double tap must not hit what was behind it
 * @property {boolean} lessonPaused
 * @property {string | null} nudged the task over which the child has stalled
 * @property {string | null} refusal why the server turned the last move down
 */

/**
 * @typedef {{kind: "paused" | "intro"}
 *   | {kind: "ending", praise: Praise[]}
 *   | {kind: "handover", seat: number, forRecap: boolean}
 *   | {kind: "recap", snapshot: Snapshot}} Cover
 */

/**
 * What takes the hand's place while the table stays in view. It steps aside when others wait.
 * @typedef {{seat: number | null, key: string} & ({kind: "question", question: Question}
 *   | {kind: "feedback", question: Question, move: Move, verdict: string}
 *   | {kind: "miss", miss: object})} Tray
 */

/**
 * @typedef {object} Screen
 * @property {Snapshot} snapshot with the view of the child who holds the device, or with none
 * @property {Cover | null} cover
 * @property {string | null} coverKey the same for as long as the same panel should stay up
 * @property {Tray | null} tray
 * @property {boolean} canPlay
 * @property {string | null} task names what the table is waiting for this device to do
 * @property {boolean} hidesScores a child here has yet to work theirs out
 * @property {boolean} nudge
 * @property {boolean} guarded
 * @property {string | null} refusal
 */

/** @param {{shared: boolean, owesIntro: boolean}} page @returns {State} */
export const initialState = ({ shared, owesIntro }) => ({
  newest: null,
  queue: [],
  shown: null,
  shared,
  holder: null,
  owesIntro,
  recap: null,
  followUps: [],
  praise: [],
  sending: false,
  animating: false,
  guarded: false,
  lessonPaused: false,
  nudged: null,
  refusal: null,
});

/** @param {Snapshot} snapshot @returns {SeatView[]} */
const ownSeats = (snapshot) => [snapshot, ...snapshot.also];

/** @param {Snapshot | null} snapshot */
export const isOver = (snapshot) => snapshot?.status === "finished" || snapshot?.status === "stopped";

/** @param {Snapshot} snapshot @returns {Snapshot} */
const withoutCards = (snapshot) => ({ ...snapshot, seat: null, view: null, aids: [], question: null, learning: null, helped: false, also: [] });

/** The snapshot with one seat's view and no other. @param {Snapshot} snapshot @param {number | null} seat */
export function seenBy(snapshot, seat) {
  const own = ownSeats(snapshot).find((each) => each.seat === seat);
  if (!own) return withoutCards(snapshot);
  const { view = null, aids = [], question = null, learning = null, helped = false } = own;
  return { ...snapshot, seat, view, aids, question, learning, helped, also: [] };
}

/** @param {State} state @param {Snapshot} snapshot @returns {State} */
export function received(state, snapshot) {
  if (state.newest && snapshot.seq <= state.newest.seq) return state;
  return {
    ...state,
    newest: snapshot,
    queue: snapshot.paused ? state.queue : [...state.queue, snapshot],
    // It stays shared when a child moves to another tablet: that child may be the one holding this.
    shared: state.shared || snapshot.also.length > 0,
  };
}

/**
 * On to the next snapshot in the queue.
 * @param {State} state @param {{roundEnded?: Rounds["ended"], missIn?: Misses["find"], isPast?: Misses["isPast"], praiseIn?: (snapshot: Snapshot) => Praise}} game
 * @returns {State}
 */
export function advanced(state, { roundEnded, missIn, isPast, praiseIn }) {
  const [next, ...queue] = state.queue;
  const ended = state.shown?.view && next.view && roundEnded?.(state.shown, next);
  const recap = ended ? { snapshot: next, seats: ownSeats(next).map(({ seat }) => seat) } : state.recap;
  const followUps = state.followUps.filter((each) => {
    const own = seenBy(next, each.seat);
    return !(each.kind === "miss" && own.view && isPast?.(each.miss, own));
  });
  for (const { seat } of ownSeats(next)) {
    const [before, after] = [state.shown && seenBy(state.shown, seat), seenBy(next, seat)];
    const miss = (!before || before.view) && after.view && missIn?.(before, after);
    if (miss) followUps.push({ kind: "miss", seat, key: `miss ${seat} ${next.seq}`, miss });
  }
  const isPraised = praiseIn && next.status === "finished" && next.view;
  const praise = isPraised ? ownSeats(next).map(({ seat }) => praiseIn(seenBy(next, seat))) : [];
  return { ...state, shown: next, queue, recap, followUps, praise };
}

/** The cover's own button was tapped, or its time is up. @param {State} state @param {Cover} cover @returns {State} */
export function dismissed(state, cover) {
  if (cover.kind === "handover") return { ...state, holder: cover.seat };
  if (cover.kind === "intro") return { ...state, owesIntro: false };
  return cover.kind === "recap" ? withoutRecapFor(state, cover.snapshot.seat) : state;
}

/** @param {State} state @param {number | null} seat @returns {State} */
export function withoutRecapFor(state, seat) {
  const { recap } = state;
  return { ...state, recap: recap && { ...recap, seats: recap.seats.filter((each) => each !== seat) } };
}

/** Once a tablet has been passed or put down, anyone may have it. @param {State} state @returns {State} */
export function withHolderChecked(state) {
  const kind = screenOf(state)?.cover?.kind;
  return kind === "handover" || kind === "paused" ? { ...state, holder: null } : state;
}

/** @param {State} state @returns {Screen | null} null until the server has spoken */
export function screenOf(state) {
  if (!state.newest) return null;
  const { snapshot, cover } = whatIsShown(state, state.newest);
  const tray = cover || isAwaited(state.shown) ? null : trayOf(state, snapshot);
  const coverKey = cover && keyOf(cover);
  const entersForTeams = snapshot.bot_level === null;
  const isFree = !cover && !tray && !state.animating && !state.sending && !state.guarded;
  const canPlay = isFree && snapshot.status === "playing" && snapshot.turn !== null && (entersForTeams || snapshot.turn === snapshot.seat);

  const isOwnTurn = ownSeats(state.newest).some(({ seat }) => seat === snapshot.turn);
  const holdsUpPlay = isOwnTurn && !isOver(snapshot) && !snapshot.paused;
  const task = canPlay ? `turn ${snapshot.turn_number}` : (tray?.key ?? (holdsUpPlay ? coverKey : null));
  const isAgainstClock = Boolean(snapshot.view?.clock); // a nudge says that there is no rush
  const nudge = task !== null && task === state.nudged && !entersForTeams && !isAgainstClock;
  const hidesScores = Boolean(state.recap?.seats.length) && cover?.kind !== "ending";
  return { snapshot, cover, coverKey, tray, canPlay, task, hidesScores, nudge, guarded: state.guarded, refusal: state.refusal };
}

/** In order of precedence. @param {State} state @param {Snapshot} newest @returns {{snapshot: Snapshot, cover: Cover | null}} */
function whatIsShown(state, newest) {
  /** @param {Snapshot} snapshot */
  const forWhoeverLooks = (snapshot) => (state.shared ? withoutCards(snapshot) : seenBy(snapshot, snapshot.seat));
  const { shown, shared, holder, praise } = state;

  // While a game is on, its own snapshots are fresher than the lesson's word.
  if (!shown || newest.paused || (state.lessonPaused && newest.status === "finished")) {
    return { snapshot: withoutCards(newest), cover: { kind: "paused" } };
  }
  if (newest.status === "stopped") return { snapshot: forWhoeverLooks(newest), cover: { kind: "ending", praise: [] } };
  if (shown.status === "waiting") return { snapshot: seenBy(shown, shown.seat), cover: null };
  if (state.animating) return { snapshot: seenBy(shown, shared ? holder : shown.seat), cover: null };

  const unfinished = unseenRecap(state, shown);
  if (!unfinished && isOver(shown)) {
    const held = seenBy(shown, shared ? holder : shown.seat);
    return trayOf(state, held) ? { snapshot: held, cover: null } : { snapshot: forWhoeverLooks(shown), cover: { kind: "ending", praise } };
  }
  if (!unfinished && state.owesIntro) return { snapshot: forWhoeverLooks(shown), cover: { kind: "intro" } };

  const { seat, cover } = unfinished ?? { seat: nextToPlay(state, shown), cover: null };
  if (shared && seat !== null && seat !== holder) {
    return { snapshot: withoutCards(shown), cover: { kind: "handover", seat, forRecap: cover?.kind === "recap" } };
  }
  return { snapshot: seenBy(shown, seat), cover };
}

/** A round's end that its child has yet to see. @param {State} state @param {Snapshot} shown @returns {{seat: number | null, cover: Cover} | null} */
function unseenRecap({ recap, holder }, shown) {
  const seats = ownSeats(shown).map(({ seat }) => seat);
  const waiting = seats.filter((seat) => recap?.seats.includes(seat));
  if (!recap || !waiting.length) return null;
  const seat = waiting.includes(holder) ? holder : waiting[0];
  return { seat, cover: { kind: "recap", snapshot: seenBy(recap.snapshot, seat) } };
}

/** The seat whose screen it should be. @param {State} state @param {Snapshot} shown */
function nextToPlay(state, shown) {
  /** @param {SeatView} own */
  const isBusy = (own) => !isAwaited(shown) && trayOf(state, own) !== null;
  const seats = ownSeats(shown);
  const holding = seats.find(({ seat }) => seat === state.holder);
  const next =
    (holding && isBusy(holding) ? holding : null) ??
    seats.find((own) => own.seat === shown.turn) ??
    seats.find(isBusy) ??
    holding ??
    seats.find((own) => (own.seat ?? 0) > (shown.turn ?? 0)) ??
    shown;
  return next.seat;
}

/** Whether children are waiting for a card from this device. Robots do not mind. @param {Snapshot | null} shown */
export function isAwaited(shown) {
  if (shown?.status !== "playing") return false;
  const here = ownSeats(shown).map(({ seat }) => seat);
  return here.includes(shown.turn) && shown.seats.some(({ members }, seat) => members.length > (here.includes(seat) ? 1 : 0));
}

/** What a seat has to work on. @param {State} state @param {SeatView} own @returns {Tray | null} */
function trayOf({ followUps, newest }, { seat, view, question }) {
  if (!view || !newest) return null;
  const followUp = followUps.find((each) => each.seat === seat);
  if (followUp) return followUp;
  // The screen may be a few moves behind, and still hold a question that has been answered.
  if (!question || seenBy(newest, seat).question?.turn_number !== question.turn_number) return null;
  return { kind: "question", seat, key: `question ${seat} ${question.turn_number}`, question };
}

/** @param {Cover} cover */
function keyOf(cover) {
  if (cover.kind === "handover") return `handover ${cover.seat} ${cover.forRecap}`;
  if (cover.kind === "recap") return `recap ${cover.snapshot.seat} ${cover.snapshot.seq}`;
  return cover.kind;
}
