/** The table protocol (docs/formats.md), and what Django's message catalogue defines. */

declare function gettext(message: string): string;
declare function ngettext(one: string, many: string, count: number): string;
declare function interpolate(message: string, values: object, named: true): string;

interface Member { member: number; name: string; avatar: string }
interface Seat { members: Member[]; away: boolean }
interface Question { type: string; member: number; turn_number: number; [given: string]: any }
interface Move { type: string; [field: string]: unknown }

interface Snapshot<View = any> {
  type: "snapshot";
  seq: number;
  game: string;
  status: "waiting" | "playing" | "finished" | "stopped";
  turn_number: number;
  bot_level: string;
  seats: Seat[];
  seat: number;
  // The rest is there once the game has started.
  turn: number | null;
  scores: number[];
  winners: number[];
  view: View;
  question: Question | null;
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
  /** Sends the move if it is this device's turn, and says whether it did. */
  play(move: Move): boolean;
  answer(question: Question, move: Move): Promise<Reply>;
}

/** What each game's module makes. */
interface GameView {
  /** Shows how one move led from `before` to `after`. */
  animate(before: Snapshot, after: Snapshot): Promise<void>;
  render(snapshot: Snapshot): void;
  /** Puts a private question, and resolves when it has left the screen. */
  ask?(question: Question, snapshot: Snapshot): Promise<void>;
  scoreLabel(score: number): string;
  scoreIcon: string;
  howToWin: string;
}
