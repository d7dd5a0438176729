import { and, desc, eq, ne, sql } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { games } from "../../db/schema.js";
import { type Game, legalMoves, type Move } from "../../kalah/game.js";
import { formatMoves, formatPosition } from "../../kalah/notation.js";
import { sideToMove } from "../../kalah/sides.js";

/** How often a move was chosen, and how those games ended for the person who chose it. */
export interface PlayedMove {
  readonly move: Move;
  readonly games: number;
  readonly won: number;
  readonly drawn: number;
  readonly lost: number;
}

/** What people played is shown for this many moves from the start. */
const OPENING_MOVES = 12;
/** Only the latest games count, so that a click costs the same in a server of any age. */
const LATEST_GAMES = 2000;

/** What people in this server played after the same moves from the same set-up, the most chosen first. */
export async function choicesIn(db: Db, serverId: string | null, game: Game): Promise<PlayedMove[]> {
  const played = formatMoves(game);
  const mover = sideToMove(game);
  if (serverId === null || mover === null || played.length >= OPENING_MOVES) return [];
  const { moves, outcome, stakes, endReason } = games;
  // These conditions are those of the index `games_openings`, word for word.
  const latest = db
    .select({ moves, outcome, stakes, endReason })
    .from(games)
    .where(
      and(
        eq(games.serverId, serverId),
        eq(games.rules, game.rules),
        sql`coalesce(${games.startPosition}, '') = ${game.startPosition ? formatPosition(game.startPosition) : ""}`,
        sql`${outcome} is not null and ${games.level} is null`,
      ),
    )
    .orderBy(desc(games.endedAt))
    .limit(LATEST_GAMES)
    .as("latest");
  const rows = await db
    .select({
      move: sql<Move>`substr(${latest.moves}, ${played.length + 1}::int, 1)`,
      outcome: latest.outcome,
      count: sql<number>`count(*)::int`,
    })
    .from(latest)
    .where(
      and(
        sql`starts_with(${latest.moves}, ${played})`,
        ne(latest.stakes, "voided"),
        ne(latest.endReason, "forfeit"),
      ),
    )
    .groupBy(sql`1, 2`);
  return legalMoves(game)
    .map((move) => {
      const own = rows.filter((row) => row.move === move);
      const endedIn = (end: string): number => own.find((row) => row.outcome === end)?.count ?? 0;
      const total = own.reduce((sum, { count }) => sum + count, 0);
      const [won, drawn] = [endedIn(mover), endedIn("draw")];
      return { move, games: total, won, drawn, lost: total - won - drawn };
    })
    .filter((choice) => choice.games > 0)
    .sort((a, b) => b.games - a.games);
}
