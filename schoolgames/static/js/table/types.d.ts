/** The table protocol (docs/formats.md), what a game gives the table, and what Django's message catalogue defines. */

declare function gettext(message: string): string;
declare function ngettext(one: string, many: string, count: number): string;
declare function interpolate(message: string, values: object, named: true): string;

interface Member { member: number; name: string; avatar: string }
interface Seat { members: Member[]; away: boolean; answering?: number | null }
interface Question { type: string; member: number; turn_number: number; aids: string[]; helped?: boolean; [given: string]: any }
interface Move { type: string; [field: string]: unknown }
/** By fact: the one to start from, and how well this child knows it. */
interface Learning { bridges: Record<string, number>; states: Record<string, string>; up_to: number; beyond?: boolean }

/** What one seat may see. On the projector there is no seat. */
interface SeatView<View = any> {
  seat: number | null;
  view: View;
  aids: string[];
  question: Question | null;
  learning?: Learning | null;
  /** Help has been given with this turn. */
  helped?: boolean;
}

interface Snapshot<View = any> extends SeatView<View> {
  type: "snapshot";
  seq: number;
  game: string;
  status: "waiting" | "playing" | "finished" | "stopped";
  turn_number: number;
  paused: boolean;
  /** Null where teams hold real cards and the teacher enters their moves. */
  bot_level: string | null;
  seats: Seat[];
  /** The further seats of a tablet that is passed round. */
  also: SeatView<View>[];
  // These and the view are there once the game has started, and not while it is paused.
  turn: number | null;
  scores: number[] | null;
  /** In a game that has them. */
  stars?: number[] | null;
  winners: number[];
}

interface Reply {
  type: "ack" | "refused";
  id: string;
  verdict?: string;
  reason?: string;
  message?: string;
  snapshot?: Snapshot;
}

/**
 * What games/NAME/table.js exports. Every snapshot that it gets holds one child's view and no
 * other. A panel is an element made by `dialog`; the table puts it up and takes it down.
 */
interface GameModule {
  /** Called anew, with an empty stage, each time a child takes the device and after a pause. */
  create(stage: Stage): GameView;
  /** The name of an icon in icons.svg. */
  scoreIcon: string;
  scoreLabel(score: number): string;
  howToWin: string;
  /** Points of the round under way, which a seat's score shows as well. */
  pointsInPlay?(snapshot: Snapshot, seat: number): number;
  /** What lies by a seat for all to see. The backs of `view.hand_sizes` cards are drawn anyway. */
  besideSeat?(snapshot: Snapshot, seat: number): HTMLElement;
  /** The panel that opens a child's first game. */
  intro?(topic: number, done: () => void, snapshot: Snapshot): HTMLElement;
  /** Needed if the rules ask questions. The seats' stars are drawn anyway. */
  questions?: Questions;
  /** The seats that wear a crown while the game is on. */
  leaders?(snapshot: Snapshot): number[];
  misses?: Misses;
  rounds?: Rounds;
  /** How a robot takes the last move. */
  reactionOf?(snapshot: Snapshot, seat: number): Reaction | null;
  /** For the ending: a title in place of who won. */
  headline?(snapshot: Snapshot): string;
  /** What this child did well. Only good news, since a friend on the same tablet sees it too. */
  highlights?(snapshot: Snapshot): GoodNews[];
  /** Whether this child has earned confetti, other than by winning. */
  earned?(snapshot: Snapshot): boolean;
}

interface Reaction { mood: "happy" | "oops" | "thinking"; remark?: string }
interface GoodNews { icon: string; text: string }
/** How a game went for one of the device's seats. */
interface Praise { seat: number | null; highlights: GoodNews[]; earned: boolean }

/** What the table lends to a game's view. */
interface Stage {
  goal: HTMLElement;
  centre: HTMLElement;
  hand: HTMLElement;
  /** Whether this is the child's first game of this kind. */
  coaching: boolean;
  /** Tells a screen reader and the read-aloud aid, unless the device has changed hands since. */
  announce(text: string): void;
  /** Whether the child may move now. If not, it points at whose turn it is. */
  canPlay(): boolean;
  play(move: Move): void;
  /** Asks for help with a turn's move of this type. Resolves to whether it may be shown. */
  help(type: string, turnNumber: number): Promise<boolean>;
}

interface GameView {
  render(snapshot: Snapshot): void;
  /** Shows how one move led from `before` to `after`. It is skipped when the table is behind. */
  animate?(before: Snapshot, after: Snapshot): Promise<void>;
}

/** Panels made by `trayPanel`, which take the hand's place and leave the table in view. */
interface Questions {
  ask(question: Question, snapshot: Snapshot, controls: { answer(move: Move): void; help(): Promise<boolean> }, coaching: boolean): HTMLElement;
  explain(answered: { question: Question; move: Move; verdict: string }, snapshot: Snapshot, done: () => void): HTMLElement;
}

/** A move of the child's own that is worth teaching, and the tray's panel that does so. */
interface Misses {
  /** What the status line says meanwhile. */
  heading?: string;
  /** There is no `before` when the page has just been loaded. */
  find(before: Snapshot | null, after: Snapshot): object | null;
  /** Whether play has overtaken one that is still waiting. */
  isPast?(miss: any, snapshot: Snapshot): boolean;
  teach(miss: any, snapshot: Snapshot, done: () => void): HTMLElement;
}

/** A private panel for each child at the end of a round, such as the working of a score. */
interface Rounds {
  ended(before: Snapshot, after: Snapshot): boolean;
  /** It is hurried when children must share a lesson's break on one tablet. */
  recap(snapshot: Snapshot, done: () => void, isHurried: boolean): HTMLElement;
}
