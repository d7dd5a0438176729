import { and, eq, not } from "drizzle-orm";
import { type Db, isAny, prepared, transact } from "../../db/database.js";
import { blocks } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import type { Club, Person } from "../club.js";
import { type ClubResult, refuse } from "../refusal.js";
import { upsertPlayer } from "./players.js";

// A block of a stranger only stops Anywhere from pairing the two. If it also stopped a challenge, or changed with a
// block by name, either of them could test who the other was.

const MAX_BLOCKS = 50;

/** The people whom a player has blocked, except strangers, whose accounts the blocker must not learn. */
export async function blockedBy(db: Db, id: string): Promise<string[]> {
  const known = and(eq(blocks.playerId, id), not(blocks.stranger));
  return (await db.select().from(blocks).where(known).orderBy(blocks.blockedId)).map(
    ({ blockedId }) => blockedId,
  );
}

export function strangersBlockedBy(db: Db, id: string): Promise<number> {
  return db.$count(blocks, and(eq(blocks.playerId, id), blocks.stranger));
}

export async function unblockStrangers({ db }: Club, id: string): Promise<void> {
  await db.delete(blocks).where(and(eq(blocks.playerId, id), blocks.stranger));
}

export async function setBlocked(
  { db }: Club,
  person: Person,
  blockedId: string,
  { blocked, stranger = false }: { blocked: boolean; stranger?: boolean },
): Promise<ClubResult<null>> {
  if (blockedId === person.id) return refuse("block-yourself");
  const own = eq(blocks.playerId, person.id);
  return transact(db, async (tx) => {
    await upsertPlayer(tx, person, null);
    if (!blocked) {
      await tx.delete(blocks).where(and(own, eq(blocks.blockedId, blockedId), eq(blocks.stranger, stranger)));
      return succeed(null);
    }
    if ((await tx.$count(blocks, own)) >= MAX_BLOCKS) return refuse("too-many-blocks", { limit: MAX_BLOCKS });
    await tx.insert(blocks).values({ playerId: person.id, blockedId, stranger }).onConflictDoNothing();
    return succeed(null);
  });
}

const selectBlocksAmong = prepared("blocks", (db) =>
  db
    .select()
    .from(blocks)
    .where(and(isAny(blocks.playerId, "ids"), isAny(blocks.blockedId, "ids"), not(blocks.stranger))),
);

/** Whether either has blocked the other by name. */
export async function eitherBlocks(db: Db, one: string, other: string): Promise<boolean> {
  return (await selectBlocksAmong(db, { ids: [one, other] })).length > 0;
}
