import { and, eq } from "drizzle-orm";
import { type Db, transact } from "../db/database.js";
import { challenges } from "../db/schema.js";
import { succeed } from "../kalah/result.js";
import {
  type Challenge,
  type ChallengeRow,
  closeChallenge,
  insertChallenge,
  loadChallenge,
  lockChallenge,
  unacceptedSince,
} from "./challenge-record.js";
import { isSlow } from "./clock.js";
import { type Club, DAY, MINUTE, newId, type Person, type Place } from "./club.js";
import type { GameRecord } from "./game-record.js";
import { type FirstChoice, seat, stakesFor, startGame } from "./game-start.js";
import { lockPlayers, meet, meetAll } from "./people.js";
import { ANSWER_GRACE, postAt } from "./posts.js";
import { eitherBlocks } from "./preferences.js";
import { type Outcome, refuse } from "./refusal.js";
import { anyBarred, meetServer, venueAt } from "./servers.js";
import { termsFor, termsOf, type Wish, wishFor } from "./terms.js";

export interface Offer {
  readonly challenger: Person;
  readonly opponent: Person | null;
  readonly first: FirstChoice;
  readonly rated: boolean;
  readonly wish: Wish;
  readonly rematchOf?: string;
}

/** Challenges that nobody accepted, in ten minutes: in all, and to one person, who is pinged by each. */
const FLOOD = { windowMs: 10 * MINUTE, inAll: 8, toOne: 3 };
const KEPT_WHEN_CLOSED = 7 * DAY;

export async function createChallenge(club: Club, place: Place, offer: Offer): Promise<Outcome<Challenge>> {
  const { challenger, opponent, first, rated, rematchOf } = offer;
  if (opponent?.id === challenger.id) return refuse("challenge-yourself");
  return transact(club.db, async (tx) => {
    const venue = await venueAt(tx, place);
    if (!venue.ok) return venue;
    if (opponent && (await eitherBlocks(tx, challenger.id, opponent.id))) return refuse("challenge-blocked");
    if (rated && (await anyBarred(tx, place.serverId, [challenger.id]))) return refuse("barred");
    await meetServer(tx, place);
    await meetAll(tx, opponent && !rematchOf ? [challenger, opponent] : [challenger], place.serverId);
    const now = club.now();
    const until = await floodedUntil(tx, offer, now);
    if (until) return refuse("challenge-flood", { until });

    const terms = termsFor(offer.wish, venue.value.rules);
    const challenge = await insertChallenge(tx, {
      id: newId(),
      ...postAt(place),
      ...terms,
      ...{ challengerId: challenger.id, opponentId: opponent?.id ?? null, first, rated },
      rematchOf: rematchOf ?? null,
      threaded: venue.value.threaded,
      createdAt: now,
      dueAt: now + (isSlow(terms) ? DAY : 10 * MINUTE),
      redrawAt: now + ANSWER_GRACE,
    });
    return challenge ? succeed(challenge) : refuse("rematch-exists");
  });
}

async function floodedUntil(
  tx: Db,
  { challenger, opponent }: Offer,
  now: number,
): Promise<number | undefined> {
  const recent = await unacceptedSince(tx, challenger.id, now - FLOOD.windowMs);
  const toOne = recent.filter(({ opponentId }) => opponentId === opponent?.id);
  const oldest = toOne[FLOOD.toOne - 1] ?? recent[FLOOD.inAll - 1];
  return oldest && oldest.createdAt + FLOOD.windowMs;
}

type Verdict = Pick<ChallengeRow, "state"> & Partial<Pick<ChallengeRow, "opponentId" | "redrawAt">>;

