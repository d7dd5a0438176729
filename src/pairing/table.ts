/** A game of the tournament. One without an outcome is running, or was ended without a result. */
export interface TournamentGame {
  readonly round: number;
  readonly firstId: string;
  readonly secondId: string;
  readonly outcome: "first" | "second" | "draw" | null;
}

export interface Bye {
  readonly playerId: string;
  readonly points: number;
}

export interface TableRow {
  readonly playerId: string;
  readonly rank: number;
  readonly points: number;
  /** Swiss: Buchholz, then Sonneborn-Berger. Round robin: Sonneborn-Berger, then wins. */
  readonly tieBreaks: readonly [number, number];
  /** One entry a game. */
  readonly opponents: readonly string[];
  /** First moves had, less those given. */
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
  /** Who gets the round's points without playing. */
  readonly byeIds: readonly string[];
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** The standings, best first. Players still equal share a rank, and stay in the order of `playerIds`. */
export function tableOf(
  format: "swiss" | "round-robin",
  playerIds: readonly string[],
  games: readonly TournamentGame[],
  byes: readonly Bye[],
): TableRow[] {
  const played = new Map(
    playerIds.map((id) => [id, [] as { opponent: string; result: number; first: boolean }[]]),
  );
  for (const { firstId, secondId, outcome } of games.toSorted((a, b) => a.round - b.round)) {
    const resultFor = (side: string): number => (outcome === "draw" ? 0.5 : Number(outcome === side));
    played.get(firstId)?.push({ opponent: secondId, result: resultFor("first"), first: true });
    played.get(secondId)?.push({ opponent: firstId, result: resultFor("second"), first: false });
  }
  const points = new Map([...played].map(([id, games]) => [id, sum(games.map(({ result }) => result))]));
  const pointsOf = (id: string): number => points.get(id) ?? 0;
  for (const bye of byes) points.set(bye.playerId, pointsOf(bye.playerId) + bye.points);

  const rows = [...played].map(([playerId, games]): Omit<TableRow, "rank"> => {
    const opponents = games.map(({ opponent }) => opponent);
    const buchholz = sum([...new Set(opponents)].map(pointsOf));
    const berger = sum(games.map(({ opponent, result }) => result * pointsOf(opponent)));
    const wins = games.filter(({ result }) => result === 1).length;
    return {
      playerId,
      points: pointsOf(playerId),
      tieBreaks: format === "swiss" ? [buchholz, berger] : [berger, wins],
      opponents,
      balance: sum(games.map(({ first }) => (first ? 1 : -1))),
      wasFirst: games.at(-1)?.first ?? false,
      hadBye: byes.some((bye) => bye.playerId === playerId),
    };
  });
  const compare = (a: Omit<TableRow, "rank">, b: Omit<TableRow, "rank">): number =>
    b.points - a.points || b.tieBreaks[0] - a.tieBreaks[0] || b.tieBreaks[1] - a.tieBreaks[1];
  rows.sort(compare);
  return rows.map((row) => ({ ...row, rank: rows.findIndex((other) => compare(row, other) === 0) + 1 }));
}
