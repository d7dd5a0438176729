import { and, eq, gt, or, sql } from "drizzle-orm";
import { placeholders, prepared } from "../../db/database.js";
import { challenges } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import { isAvalanche } from "../../kalah/rules.js";
import { busyAmong } from "../challenges/candidates.js";
import { admitChallenger, type ChallengeRequest, saveChallenge } from "../challenges/create.js";
import { type Challenge, loadChallenge } from "../challenges/record.js";
import { type Club, inTransaction, type Person, type Place, SECOND } from "../club.js";
import { isSlow, SPEEDS, type Speed } from "../games/clock.js";
import { type ClubResult, refuse } from "../refusal.js";

export interface SeekRequest {
  readonly person: Person;
  readonly speed: Speed;
  /** The seeker's own locale. */
  readonly locale: string;
  /** Nobody else could see a game in this place, so only a widened seek can find one. */
  readonly alone: boolean;
  /** Asks for avalanche in place of the place's own rules. */
  readonly avalanche?: boolean;
}

const DOUBLE_TAP_MS = 5 * SECOND;

const selectOwn = prepared("own_seek", (db) => {
  const { id, clockMs, scope, now, since } = placeholders("id", "clockMs", "scope", "now", "since");
  const own = and(
    eq(challenges.challengerId, id),
    or(eq(challenges.state, "open"), and(eq(challenges.state, "accepted"), gt(challenges.createdAt, since))),
    challenges.seek,
    eq(challenges.clockMs, clockMs),
    sql`coalesce(${challenges.serverId}, ${challenges.channelId}) = ${scope}`,
    gt(challenges.dueAt, now),
  );
  return db.select({ id: challenges.id, rules: challenges.rules }).from(challenges).where(own);
});

/** Seeks a game under the place's rules, rated if they allow. Repeating an open seek returns that seek. */
export function createSeek(
  club: Club,
  place: Place,
  { person, speed, locale, alone, avalanche }: SeekRequest,
): Promise<ClubResult<Challenge>> {
  const clock = SPEEDS[speed];
  const request: ChallengeRequest = {
    ...{ challenger: person, opponent: null, first: "random" },
    termsRequest: { rules: {}, clock, ...(avalanche && { preset: "avalanche" }) },
    seek: { locale, alone },
  };
  return inTransaction(club, async (club, tx) => {
    const admitted = await admitChallenger(tx, place, request);
    if (!admitted.ok) return admitted;
    const now = club.now();
    const scope = place.serverId ?? place.channelId;
    const sought = await selectOwn(tx, {
      id: person.id,
      clockMs: clock.clockMs,
      scope,
      now: new Date(now),
      // A second tap must not seek again if the first was paired at once. A fast game refuses it anyway.
      since: new Date(isSlow(clock) ? now - DOUBLE_TAP_MS : now),
    });
    const own = sought.find((seek) => isAvalanche(seek.rules) === isAvalanche(admitted.value.terms.rules));
    const existing = own && (await loadChallenge(tx, own.id));
    if (existing) return succeed(existing);
    if ((await busyAmong(tx, clock, [person.id], now)).length > 0) return refuse("in-fast-game");
    return saveChallenge(club, place, request, admitted.value);
  });
}
