/** What a seat sees of a game of Multiples (docs/formats.md), and how the track draws that. */

interface PileCard { seat: number; card: number }

interface LastPlay extends PileCard {
  from: number;
  /** Before any wrap. */
  reached: number;
  jumped: number[];
  keeps?: number;
  bust?: { total_before: number; taken: number; instead?: number[] };
  wrap?: { reached: number; total: number };
}

interface MultiplesView {
  multiple: number;
  hand: number[];
  hand_sizes: number[];
  pile: PileCard[];
  carried: number;
  total: number | null;
  last: LastPlay | null;
  stars?: number[];
  leaders?: number[];
  stars_to_play_for?: number[];
  dodged?: number;
}

type MultiplesSnapshot = Snapshot<MultiplesView>;

/** A multiple that has been passed. Without a label it is only a hole. */
interface Trap { label: string; hasStar?: boolean; hasFlag?: boolean }

/** One card's way along the track. A number that must not be shown is "". */
interface Leap extends PileCard { from: string; to: string; traps: Trap[] }
