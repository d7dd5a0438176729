import { and, desc, eq, isNotNull, isNull, ne, sql } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { games, reviews } from "../../db/schema.js";
import type { Finding } from "../../engine/findings.js";
import type { MoveReview } from "../../engine/verdicts.js";
import { type Game, replay } from "../../kalah/game.js";
import type { Side } from "../../kalah/sides.js";
import { statesOf } from "../../kalah/states.js";
import { judgeGame } from "../computer/hinted.js";
import { resultFor } from "../games/record.js";

// What the coach knows of a player. Nothing is kept for it: each question reads their latest reviews.

/** How many of a player's latest games are looked at on each side, and how many reviews among those are read. */
const GAMES_A_SIDE = 200;
const MOST_REVIEWS = 30;
/** A shorter game was given up before it could show anything. */
const LEAST_MOVES = 6;

/** A move that the player made without following a hint. */
export interface OwnMove extends MoveReview {
  /** How many moves were made before it, and the game at that point. */
  readonly index: number;
  readonly game: Game;
}

export interface ReviewedGame {
  readonly id: string;
  readonly side: Side;
  readonly result: 0 | 0.5 | 1;
  readonly endedAt: number;
  readonly moves: readonly OwnMove[];
}

/** The finished games that count, among the player's latest. Each side is read by its own index. */
function countedGames(db: Db, playerId: string): ReturnType<typeof and> {
  const [first, second] = [games.firstId, games.secondId].map((side) =>
    db
      .select({ id: games.id })
      .from(games)
      .where(eq(side, playerId))
      .orderBy(desc(games.startedAt))
      .limit(GAMES_A_SIDE),
  );
  return and(
    sql`${games.id} = any (array${first} || array${second})`,
    isNotNull(games.outcome),
    ne(games.stakes, "voided"),
    sql`length(${games.moves}) >= ${LEAST_MOVES}`,
  );
}

/** Newest first. The moves are judged anew from the findings, since an earlier release called more of them mistakes. */
export async function reviewedGames(db: Db, playerId: string): Promise<ReviewedGame[]> {
  const { id, firstId, rules, startPosition, moves, hinted, outcome, endedAt } = games;
  const rows = await db
    .select({
      id,
      firstId,
      rules,
      startPosition,
      moves,
      hinted,
      outcome,
      endedAt,
      findings: reviews.findings,
    })
    .from(games)
    .innerJoin(reviews, eq(reviews.gameId, games.id))
    .where(and(countedGames(db, playerId), isNotNull(reviews.findings)))
    .orderBy(desc(games.endedAt), games.id)
    .limit(MOST_REVIEWS);
  return rows.map((row) => {
    const side = row.firstId === playerId ? "first" : "second";
    const game = replay(row, row.moves);
    const states = statesOf(game);
    const own = judgeGame({ ...row, game }, row.findings as Finding[]).flatMap((move, index) =>
      move.side === side && !move.hint ? { ...move, index, game: states[index] as Game } : [],
    );
    const result = resultFor(row.outcome, side);
    return { id: row.id, side, result, endedAt: row.endedAt as number, moves: own };
  });
}

/** The player's latest game that would count once it is reviewed. */
export async function latestUnreviewed(db: Db, playerId: string): Promise<string | null> {
  const [row] = await db
    .select({ id: games.id })
    .from(games)
    .leftJoin(reviews, eq(reviews.gameId, games.id))
    .where(and(countedGames(db, playerId), isNull(reviews.findings)))
    .orderBy(desc(games.endedAt), games.id)
    .limit(1);
  return row?.id ?? null;
}
