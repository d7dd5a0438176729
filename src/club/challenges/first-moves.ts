import { type SQL, sql } from "drizzle-orm";
import { type Db, isAny, prepared } from "../../db/database.js";
import { players } from "../../db/schema.js";
import type { FirstChoice } from "../games/start.js";

const GAMES_COUNTED = sql.raw("10");

/** How many more times a player moved first than second in their latest games against people. */
const selectLead = prepared("first_move_lead", (db) => {
  const latest = (
    column: string,
    points: number,
  ): SQL => sql`(select g.started_at, ${sql.raw(String(points))} as points
    from games g where g.${sql.raw(column)} = players.id and g.level is null and (g.ended_at is null or g.outcome is not null)
    order by g.started_at desc limit ${GAMES_COUNTED})`;
  const lead = sql<number>`(select coalesce(sum(points), 0)::int from (
    ${latest("first_id", 1)} union all ${latest("second_id", -1)} order by started_at desc limit ${GAMES_COUNTED}) latest)`;
  return db.select({ id: players.id, lead }).from(players).where(isAny(players.id, "ids"));
});

/** The first move goes to whoever has had it less often lately. If they are level, it is random. */
export async function whoIsOwedFirstMove(
  db: Db,
  pair: readonly [me: string, opponent: string],
): Promise<FirstChoice> {
  const rows = await selectLead(db, { ids: pair });
  const [mine = 0, theirs = 0] = pair.map((id) => rows.find((row) => row.id === id)?.lead);
  if (mine === theirs) return "random";
  return mine < theirs ? "me" : "opponent";
}
