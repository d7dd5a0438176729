import { sql } from "drizzle-orm";
import { type Db, prepared, subquery } from "../../db/database.js";
import { games, isRatedFromEvenStart, poolAndRulesOf, standings } from "../../db/schema.js";
import { estimateAllowance, GAMES_OF_EVIDENCE, type PastGame } from "../../rating/first-move.js";
import type { GameRow } from "../games/record.js";
import { MOVES_OF_REAL_GAME } from "../games/turns.js";
import type { Ladder } from "../ladders.js";
import { selfPlayOf } from "./self-play.js";

// The evidence is read from the finished games themselves. So no row is shared between games that end together, and a
// void, a deletion, a server's removal or a restore has nothing here to keep in step.

/** The search for evidence goes no further back, so that it costs the same in a server of any age. */
const GAMES_SEARCHED = 5 * GAMES_OF_EVIDENCE;

interface Found {
  readonly games: readonly PastGame[];
  readonly ratings: Readonly<Record<string, number>>;
}

const selectEvidence = prepared("first_move_evidence", (db) => {
  const pair = sql`(select ${sql.placeholder("pair")}::text[])::text[]`;
  const wanted = poolAndRulesOf({
    serverId: sql`${sql.placeholder("serverId")}::text`,
    rules: sql`${sql.placeholder("rules")}::text::jsonb`,
  });
  const latest = sql`select first_id, second_id, outcome, end_reason, moves, ended_at from ${games}
    where ${isRatedFromEvenStart(games)} and (${sql.join(poolAndRulesOf(games), sql`, `)}) = (${sql.join(wanted, sql`, `)})
    order by ended_at desc limit ${sql.raw(String(GAMES_SEARCHED))}`;
  // The first condition is the opposite of `isTooShort`.
  const counted = sql`select first_id as "firstId", second_id as "secondId",
      case outcome when 'first' then 1 when 'second' then 0 else 0.5 end as score
    from (${latest}) latest
    where (end_reason = 'board' or length(moves) >= ${sql.raw(String(MOVES_OF_REAL_GAME))})
      and first_id <> all (${pair}) and second_id <> all (${pair})
    order by ended_at desc limit ${sql.raw(String(GAMES_OF_EVIDENCE))}`;
  const rating = sql`select score from ${standings}
    where (player_id, pool, period) = (people.id, ${sql.placeholder("pool")}, ${sql.placeholder("period")})`;
  const found = sql`(with counted as (${counted}),
      people(id) as (select "firstId" from counted union select "secondId" from counted union select unnest(${pair}))
    select json_build_object(
      'games', (select coalesce(json_agg(counted), '[]') from counted),
      'ratings', (select json_strip_nulls(json_object_agg(id, (${rating}))) from people))::text)`;
  return db.select({ json: subquery<string>(found) }).from(sql`(select) once`);
});

/**
 * What moving first was worth in a rated game, on its server's ladder and the global one alike. Games outside servers
 * form one pool. It takes no lock.
 * `ladder` is the server's, if there is one: a global rating could be lowered out of its moderators' sight.
 */
export async function allowanceFor(
  db: Db,
  { serverId, rules, deal }: Pick<GameRow, "serverId" | "rules" | "deal">,
  ladder: Ladder,
  pair: readonly string[],
): Promise<number> {
  // As many deals favour the second player as the first, and the pie rule has no entry.
  const selfPlay = deal ? undefined : selfPlayOf(rules);
  if (!selfPlay) return 0;
  const [row] = await selectEvidence(db, { serverId, rules: JSON.stringify(rules), pair, ...ladder });
  const { games, ratings }: Found = JSON.parse(row?.json ?? "");
  return estimateAllowance(selfPlay, { games, ratings: new Map(Object.entries(ratings)) }, pair);
}
