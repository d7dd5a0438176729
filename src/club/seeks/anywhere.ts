import { and, eq, inArray, isNotNull, sql } from "drizzle-orm";
import { transact } from "../../db/database.js";
import { at } from "../../db/schema/columns.js";
import { challenges } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import { DEFAULT_RULES } from "../../kalah/rules.js";
import { ratingIn, SEARCH_AGAIN_AFTER } from "../challenges/candidates.js";
import { type Challenge, isOpen, loadChallenge, lockChallenges } from "../challenges/record.js";
import type { Club, Person, Place } from "../club.js";
import { asOrigin, type GameRecord, isAnywhere, nameOn, opponentSide, playerOn } from "../games/record.js";
import { lockRows } from "../locks.js";
import { REDRAW_GRACE, touchMessages } from "../messages/messages.js";
import { setBlocked } from "../players/blocks.js";
import { type ClubResult, refuse } from "../refusal.js";
import { settingsOf } from "../servers/servers.js";
import { subjectOf } from "../subjects.js";

/** What a game that is found anywhere is like, whatever the servers that its seeks came from have chosen. */
export const ANYWHERE_TERMS = {
  rules: DEFAULT_RULES,
  startPosition: null,
  deal: "new",
  rated: true,
} as const;

/** Opens somebody's seek to every server and DM. A closed seek is returned unchanged. */
export function widenSeek(club: Club, place: Place, id: string): Promise<ClubResult<Challenge>> {
  return transact(club.db, async (tx) => {
    const [row] = await lockChallenges(tx, [id]);
    if (!row?.seek) return refuse("challenge-gone");
    const now = club.now();
    if (isOpen(row, now)) {
      if (!(await settingsOf(tx, row.serverId)).anywhere) return refuse("anywhere-off");
      const anywhereRating = await ratingIn(tx, null, 1, row.challengerId);
      await tx
        .update(challenges)
        .set({ ...asOrigin(place), searchAt: now + SEARCH_AGAIN_AFTER, anywhereRating })
        .where(eq(challenges.id, id));
      await touchMessages(tx, subjectOf("challenge", id), now + REDRAW_GRACE);
    }
    return succeed((await loadChallenge(tx, id)) as Challenge);
  });
}

/** Confines these servers' widened seeks to their own server again. Those that nobody there can take expire. */
export function narrowSeeks(club: Club, serverIds: string[]): Promise<void> {
  const widened = and(
    inArray(challenges.serverId, serverIds),
    eq(challenges.state, "open"),
    isNotNull(challenges.anywhereRating),
  );
  return transact(club.db, async (tx) => {
    await lockRows(tx, challenges, widened);
    const dueAt = sql`case when ${challenges.pairingKey} is null then ${at(club.now())} else ${challenges.dueAt} end`;
    const narrowed = await tx
      .update(challenges)
      .set({ anywhereRating: null, dueAt })
      .where(widened)
      .returning({ id: challenges.id });
    for (const { id } of narrowed) await touchMessages(tx, subjectOf("challenge", id), club.now());
  });
}

/** Blocks or unblocks the opponent in a game found anywhere, by the game, so that their id stays unknown. */
export async function setStrangerBlocked(
  club: Club,
  person: Person,
  record: GameRecord,
  { blocked }: { blocked: boolean },
): Promise<ClubResult<GameRecord>> {
  if (!isAnywhere(record)) return refuse("no-such-game");
  const side = opponentSide(record, person.id);
  if (nameOn(record, side) === null) return refuse("stranger-gone");
  const result = await setBlocked(club, person, playerOn(record, side) ?? "", { blocked, stranger: true });
  return result.ok ? succeed(record) : result;
}
