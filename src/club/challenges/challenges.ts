import { and, eq, isNull, notInArray, or } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { challenges, messages } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import { type Club, inTransaction, type Person } from "../club.js";
import { asOrigin, type GameRow } from "../games/record.js";
import { stakesAsAnnounced } from "../games/series.js";
import { forgetMessages, type KeptMessage, settleMessage } from "../messages/messages.js";
import { eitherBlocks } from "../players/blocks.js";
import { lockPlayers, upsertPlayer } from "../players/players.js";
import { type ClubResult, refuse } from "../refusal.js";
import { anyBarred } from "../servers/servers.js";
import { parseSubject, subjectOf } from "../subjects.js";
import { busyAmong } from "./candidates.js";
import { cappedGames } from "./create.js";
import {
  type Challenge,
  type ChallengeRow,
  type Closing,
  closeChallenge,
  closeOffers,
  loadChallenge,
  lockChallenges,
} from "./record.js";
import { startChallengedGame } from "./start.js";
import { mayBePaired } from "./walk-aways.js";

// What can happen to an open challenge: it is accepted, declined or cancelled, or it expires.

/** Locks the challenge and closes it as `decide` says. One that is already closed is returned unchanged. */
export function decideChallenge(
  club: Club,
  id: string,
  decide: (club: Club, challenge: ChallengeRow, now: number) => Promise<ClubResult<Closing>>,
): Promise<ClubResult<Challenge>> {
  return inTransaction(club, async (club, tx) => {
    const [row] = await lockChallenges(tx, [id]);
    if (row?.state !== "open") {
      const existing = await loadChallenge(tx, id);
      return existing ? succeed(existing) : refuse("challenge-gone");
    }
    const now = club.now();
    const closing = now >= row.dueAt ? succeed({ state: "expired" as const }) : await decide(club, row, now);
    return closing.ok ? succeed(await closeChallenge(club, row, closing.value)) : closing;
  });
}

export interface Taker {
  readonly person: Person;
  /** Whether the taker has been told that fewer games will be rated than the challenge says. */
  readonly warned?: boolean;
}

/** Checks that this person may take the challenge, locks both players, and returns the game's stakes. */
export async function admitTaker(
  tx: Db,
  challenge: ChallengeRow,
  { person, warned = false }: Taker,
  now: number,
): Promise<ClubResult<GameRow["stakes"]>> {
  const { challengerId, opponentId, serverId, matchLength, ratedGames } = challenge;
  if (person.id === challengerId) return refuse("challenge-own");
  if (opponentId !== null && person.id !== opponentId) return refuse("challenge-not-yours");
  if (await eitherBlocks(tx, challengerId, person.id)) return refuse("challenge-blocked");
  const pair = [challengerId, person.id] as const;
  await lockPlayers(tx, pair);
  await upsertPlayer(tx, person, serverId);
  const busy = await busyAmong(tx, challenge, pair, now);
  if (busy.length > 0) return refuse(busy.includes(person.id) ? "in-fast-game" : "opponent-busy");
  const pairingAllowed = opponentId === null && (await mayBePaired(tx, person.id, now));
  if (pairingAllowed && !pairingAllowed.ok) return pairingAllowed;
  const stakes = await stakesAsAnnounced(tx, { ...challenge, number: 1 }, pair, now);
  if (stakes === "barred" && (await anyBarred(tx, serverId, [person.id]))) return refuse("barred");
  const mayBeCapped = stakes === "pair-cap" || (stakes === "rated" && matchLength !== null);
  const limit = mayBeCapped && !warned ? await cappedGames(tx, pair, matchLength, now) : null;
  if (limit === null || (ratedGames !== null && limit >= ratedGames)) return succeed(stakes);
  return refuse(limit > 0 ? "pair-cap-match" : "pair-cap", { limit });
}

/** The game takes the challenge's id, and its message too unless it moves to a thread. */
export function acceptChallenge(club: Club, id: string, taker: Taker): Promise<ClubResult<Challenge>> {
  return decideChallenge(club, id, async (club, challenge, now) => {
    const { opponentId, threaded } = challenge;
    const admitted = await admitTaker(club.db, challenge, taker, now);
    if (!admitted.ok) return admitted;
    const message = await settleMessage(club.db, subjectOf("challenge", id));
    const site = { ...asOrigin(challenge), id, message, needsThread: threaded };
    await startChallengedGame(club, challenge, { opponentId: taker.person.id, stakes: admitted.value }, site);
    return succeed({
      state: "accepted",
      opponentId: taker.person.id,
      // Both players are told of a board in a thread.
      announces: opponentId === null && !threaded,
      ...(!threaded && { showAt: null }),
    });
  });
}

export function declineChallenge(club: Club, id: string): Promise<ClubResult<Challenge>> {
  return decideChallenge(club, id, async () => succeed({ state: "declined" }));
}

export function cancelChallenge(club: Club, id: string): Promise<ClubResult<Challenge>> {
  return decideChallenge(club, id, async () => succeed({ state: "cancelled" }));
}

/** Closes the server's challenges and seeks in channels where games are no longer allowed. */
export function closeDisallowed(club: Club, serverId: string, allowedIds: string[]): Promise<void> {
  const { channelId, parentId } = challenges;
  const elsewhere = and(
    notInArray(channelId, allowedIds),
    or(isNull(parentId), notInArray(parentId, allowedIds)),
  );
  return inTransaction(club, async (club) => {
    if (allowedIds.length > 0)
      await closeOffers(club, and(eq(challenges.serverId, serverId), elsewhere), "disallowed");
  });
}

/** Closes what a bar keeps somebody from playing: rated challenges by them or to them, and seeks, which can become rated. */
export function closeBarred(club: Club, serverId: string, userId: string): Promise<void> {
  const { challengerId, opponentId, rated, seek } = challenges;
  const theirs = or(eq(challengerId, userId), eq(opponentId, userId));
  return closeOffers(club, and(eq(challenges.serverId, serverId), theirs, or(rated, seek)), "barred");
}

/** Expires an open challenge that is due, or deletes a closed one after `KEEP_CLOSED_FOR`. */
export async function expireChallenge(club: Club, id: string): Promise<void> {
  const expired = await decideChallenge(club, id, async () => refuse("challenge-open"));
  if (!expired.ok || expired.value.dueAt > club.now()) return;
  await forgetMessages(club.db, eq(messages.subject, subjectOf("challenge", id)));
  await club.db.delete(challenges).where(eq(challenges.id, id));
}

/** If a challenge was accepted before it had a message, its game gets that message as its board. */
export async function passMessageToGame(
  { db }: Club,
  { subject, channelId, messageId, token, tokenExpiresAt, stale, version }: KeptMessage,
): Promise<void> {
  // Accepting a challenge settles or changes its message, so this one is still open.
  if (stale && version === 0) return;
  const board = eq(messages.id, subjectOf("game", parseSubject(subject).id));
  await db
    .update(messages)
    .set({ messageId, token, tokenExpiresAt })
    .where(and(board, eq(messages.channelId, channelId), isNull(messages.messageId)));
}
