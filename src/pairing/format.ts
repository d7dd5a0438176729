// What a tournament format must decide, and what it is given to decide it from.

/** A player's result in one game. A game without a result counts as a loss for both, and gives no points. */
export type GameResult = "win" | "draw" | "loss";

/** One game, as one of its players saw it. */
export interface PlayerGame {
  readonly opponentId: string;
  readonly result: GameResult;
  /** What the format gave for the result. */
  readonly points: number;
  readonly movedFirst: boolean;
}

/** One player's row of the standings. */
export interface TableRow {
  readonly playerId: string;
  readonly rank: number;
  readonly points: number;
  readonly tieBreaks: readonly number[];
  /** One entry for each game. */
  readonly opponents: readonly string[];
  /** Games in which the player moved first, minus those in which they moved second. */
  readonly balance: number;
  /** Whether the player moved first in their latest game. */
  readonly wasFirst: boolean;
  readonly hadBye: boolean;
}

export interface Pairing {
  readonly firstId: string;
  readonly secondId: string;
}

export interface Round {
  readonly pairings: readonly Pairing[];
  /** The players with a bye, who get the round's points without playing. */
  readonly byeIds: readonly string[];
}

export interface PairingInput {
  /** The round to pair, from 1. */
  readonly round: number;
  /** Everybody who started, highest seed first. */
  readonly seeding: readonly string[];
  /** The standings of those who have not withdrawn, best first. There are at least two. */
  readonly active: readonly TableRow[];
}

export interface TournamentFormat {
  /** Whether the organiser may choose the number of rounds. */
  readonly takesRounds: boolean;
  /** How many rounds this many players play. `asked` is the organiser's choice, if any. */
  rounds(players: number, asked: number | null): number;
  /** Null ends the tournament early. */
  pair(input: PairingInput): Round | null;
  /** The points for each result. A bye earns `bye` for each game that it replaces, which must be a whole number. */
  readonly points: Readonly<Record<GameResult | "bye", number>>;
  /** Compared in order when points are equal, the higher winning. `pointsOf` gives any player's total. */
  tieBreaks(games: readonly PlayerGame[], pointsOf: (playerId: string) => number): number[];
}
