// Evidence of an outside engine, for a moderator to weigh. It is worked out when asked for, and never stored.

import { and, desc, eq, sql } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { games, isVoidable } from "../../db/schema.js";
import { type Evidence, FEWEST_MOVES, GAMES_WEIGHED, weigh } from "../../engine/evidence.js";
import type { HardMove, JudgedMoves } from "../../engine/hard-moves.js";
import { type Game, replay } from "../../kalah/game.js";
import { succeed } from "../../kalah/result.js";
import { SIDES, type Side } from "../../kalah/sides.js";
import { type Club, SECOND } from "../club.js";
import { type CostlyWork, inTurn } from "../limits/costly.js";
import { allIdsOf } from "../players/departures.js";
import { upsertPlayer } from "../players/players.js";
import type { ClubResult } from "../refusal.js";
import type { Moderator } from "./moderation.js";

export { type Evidence, USUAL_IN_TEN } from "../../engine/evidence.js";

const COST: CostlyWork = { uses: "engine", ms: 3 * SECOND };
/** A computer's move may have to wait for one task, so tasks are short. */
const TASK_MS = 100;

interface Played {
  readonly game: Game;
  readonly side: Side;
}

/** Weighs a player's latest rated games in the moderator's server. */
export async function evidenceOn(
  club: Club,
  { person, place }: Moderator,
  playerId: string,
): Promise<ClubResult<Evidence>> {
  const played = await latestGames(club.db, place.serverId, playerId);
  if (played.length === 0) return succeed(weigh([]));
  await upsertPlayer(club.db, person, null);
  return inTurn(club, person.id, COST, async () => {
    const judged: HardMove[][] = [];
    for (const each of played) judged.push(await hardMovesIn(club, each));
    return weigh(judged);
  });
}

async function hardMovesIn({ engine }: Club, played: Played): Promise<HardMove[]> {
  const all: HardMove[] = [];
  for (let from: number | null = 0; from !== null; ) {
    const { hard, next }: JudgedMoves = await engine.hardMoves({ ...played, ms: TASK_MS, from });
    all.push(...hard);
    from = next;
  }
  return all;
}

/** Finished games only, the latest first. Short ones are passed over, or quick resignations could hide the others. */
async function latestGames(db: Db, serverId: string, playerId: string): Promise<Played[]> {
  const { rules, startPosition, moves, startedAt } = games;
  const counts = and(
    eq(games.serverId, serverId),
    isVoidable(games),
    sql`length(${moves}) >= ${FEWEST_MOVES}`,
  );
  const found = [];
  // One query for each id and side, because an "or" would read and sort all of the player's games.
  for (const id of await allIdsOf(db, playerId))
    for (const side of SIDES) {
      const rows = await db
        .select({ rules, startPosition, moves, startedAt })
        .from(games)
        .where(and(counts, eq(games[`${side}Id`], id)))
        .orderBy(desc(startedAt))
        .limit(GAMES_WEIGHED);
      found.push(...rows.map((row) => ({ ...row, side })));
    }
  return found
    .sort((a, b) => b.startedAt - a.startedAt)
    .slice(0, GAMES_WEIGHED)
    .map((row) => ({ game: replay(row, row.moves), side: row.side }));
}
