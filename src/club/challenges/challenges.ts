import { eq } from "drizzle-orm";
import { type Db, transact } from "../../db/database.js";
import { challenges } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import { type Club, DAY, MINUTE, newId, type Person, type Place } from "../club.js";
import { isSlow } from "../games/clock.js";
import { stakesFor } from "../games/stakes.js";
import { chooseSeating, type FirstChoice, startGame } from "../games/start.js";
import { resolveTerms, type TermsRequest, termsOf } from "../games/terms.js";
import { lockPlayers, upsertPlayer, upsertPlayers } from "../players/players.js";
import { eitherBlocks } from "../players/preferences.js";
import { postAt, REDRAW_GRACE } from "../posts.js";
import { type ClubResult, refuse } from "../refusal.js";
import { anyBarred, settingsForPlay, upsertServer } from "../servers/servers.js";
import {
  type Challenge,
  type ChallengeRow,
  closeChallenge,
  insertChallenge,
  loadChallenge,
  lockChallenge,
  unacceptedSince,
} from "./record.js";

export interface ChallengeRequest {
  readonly challenger: Person;
  readonly opponent: Person | null;
  readonly first: FirstChoice;
  readonly rated: boolean;
  readonly termsRequest: TermsRequest;
  readonly rematchOf?: string;
}

/**
 * How many unaccepted challenges one person may send in the window: in total, and to the same opponent, who
 * is pinged by each.
 */
const FLOOD_LIMIT = { windowMs: 10 * MINUTE, total: 8, toOne: 3 };
const KEEP_CLOSED_FOR = 7 * DAY;

export async function createChallenge(
  club: Club,
  place: Place,
  request: ChallengeRequest,
): Promise<ClubResult<Challenge>> {
  const { challenger, opponent, first, rated, rematchOf } = request;
  if (opponent?.id === challenger.id) return refuse("challenge-yourself");
  return transact(club.db, async (tx) => {
    const settings = await settingsForPlay(tx, place);
    if (!settings.ok) return settings;
    if (opponent && (await eitherBlocks(tx, challenger.id, opponent.id))) return refuse("challenge-blocked");
    if (rated && (await anyBarred(tx, place.serverId, [challenger.id]))) return refuse("barred");
    await upsertServer(tx, place);
    await upsertPlayers(tx, opponent && !rematchOf ? [challenger, opponent] : [challenger], place.serverId);
    const now = club.now();
    const until = await floodedUntil(tx, request, now);
    if (until) return refuse("challenge-flood", { until });

    const terms = resolveTerms(request.termsRequest, settings.value);
    const challenge = await insertChallenge(tx, {
      id: newId(),
      ...postAt(place),
      ...terms,
      ...{ challengerId: challenger.id, opponentId: opponent?.id ?? null, first, rated },
      rematchOf: rematchOf ?? null,
      threaded: settings.value.threaded,
      createdAt: now,
      dueAt: now + (isSlow(terms) ? DAY : 10 * MINUTE),
      redrawAt: now + REDRAW_GRACE,
    });
    return challenge ? succeed(challenge) : refuse("rematch-exists");
  });
}

async function floodedUntil(
  tx: Db,
  { challenger, opponent }: ChallengeRequest,
  now: number,
): Promise<number | undefined> {
  const recent = await unacceptedSince(tx, challenger.id, now - FLOOD_LIMIT.windowMs);
  const toOne = recent.filter(({ opponentId }) => opponentId === opponent?.id);
  const oldest = toOne[FLOOD_LIMIT.toOne - 1] ?? recent[FLOOD_LIMIT.total - 1];
  return oldest && oldest.createdAt + FLOOD_LIMIT.windowMs;
}

type Decision = Pick<ChallengeRow, "state"> & Partial<Pick<ChallengeRow, "opponentId" | "redrawAt">>;

/** Locks the challenge and closes it as `decide` says. One that is already closed is returned unchanged. */
function decideChallenge(
  club: Club,
  id: string,
  decide: (tx: Db, challenge: ChallengeRow, now: number) => Promise<ClubResult<Decision>>,
): Promise<ClubResult<Challenge>> {
  return transact(club.db, async (tx) => {
    const row = await lockChallenge(tx, id);
    if (row?.state !== "open") {
      const existing = await loadChallenge(tx, id);
      return existing ? succeed(existing) : refuse("challenge-gone");
    }
    const now = club.now();
    const change = now >= row.dueAt ? succeed({ state: "expired" as const }) : await decide(tx, row, now);
    if (!change.ok) return change;
    const closed = { version: row.version + 1, redrawAt: now + REDRAW_GRACE, dueAt: now + KEEP_CLOSED_FOR };
    return succeed(await closeChallenge(tx, { ...row, ...closed, ...change.value }));
  });
}

/** The game takes the challenge's id, and its message too unless it moves to a thread. */
export function acceptChallenge(club: Club, id: string, person: Person): Promise<ClubResult<Challenge>> {
  return decideChallenge(club, id, async (tx, challenge, now) => {
    const { challengerId, opponentId, serverId, threaded, messageId, token, tokenExpiresAt } = challenge;
    if (person.id === challengerId) return refuse("challenge-own");
    if (opponentId !== null && person.id !== opponentId) return refuse("challenge-not-yours");
    if (await eitherBlocks(tx, challengerId, person.id)) return refuse("challenge-blocked");
    if (challenge.rated && (await anyBarred(tx, serverId, [person.id]))) return refuse("barred");
    const pair: [string, string] = [challengerId, person.id];
    await lockPlayers(tx, pair);
    await upsertPlayer(tx, person, serverId);
    const [stakes = "casual"] = await stakesFor(tx, challenge, [pair], now);
    const game = {
      id,
      ...postAt(challenge),
      ...{ messageId, token, tokenExpiresAt, needsThread: threaded },
      ...termsOf(challenge),
      ...chooseSeating(club, challenge.first, challengerId, person.id),
      stakes,
    };
    await startGame(tx, game, now);
    return succeed({ state: "accepted", opponentId: person.id, ...(!threaded && { redrawAt: null }) });
  });
}

export function declineChallenge(club: Club, id: string, playerId: string): Promise<ClubResult<Challenge>> {
  return decideChallenge(club, id, async (_tx, { challengerId, opponentId }) => {
    if (playerId === challengerId) return refuse("challenge-own");
    if (opponentId === null) return refuse("challenge-open");
    return playerId === opponentId ? succeed({ state: "declined" }) : refuse("challenge-not-yours");
  });
}

export function cancelChallenge(club: Club, id: string, playerId: string): Promise<ClubResult<Challenge>> {
  return decideChallenge(club, id, async (_tx, { challengerId }) =>
    playerId === challengerId ? succeed({ state: "cancelled" }) : refuse("challenge-not-mine"),
  );
}

/** Expires an open challenge that is due, or deletes a closed one after `KEEP_CLOSED_FOR`. */
export async function expireChallenge(club: Club, id: string): Promise<void> {
  const expired = await decideChallenge(club, id, async () => refuse("challenge-open"));
  if (expired.ok && expired.value.dueAt <= club.now())
    await club.db.delete(challenges).where(eq(challenges.id, id));
}
