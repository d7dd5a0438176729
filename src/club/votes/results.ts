// What vote games leave behind: a stored game, who found its best moves, and how many took part.

import { and, eq, gt, gte, lt, sql } from "drizzle-orm";
import { type Db, rowsOf } from "../../db/database.js";
import { players, voteGames, votes } from "../../db/schema.js";
import { type Club, DAY } from "../club.js";
import { DEFAULT_CLOCK } from "../games/clock.js";
import { newGameRow } from "../games/start.js";
import { outcomeOnBoard, withEnding } from "../games/turns.js";
import { insertGames } from "../games/writer.js";
import { addMessages } from "../messages/messages.js";
import { type Credit, creditsOf } from "../players/credits.js";
import { serverPlayerId } from "../players/server-player.js";
import { loadProgramme } from "../servers/programme.js";
import { subjectOf } from "../subjects.js";
import { gameOf, type VoteRow } from "./record.js";

/** How long votes count towards a server's turnout, and how long a finished game's are kept. */
export const LATELY = 14 * DAY;
export const FEW_VOTERS = 4;
const MOST_FINDERS = 3;
/** More are read than named, because some may stay unnamed. */
const CANDIDATES = 30;

/** Stores a finished vote game as a game, so that it has a review, a replay and an animation. It publishes no event. */
export async function storeGame({ db, now }: Club, row: VoteRow): Promise<void> {
  const { id, serverId, shardKey, level, moves, startedAt } = row;
  const game = gameOf(row);
  const { channelId = "", locale = "en-US" } = (await loadProgramme(db, serverId)) ?? {};
  const site = { serverId, shardKey, channelId, canPost: false };
  const firstId = serverPlayerId(serverId);
  const terms = { ...DEFAULT_CLOCK, rules: game.rules, startPosition: null, deal: null, headStart: 0 };
  const seating = { firstId, secondId: null, level };
  const started = newGameRow({ ...site, ...terms, ...seating, id, locale, stakes: "casual" }, startedAt);
  const outcome = outcomeOnBoard(game) ?? "draw";
  await db.insert(players).values({ id: firstId, alerts: "none" }).onConflictDoNothing();
  await insertGames(db, [{ ...started, moves, step: moves.length, ...withEnding("board", outcome, now()) }]);
  // Every game is read together with the row of its board. This one is never posted.
  await addMessages(db, { ...site, subject: subjectOf("game", id), view: "board", dueAt: null });
}

export interface Finder extends Credit {
  readonly found: number;
}

/** Those who most often voted for a best move where the choice mattered. Among equals, whoever needed fewer tries. */
export async function findersOf(db: Db, { id, serverId }: VoteRow): Promise<Finder[]> {
  const counts = await rowsOf<{ id: string; found: number }>(
    db,
    sql`select v.player_id as id, count(*) filter (where strpos(best.moves, left(v.moves, 1)) > 0)::int as found
      from ${voteGames} g, jsonb_each_text(g.best) best (step, moves), ${votes} v
      where g.id = ${id} and v.game_id = g.id and v.step = best.step::int
      group by 1 order by 2 desc, count(*), min(v.at), 1 limit ${CANDIDATES}`,
  );
  const found = new Map(counts.flatMap(({ id, found }) => (found > 0 ? [[id, found]] : [])));
  const credits = await creditsOf(db, serverId, [...found.keys()]);
  return credits.slice(0, MOST_FINDERS).map((credit) => ({ ...credit, found: found.get(credit.id) ?? 0 }));
}

const OF_ITS_GAME = eq(voteGames.id, votes.gameId);

/**
 * The most who have lately voted on one move. An average would fall with every early move, and make the next earlier.
 * A few people who each voted alone count together, because each move may have been played before the next came.
 */
export async function turnoutIn({ db, now }: Club, serverId: string): Promise<number> {
  const [most] = await db
    .select({ count: sql<number>`count(*)::int` })
    .from(votes)
    .innerJoin(voteGames, OF_ITS_GAME)
    .where(and(eq(voteGames.serverId, serverId), gt(votes.at, now() - LATELY)))
    .groupBy(votes.gameId, votes.step)
    .orderBy(sql`1 desc`)
    .limit(1);
  const together = most?.count ?? 0;
  if (together >= FEW_VOTERS) return together;
  return Math.min(FEW_VOTERS, await votersBetween(db, serverId, now() - LATELY, now() + 1));
}

export async function votersBetween(db: Db, serverId: string, from: number, until: number): Promise<number> {
  const [voters] = await db
    .select({ count: sql<number>`count(distinct ${votes.playerId})::int` })
    .from(votes)
    .innerJoin(voteGames, OF_ITS_GAME)
    .where(and(eq(voteGames.serverId, serverId), gte(votes.at, from), lt(votes.at, until)));
  return voters?.count ?? 0;
}
