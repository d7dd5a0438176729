import { eq, getTableColumns, sql } from "drizzle-orm";
import { type Db, isAny, prepared, subquery } from "../../db/database.js";
import { recordsetOf } from "../../db/recordset.js";
import { bars, ratingChanges, servers } from "../../db/schema.js";
import { otherSide, SIDES, type Side } from "../../kalah/sides.js";
import { edgeAgainst } from "../../rating/first-move.js";
import type { Club } from "../club.js";
import { publish } from "../events.js";
import type { GameEnd } from "../games/events.js";
import { playerOn, resultFor } from "../games/record.js";
import { countsForRating, isTooShort } from "../games/turns.js";
import { GLOBAL, GLOBAL_RATINGS, type Ladder, monthPeriod, seasonPeriod, weekPeriod } from "../ladders.js";
import { lockPlayers } from "../players/players.js";
import { allowanceFor } from "./first-move.js";
import {
  keyOf,
  lockStandings,
  newStanding,
  ratingAt,
  type Standing,
  saveStandings,
  snapshotOf,
  standingsChanged,
  withPoints,
  withRatedResult,
} from "./standings.js";

/** The week's and the month's ladders of a pool, which rank by points won instead of by rating. */
export function talliesOf(pool: string, at: number): Ladder[] {
  return [weekPeriod(at), monthPeriod(at)].map((period) => ({ pool, period }));
}

const { id: _generated, ...CHANGE_COLUMNS } = getTableColumns(ratingChanges);
const NEW_CHANGES = recordsetOf(CHANGE_COLUMNS);

const insertChanges = prepared("add_rating_changes", (db) =>
  db
    .insert(ratingChanges)
    .select(
      sql`select nextval(pg_get_serial_sequence('rating_changes', 'id')), * from ${NEW_CHANGES.table(sql.placeholder("rows"))}`,
    ),
);

/** Runs in the transaction that ends the game. */
export async function rateFinishedGame(
  club: Club,
  { ended: record, at }: Pick<GameEnd, "ended" | "at">,
): Promise<void> {
  if (!countsForRating(record)) return;
  const tx = club.db;
  const idOn = (side: Side): string => playerOn(record, side) ?? "";
  const ids = SIDES.map(idOn);
  const here = await serverLadder(tx, record.serverId, ids);
  const ladders = here ? [here.ladder, GLOBAL_RATINGS] : [GLOBAL_RATINGS];
  const allowance = await allowanceFor(tx, record, here?.ladder ?? GLOBAL_RATINGS, ids);
  const people = await lockPlayers(tx, ids);
  // A short game moves ratings, or resigning early would be a free escape. It earns nothing else.
  const short = isTooShort(record);
  const talliesOn = ({ pool }: Ladder): Ladder[] => (short ? [] : talliesOf(pool, at));
  const fresh = ladders.flatMap((ladder) =>
    ids.flatMap((id) => [
      newStanding(ladder, id, at),
      ...talliesOn(ladder).map((tally) => newStanding(tally, id, at, 0)),
    ]),
  );
  const stored = new Map((await lockStandings(tx, fresh)).map((standing) => [keyOf(standing), standing]));
  const standingOf = (ladder: Ladder, side: Side) =>
    stored.get(keyOf({ playerId: idOn(side), ...ladder })) as Standing;

  const changed: Standing[] = [];
  const changes: (typeof ratingChanges.$inferInsert)[] = [];
  for (const ladder of ladders) {
    for (const side of SIDES) {
      const before = standingOf(ladder, side);
      const { playerId } = before;
      const opponent = ratingAt(standingOf(ladder, otherSide(side)), at);
      const game = {
        result: resultFor(record.outcome, side),
        edge: edgeAgainst(opponent, side === "first" ? allowance : -allowance),
        at,
        short,
      };
      const after = withRatedResult(before, opponent, game);
      const tallies = talliesOn(ladder).map((tally) => withPoints(standingOf(tally, side), game.result, at));
      const person = people.find(({ id }) => id === playerId);
      const listed = ladder.pool === GLOBAL ? Boolean(person?.listedGlobally) : person?.name !== null;
      // A game that began in the very moment of a bar can still be rated.
      const barred = ladder === here?.ladder && here.barredIds.includes(playerId);
      changed.push(...[after, ...tallies].map((standing) => ({ ...standing, listed, barred })));
      changes.push({
        gameId: record.id,
        playerId,
        before: before.score,
        ...snapshotOf(after),
        ...ladder,
        ...game,
      });
    }
  }
  await saveStandings(tx, changed);
  await insertChanges(tx, { rows: NEW_CHANGES.encode(changes) });
  await publish(club, tx, standingsChanged, record);
}

/** This lock blocks a new season or a recomputation, but not the rating of other games. */
const selectSeason = prepared("season", (db) =>
  db
    .select({
      season: servers.season,
      barredIds: subquery<string[]>(sql`to_json(array(select ${bars.userId} from ${bars}
        where ${bars.serverId} = ${servers.id} and ${isAny(bars.userId, "playerIds")}))`),
    })
    .from(servers)
    .where(eq(servers.id, sql.placeholder("id")))
    .for("key share"),
);

async function serverLadder(
  tx: Db,
  id: string | null,
  playerIds: string[],
): Promise<{ ladder: Ladder; barredIds: string[] } | null> {
  if (id === null) return null;
  const [{ season, barredIds } = { season: 1, barredIds: [] }] = await selectSeason(tx, {
    id,
    playerIds,
  });
  return { ladder: { pool: id, period: seasonPeriod(season) }, barredIds };
}
