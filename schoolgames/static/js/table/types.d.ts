/** The table protocol (docs/formats.md), and what Django's message catalogue defines. */

declare function gettext(message: string): string;
declare function ngettext(one: string, many: string, count: number): string;
declare function interpolate(message: string, values: object, named: true): string;

interface Member { member: number; name: string; avatar: string }
interface Seat { members: Member[]; away: boolean }
interface Question { type: string; member: number; turn_number: number; aids: string[]; [given: string]: any }
interface Move { type: string; [field: string]: unknown }

/** What one seat may see. On the projector there is no seat. */
interface SeatView<View = any> {
  seat: number | null;
  view: View;
  aids: string[];
  question: Question | null;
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

/** What the table lends to a game's view. */
interface Stage {
  goal: HTMLElement;
  centre: HTMLElement;
  hand: HTMLElement;
  /** Whether this is the child's first game of this kind. */
  coaching: boolean;
  /** Whether the hand can be tapped now. If not, it points at whose turn it is. */
  canPlay(): boolean;
  play(move: Move): void;
  answer(question: Question, move: Move): Promise<Reply>;
}

/** What each game's module makes. */
interface GameView {
  /** Shows how one move led from `before` to `after`. */
  animate(before: Snapshot, after: Snapshot): Promise<void>;
  /** Whatever must be seen between two snapshots, however many moves apart. */
  interlude?(before: Snapshot, after: Snapshot): Promise<void>;
  render(snapshot: Snapshot): void;
  besideSeat?(snapshot: Snapshot, seat: number): HTMLElement;
  intro(snapshot: Snapshot): Promise<unknown>;
  /** Puts a private question, and resolves when it has left the screen. */
  ask?(question: Question, snapshot: Snapshot): Promise<void>;
  scoreLabel(score: number): string;
  scoreIcon: string;
  howToWin: string;
}
