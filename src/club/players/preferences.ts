import { and, eq, sql } from "drizzle-orm";
import { type Db, isAny, preparedOnce, transact } from "../../db/database.js";
import { blocks, players, standings } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import type { Club, Person } from "../club.js";
import { GLOBAL } from "../ratings/ladders.js";
import { type ClubResult, refuse } from "../refusal.js";
import { upsertPlayer } from "./players.js";

export { ALERT_CHOICES } from "../../db/schema.js";

export type Preferences = Pick<
  typeof players.$inferSelect,
  "language" | "textMode" | "alerts" | "listedGlobally" | "boardStyle" | "confirmMoves"
>;

const DEFAULTS: Preferences = {
  language: null,
  textMode: false,
  alerts: "channel",
  listedGlobally: false,
  boardStyle: null,
  confirmMoves: false,
};
const MAX_BLOCKS = 50;

const selectPreferences = preparedOnce((db) => {
  const { language, textMode, alerts, listedGlobally, boardStyle, confirmMoves } = players;
  return db
    .select({ language, textMode, alerts, listedGlobally, boardStyle, confirmMoves })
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

/** Without the opponents who were found anywhere, whose accounts the blocker must not learn. */
export async function blockedBy(db: Db, id: string): Promise<string[]> {
  const known = and(eq(blocks.playerId, id), eq(blocks.stranger, false));
  const rows = await db.select().from(blocks).where(known).orderBy(blocks.blockedId);
  return rows.map(({ blockedId }) => blockedId);
}

export async function setBlocked(
  { db }: Club,
  person: Person,
  blockedId: string,
  { blocked }: { blocked: boolean },
): Promise<ClubResult<null>> {
  if (blockedId === person.id) return refuse("block-yourself");
  return transact(db, async (tx) => {
    await upsertPlayer(tx, person, null);
    if (!blocked)
      await tx.delete(blocks).where(and(eq(blocks.playerId, person.id), eq(blocks.blockedId, blockedId)));
    else if ((await blockedBy(tx, person.id)).length >= MAX_BLOCKS) {
      return refuse("too-many-blocks", { limit: MAX_BLOCKS });
    } else
      await tx
        .insert(blocks)
        .values({ playerId: person.id, blockedId })
        .onConflictDoUpdate({ target: [blocks.playerId, blocks.blockedId], set: { stranger: false } });
    return succeed(null);
  });
}

const selectBlocksAmong = preparedOnce((db) =>
  db
    .select()
    .from(blocks)
    .where(and(isAny(blocks.playerId, "ids"), isAny(blocks.blockedId, "ids")))
    .prepare("blocks"),
);

export async function eitherBlocks(db: Db, one: string, other: string): Promise<boolean> {
  return (await selectBlocksAmong(db).execute({ ids: [one, other] })).length > 0;
}
