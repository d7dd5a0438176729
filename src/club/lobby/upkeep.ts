import { and, eq, sql } from "drizzle-orm";
import { transact } from "../../db/database.js";
import { at } from "../../db/schema/columns.js";
import { lobbies, type PostedLobby } from "../../db/schema.js";
import { type Club, DAY, HOUR, MINUTE, SECOND } from "../club.js";
import type { Claim } from "../jobs/job.js";
import type { Lobby } from "./lobbies.js";

// What the lobby's job writes. One run of it is a look: it compares what a lobby shows with what it should.

export type { PostedLobby };

/** The least time between two edits. A channel's rate limit is shared with its boards. */
export const LOBBY_GAP = 10 * SECOND;

/** How a look ended. */
export type LookResult =
  /** The lobby is current, and lists nothing. */
  | "empty"
  | "listing"
  /** Discord did not say who may see a channel, so something has been left out. */
  | "incomplete"
  /** It failed in a way that may pass. */
  | "failed"
  | "refused"
  /** There is no message to keep current, or the bot has been removed. */
  | "unused";

/** Refusals count towards a ban of the whole bot, so they are repeated far more slowly. */
const BACK_OFF = { failed: [LOBBY_GAP, 5 * MINUTE], refused: [10 * MINUTE, DAY] } as const;
/** Nothing touches a lobby when a listed player is renamed, or a channel is made private. */
const LOOK_AGAIN = { empty: null, listing: HOUR, incomplete: 2 * MINUTE } as const;

/** Returns the lobby as it was. Whatever touches it from now on leads to another look. */
export function beginLook({ db }: Club, { id, until }: Claim): Promise<Lobby | null> {
  return transact(db, async (tx) => {
    const [lobby] = await tx.select().from(lobbies).where(eq(lobbies.id, id)).for("no key update");
    await tx.update(lobbies).set({ touched: false, quietUntil: until }).where(eq(lobbies.id, id));
    return lobby ?? null;
  });
}

function waitsAfter(
  { failures, touched }: Lobby,
  result: LookResult,
): { quiet: number; next: number | null } {
  if (result === "unused") return { quiet: LOBBY_GAP, next: null };
  if (result === "failed" || result === "refused") {
    const [first, longest] = BACK_OFF[result];
    const wait = Math.min(first * 2 ** failures, longest);
    return { quiet: wait, next: wait };
  }
  // A change that found the lobby touched already has left no mark, and may have been committed since.
  return { quiet: LOBBY_GAP, next: touched ? LOBBY_GAP : LOOK_AGAIN[result] };
}

/** `lobby` is what `beginLook` returned. */
export async function endLook({ db, now }: Club, lobby: Lobby, result: LookResult): Promise<void> {
  const { quiet, next } = waitsAfter(lobby, result);
  const quietUntil = sql`case when ${eq(lobbies.occasion, lobby.occasion)} then ${at(now() + quiet)} else ${at(now())} end`;
  await db
    .update(lobbies)
    .set({
      quietUntil,
      dueAt: sql`case when ${lobbies.touched} then ${quietUntil} else ${next === null ? null : at(now() + next)} end`,
      failures: result === "failed" || result === "refused" ? sql`${lobbies.failures} + 1` : 0,
      // Left as touched, it is passed over by every further touch.
      ...(result === "unused" && { touched: true }),
    })
    .where(eq(lobbies.id, lobby.id));
}

/** Decides on the row as it is now, since a manager may have asked for another post during the look. */
function changeLobby({ db }: Club, id: string, decide: (current: Lobby) => Partial<Lobby>): Promise<Lobby> {
  return transact(db, async (tx) => {
    const [current] = await tx.select().from(lobbies).where(eq(lobbies.id, id)).for("no key update");
    if (!current) throw new Error(`The lobby of server ${id} was deleted during a look.`);
    const change = decide(current);
    await tx.update(lobbies).set(change).where(eq(lobbies.id, id));
    return { ...current, ...change };
  });
}

/** Its fingerprint is unknown, because Discord answers a repeated post with the first message. */
export function lobbyPosted(club: Club, { id, occasion }: Lobby, posted: PostedLobby): Promise<Lobby> {
  return changeLobby(club, id, (current) => ({
    posted,
    wanted: current.occasion === occasion ? null : current.wanted,
    former: [...current.former, ...(current.posted ? [current.posted] : [])].filter(
      ({ messageId }) => messageId !== posted.messageId,
    ),
    fingerprint: null,
    refusedIn: null,
    touched: true,
  }));
}

/** Any earlier message stays the live one. Nobody asked for a welcome, so nobody is told of its refusal. */
export function postRefused(club: Club, { id, occasion, wanted }: Lobby): Promise<Lobby> {
  return changeLobby(club, id, (current) => ({
    wanted: current.occasion === occasion ? null : current.wanted,
    refusedIn: wanted && !wanted.welcome ? wanted.channelId : current.refusedIn,
  }));
}

/** Records what has become of the live message, unless another has taken its place. */
export async function noteMessage(
  { db }: Club,
  id: string,
  { messageId }: PostedLobby,
  change: Partial<Pick<Lobby, "fingerprint" | "refusedIn">> | { posted: null; refusedIn: null },
): Promise<void> {
  await db
    .update(lobbies)
    .set(change)
    .where(and(eq(lobbies.id, id), sql`${lobbies.posted} ->> 'messageId' = ${messageId}`));
}

export async function forgetFormer(club: Club, id: string, { messageId }: PostedLobby): Promise<void> {
  await changeLobby(club, id, ({ former }) => ({
    former: former.filter((other) => other.messageId !== messageId),
  }));
}