/** Locks the challenge and lets `decide` answer it. One that is no longer open comes back as it is. */
function answer(
  club: Club,
  id: string,
  decide: (tx: Db, challenge: ChallengeRow, now: number) => Promise<Outcome<Verdict>>,
): Promise<Outcome<Challenge>> {
  return transact(club.db, async (tx) => {
    const row = await lockChallenge(tx, id);
    if (row?.state !== "open") {
      const settled = await loadChallenge(tx, id);
      return settled ? succeed(settled) : refuse("challenge-gone");
    }
    const now = club.now();
    const change = now >= row.dueAt ? succeed({ state: "expired" as const }) : await decide(tx, row, now);
    if (!change.ok) return change;
    const closed = { version: row.version + 1, redrawAt: now + ANSWER_GRACE, dueAt: now + KEPT_WHEN_CLOSED };
    return succeed(await closeChallenge(tx, { ...row, ...closed, ...change.value }));
  });
}

/** The game takes the challenge's id, and its message too unless it moves to a thread. */
export function acceptChallenge(club: Club, id: string, person: Person): Promise<Outcome<Challenge>> {
  return answer(club, id, async (tx, challenge, now) => {
    const { challengerId, opponentId, serverId, threaded, messageId, token, tokenExpiresAt } = challenge;
    if (person.id === challengerId) return refuse("challenge-own");
    if (opponentId !== null && person.id !== opponentId) return refuse("challenge-not-yours");
    if (await eitherBlocks(tx, challengerId, person.id)) return refuse("challenge-blocked");
    if (challenge.rated && (await anyBarred(tx, serverId, [person.id]))) return refuse("barred");
    const pair: [string, string] = [challengerId, person.id];
    await lockPlayers(tx, pair);
    await meet(tx, person, serverId);
    const game = {
      id,
      ...postAt(challenge),
      ...{ messageId, token, tokenExpiresAt, needsThread: threaded },
      ...termsOf(challenge),
      ...seat(club, challenge.first, challengerId, person.id),
      stakes: await stakesFor(tx, challenge, pair, now),
    };
    await startGame(tx, game, now);
    return succeed({ state: "accepted", opponentId: person.id, ...(!threaded && { redrawAt: null }) });
  });
}

export function declineChallenge(club: Club, id: string, playerId: string): Promise<Outcome<Challenge>> {
  return answer(club, id, async (_tx, { challengerId, opponentId }) => {
    if (playerId === challengerId) return refuse("challenge-own");
    if (opponentId === null) return refuse("challenge-open");
    return playerId === opponentId ? succeed({ state: "declined" }) : refuse("challenge-not-yours");
  });
}

export function cancelChallenge(club: Club, id: string, playerId: string): Promise<Outcome<Challenge>> {
  return answer(club, id, async (_tx, { challengerId }) =>
    playerId === challengerId ? succeed({ state: "cancelled" }) : refuse("challenge-not-mine"),
  );
}

/** Expires an open challenge whose time has come, and forgets a long closed one. */
export async function lapseChallenge(club: Club, id: string): Promise<void> {
  const lapsed = await answer(club, id, async () => refuse("challenge-open"));
  if (lapsed.ok && lapsed.value.dueAt <= club.now())
    await club.db.delete(challenges).where(eq(challenges.id, id));
}

/** Offers the same terms with seats exchanged, or accepts if the other player has asked already. */
export async function askRematch(
  club: Club,
  place: Place,
  record: GameRecord,
  person: Person,
): Promise<Outcome<Challenge>> {
  const wasFirst = record.firstId === person.id;
  const [id, name] = wasFirst ? [record.secondId, record.secondName] : [record.firstId, record.firstName];
  if (id === null || name === null) return refuse("rematch-player-gone");
  const created = await createChallenge(club, place, {
    challenger: person,
    opponent: { id, name, nickname: null },
    first: wasFirst ? "opponent" : "me",
    rated: record.stakes !== "casual" && record.stakes !== "barred",
    wish: wishFor(record),
    rematchOf: record.id,
  });
  if (created.ok) return created;
  const [theirs] = await club.db
    .select()
    .from(challenges)
    .where(
      and(
        eq(challenges.rematchOf, record.id),
        eq(challenges.state, "open"),
        eq(challenges.opponentId, person.id),
      ),
    );
  return theirs ? acceptChallenge(club, theirs.id, person) : created;
}
