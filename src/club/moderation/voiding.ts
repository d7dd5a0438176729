import { and, eq, inArray, sql } from "drizzle-orm";
import { type Db, transact } from "../../db/database.js";
import { games, isVoidable, moderationLog, players, servers } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import type { Club } from "../club.js";
import { publish } from "../events.js";
import type { GameRow } from "../games/record.js";
import { unscore } from "../games/series.js";
import { changeGames } from "../games/writer.js";
import { lockRows } from "../locks.js";
import { allIdsOf } from "../players/departures.js";
import { idsOf } from "../queries.js";
import { recomputeSome } from "../ratings/recompute.js";
import { standingsChanged } from "../ratings/standings.js";
import { unrate } from "../ratings/unrate.js";
import { type ClubResult, refuse } from "../refusal.js";
import { followVoid } from "../tournaments/moderation.js";
import { latestVoidable, lockServer, logAction, type Moderator, runningWith } from "./moderation.js";

// The embedded database serves nobody else during a transaction, so a void is done in short steps. The first
// ones are part of the moderator's click, and for most voids they are all there is. A job does the rest.

/** How many games one transaction voids, and how many one recomputes. */
export interface StepSizes {
  readonly voided: number;
  readonly recomputed: number;
}

const STEP_SIZES: StepSizes = { voided: 25, recomputed: 50 };

/** Voids one game, or all that a player has begun by now, even before deleting their data. */
export async function voidGames(
  club: Club,
  moderator: Moderator,
  which: { gameId: string } | { playerId: string },
  sizes: StepSizes = STEP_SIZES,
): Promise<ClubResult<null>> {
  const { serverId } = moderator.place;
  const single = "gameId" in which;
  const begun = await transact(club.db, async (tx) => {
    const playerIds = single ? [] : await allIdsOf(tx, which.playerId);
    // Running games go first, so that one which ends meanwhile is found among the finished ones.
    const running = single
      ? []
      : await changeGames(tx, runningWith(["rated", "barred"], serverId, playerIds), {
          stakes: "voided",
          showAt: club.now(),
        });
    const at = club.now();
    const chosen = single
      ? [which.gameId]
      : await latestVoidable(tx, { serverId, playerIds }, sizes.voided + 1);
    const ids = await markVoided(tx, serverId, chosen.slice(0, sizes.voided), { at, playerIds, running });
    const count = running.length + ids.length;
    // If the player has just deleted their data, some of their games may have been missed under the new id.
    const hasNewId = !single && (await allIdsOf(tx, which.playerId)).some((id) => !playerIds.includes(id));
    const unfinished = chosen.length > sizes.voided || hasNewId;
    if (count === 0 && !unfinished) return false;
    await lockServer(tx, moderator);
    await tx.update(servers).set({ recomputeAt: at }).where(eq(servers.id, serverId));
    // The log must not bring back the id of somebody who has had their data deleted.
    const known = await tx.select({ id: players.id }).from(players).where(inArray(players.id, playerIds));
    const playerId = playerIds.find((id) => known.some((player) => player.id === id));
    const entry = single
      ? ({ action: "void", detail: which.gameId } as const)
      : ({ action: "void-all", playerId, detail: String(count), unfinished } as const);
    await logAction(tx, moderator, { ...entry, at });
    await unrate(tx, serverId, ids);
    return true;
  });
  if (!begun) return refuse("not-rated");
  await continueVoiding(club, serverId, sizes);
  return succeed(null);
}

/** Does one step, and clears the server's `recomputeAt` if that was the last. Safe to run twice at once. */
export function continueVoiding(club: Club, serverId: string, sizes: StepSizes = STEP_SIZES): Promise<void> {
  const here = eq(servers.id, serverId);
  const unfinished = and(eq(moderationLog.serverId, serverId), sql`${moderationLog.unfinished}`);
  return transact(club.db, async (tx) => {
    const [entry] = await tx.select().from(moderationLog).where(unfinished).limit(1);
    if (entry) await voidMore(tx, entry, sizes.voided, club.now());
    else await lockRows(tx, servers, here, "update");
    const more =
      entry ||
      (await recomputeSome(tx, serverId, sizes.recomputed, club.now())) ||
      // Another void may have begun before the lock was granted.
      (await tx.$count(moderationLog, unfinished)) > 0;
    // A new time sends this server to the back of the queue.
    await tx
      .update(servers)
      .set({ recomputeAt: more ? club.now() : null })
      .where(here);
    if (!more) await publish(club, tx, standingsChanged, { serverId });
  });
}

async function voidMore(
  tx: Db,
  { id, serverId, playerId, at: endedBy }: typeof moderationLog.$inferSelect,
  limit: number,
  at: number,
): Promise<void> {
  const playerIds = playerId === null ? [] : await allIdsOf(tx, playerId);
  const chosen = await latestVoidable(tx, { serverId, playerIds, endedBy }, limit);
  const ids = await markVoided(tx, serverId, chosen, { at, playerIds, running: [] });
  await lockRows(tx, servers, eq(servers.id, serverId), "update");
  await unrate(tx, serverId, ids);
  await tx
    .update(moderationLog)
    .set({
      detail: sql`(${moderationLog.detail}::int + ${ids.length})::text`,
      // If the player has just deleted their data, their games are still there under another id.
      unfinished: sql`${chosen.length === limit} or ${moderationLog.playerId} <> ${playerId}`,
    })
    .where(eq(moderationLog.id, id));
}

/** Voids games, and returns those that were not void yet. `playerIds` is empty unless all of a player's go. */
async function markVoided(
  tx: Db,
  serverId: string,
  ids: string[],
  { at, playerIds, running }: { at: number; playerIds: string[]; running: Pick<GameRow, "tournamentId">[] },
): Promise<string[]> {
  // When all of a player's games are voided, skip the redraws: hundreds of edits would delay other games.
  const redraw = playerIds.length === 0;
  // "Is true" keeps Postgres from using an index for those conditions, so that it finds the games by id.
  const chosen = and(
    inArray(games.id, ids),
    sql`(${eq(games.serverId, serverId)} and ${isVoidable(games)}) is true`,
  );
  const voided = await changeGames(tx, chosen, { stakes: "voided", ...(redraw && { showAt: at }) });
  const voidedIds = idsOf(voided);
  await unscore(tx, voidedIds, { now: at, redrawFinished: redraw });
  const tournamentIds = [...running, ...voided].flatMap(({ tournamentId }) => tournamentId ?? []);
  await followVoid(tx, tournamentIds, playerIds, at);
  return voidedIds;
}
