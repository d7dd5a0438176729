import { and, eq, sql } from "drizzle-orm";
import { preparedOnce, transact } from "../../db/database.js";
import { players, standings } from "../../db/schema.js";
import type { Club, Person } from "../club.js";
import { GLOBAL } from "../ladders.js";
import { upsertPlayer } from "./players.js";

export { ALERT_CHOICES } from "../../db/schema.js";

export type Preferences = Pick<
  typeof players.$inferSelect,
  "language" | "textMode" | "alerts" | "listedGlobally" | "boardStyle" | "confirmMoves" | "timeZone"
>;

const DEFAULTS: Preferences = {
  language: null,
  textMode: false,
  alerts: "channel",
  listedGlobally: false,
  boardStyle: null,
  confirmMoves: false,
  timeZone: null,
};

const selectPreferences = preparedOnce((db) => {
  const { language, textMode, alerts, listedGlobally, boardStyle, confirmMoves, timeZone } = players;
  return db
    .select({ language, textMode, alerts, listedGlobally, boardStyle, confirmMoves, timeZone })
    .from(players)
    .where(eq(players.id, sql.placeholder("id")))
    .prepare("preferences");
});

export async function preferencesOf({ db }: Club, id: string): Promise<Preferences> {
  return (await selectPreferences(db).execute({ id }))[0] ?? DEFAULTS;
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
