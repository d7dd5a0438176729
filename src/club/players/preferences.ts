import { and, eq, sql } from "drizzle-orm";
import { prepared, transact } from "../../db/database.js";
import { players, standings } from "../../db/schema.js";
import type { Club, Person } from "../club.js";
import { GLOBAL } from "../ladders.js";
import { defaultsOf } from "../queries.js";
import { upsertPlayer } from "./players.js";

export { ALERT_CHOICES } from "../../db/schema.js";

const { language, textMode, alerts, listedGlobally, boardStyle, confirmMoves, timeZone, unnamed } = players;
const COLUMNS = { language, textMode, alerts, listedGlobally, boardStyle, confirmMoves, timeZone, unnamed };
const DEFAULTS = defaultsOf(COLUMNS);

export type Preferences = typeof DEFAULTS;

const selectPreferences = prepared("preferences", (db) =>
  db
    .select(COLUMNS)
    .from(players)
    .where(eq(players.id, sql.placeholder("id"))),
);

export async function preferencesOf({ db }: Club, id: string): Promise<Preferences> {
  return (await selectPreferences(db, { id }))[0] ?? DEFAULTS;
}

export async function setPreferences(
  club: Club,
  person: Person,
  changes: Partial<Preferences>,
): Promise<void> {
  await transact(club.db, async (tx) => {
    await upsertPlayer(tx, person, null);
    await tx.update(players).set(changes).where(eq(players.id, person.id));
    if (changes.listedGlobally === undefined) return;
    await tx
      .update(standings)
      .set({ listed: changes.listedGlobally })
      .where(and(eq(standings.playerId, person.id), eq(standings.pool, GLOBAL)));
  });
}
