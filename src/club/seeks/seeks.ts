import { and, eq, gt, sql } from "drizzle-orm";
import { placeholders, preparedOnce, transact } from "../../db/database.js";
import { challenges } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import { admitChallenger, type ChallengeRequest, saveChallenge } from "../challenges/create.js";
import { type Challenge, loadChallenge } from "../challenges/record.js";
import type { Club, Person, Place } from "../club.js";
import { type ClubResult, refuse } from "../refusal.js";
import { busyAmong } from "./candidates.js";
import { SPEEDS, type Speed } from "./speeds.js";

export interface SeekRequest {
  readonly person: Person;
  readonly speed: Speed;
  /** The person's own. */
  readonly locale: string;
  /** Nobody else could see a game in this place, so only a widened seek can find one. */
  readonly alone: boolean;
}

const selectOwn = preparedOnce((db) => {
  const { id, clockMs, scope, now } = placeholders("id", "clockMs", "scope", "now");
  const own = and(
    eq(challenges.challengerId, id),
    eq(challenges.state, "open"),
    challenges.seek,
    eq(challenges.clockMs, clockMs),
    sql`coalesce(${challenges.serverId}, ${challenges.channelId}) = ${scope}`,
    gt(challenges.dueAt, now),
  );
  return db.select({ id: challenges.id }).from(challenges).where(own).prepare("own_seek");
});

/** Seeks a rated game under the place's rules. Somebody who seeks that here already gets that seek. */
export function createSeek(
  club: Club,
  place: Place,
  { person, speed, locale, alone }: SeekRequest,
): Promise<ClubResult<Challenge>> {
  const clock = SPEEDS[speed];
  const request: ChallengeRequest = {
    ...{ challenger: person, opponent: null, first: "random", rated: true },
    termsRequest: { rules: {}, clock },
    seek: { locale, alone },
  };
  return transact(club.db, async (tx) => {
    const settings = await admitChallenger(tx, place, request);
    if (!settings.ok) return settings;
    const now = club.now();
    const scope = place.serverId ?? place.channelId;
    const [own] = await selectOwn(tx).execute({
      id: person.id,
      clockMs: clock.clockMs,
      scope,
      now: new Date(now),
    });
    const existing = own && (await loadChallenge(tx, own.id));
    if (existing) return succeed(existing);
    if ((await busyAmong(tx, clock, [person.id], now)).length > 0) return refuse("in-fast-game");
    return saveChallenge(tx, place, request, settings.value, now);
  });
}
