// What passes between the page and the WebAssembly. `src/lib.rs` is the other side.

export type Player = "black" | "white";
export type Level = "easy" | "medium" | "hard";

export interface Move {
  /** `d5` or `b5-f5`. */
  name: string;
  /** The stone's cell, then each landing. A removal has no landing. */
  path: string[];
  /** The stone that each jump captures. */
  captures: string[];
}

/** How Black's score came about. */
export interface Tally {
  won: boolean;
  /** The moves left after a win, or the stones captured in a loss. */
  count: number;
  score: number;
}

export interface Game {
  /** The library's record, which is what is stored and what a later request carries. */
  record: string;
  /** A game has either a level or a date. */
  level: Level | null;
  date: string | null;
  /** The start, then the position after each move, as `xoxo/o..x/xoxo/oxox b`. */
  positions: string[];
  /** Both players' moves, Black's first. */
  history: Move[];
  /** Black's legal moves now. */
  legal: Move[];
  captures: Record<Player, number>;
  /** Null until the game is over. */
  tally: Tally | null;
}

/** Each request's fields, and its answer. */
export interface Requests {
  level: [{ level: string; seed: string }, Game];
  daily: [{ date: string }, Game];
  open: [{ record: string }, Game];
  play: [{ record: string; move: string }, Game];
  undo: [{ record: string }, Game];
  hint: [{ record: string }, Move];
  verify: [{ date: string; moves: string }, Game];
}

export interface Refused {
  cause: "unreadable" | "illegal" | "unfinished" | "version";
  ply: number | null;
  message: string;
}

export interface Exports {
  memory: WebAssembly.Memory;
  buffer(length: number): number;
  respond(): number;
}
