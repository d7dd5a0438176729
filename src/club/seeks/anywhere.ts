import { and, eq, inArray, isNotNull, sql } from "drizzle-orm";
import { transact } from "../../db/database.js";
import { challenges } from "../../db/schema.js";
import type { Club } from "../club.js";
import { lockRows } from "../locks.js";

/** Confines the widened seeks of these servers to their own server again. */
export function narrowSeeks(club: Club, serverIds: string[]): Promise<void> {
  const widened = and(
    inArray(challenges.serverId, serverIds),
    eq(challenges.state, "open"),
    isNotNull(challenges.anywhereRating),
  );
  return transact(club.db, async (tx) => {
    await lockRows(tx, challenges, widened);
    await tx
      .update(challenges)
      .set({ anywhereRating: null, version: sql`${challenges.version} + 1`, redrawAt: club.now() })
      .where(widened);
  });
}
