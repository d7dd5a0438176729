import { and, eq, isNull, ne, not, sql } from "drizzle-orm";
import { isAny, prepared } from "../../db/database.js";
import { challenges, type Origin } from "../../db/schema.js";
import type { Club } from "../club.js";
import { isSlow } from "../games/clock.js";
import { loadGame, placeApart } from "../games/record.js";
import { seatedTerms } from "../games/seated-terms.js";
import { newMatch, picturesAfter, seriesForRematch } from "../games/series.js";
import { type BoardSite, chooseSeating, type NewGame, sideIn, startGames } from "../games/start.js";
import { isSlowIn } from "./candidates.js";
import { whoIsOwedFirstMove } from "./first-moves.js";
import { type ChallengeRow, closeChallenge } from "./record.js";

/** Where a game's board goes. */
export type Site = BoardSite & Partial<Pick<NewGame, "id" | "shared">>;

/**
 * Starts the game that a challenge offers, and returns its id. The caller has locked the challenge and both
 * players. `origins` has the place of each player who asked away from the site, by their id.
 */
export async function startChallengedGame(
  club: Club,
  challenge: ChallengeRow,
  { opponentId, stakes }: { opponentId: string; stakes: NewGame["stakes"] },
  site: Site,
  origins: Readonly<Record<string, Origin | null>> = {},
): Promise<string> {
  const { challengerId, rated, ratedGames, matchLength } = challenge;
  const pair = [challengerId, opponentId] as const;
  const wasOpen = challenge.opponentId === null;
  const first =
    wasOpen && challenge.first === "random" ? await whoIsOwedFirstMove(club.db, pair) : challenge.first;
  const seating = chooseSeating(club, first, challengerId, opponentId);
  // A void may have changed the score since the rematch was offered.
  const before = challenge.rematchOf === null ? null : await loadGame(club.db, challenge.rematchOf);
  const [firstOrigin = null, secondOrigin = null] = [seating.firstId, seating.secondId].map((id) =>
    before ? placeApart(before, id ?? "", site.channelId) : origins[id ?? ""],
  );
  const game = {
    ...site,
    ...seatedTerms(challenge, sideIn(seating, challengerId), club.random),
    ...seating,
    stakes,
    series: matchLength
      ? newMatch(challenge.id, { length: matchLength, rated, ratedGames })
      : before && seriesForRematch(before),
    pictures: before && picturesAfter(before, seating),
    origins: wasOpen || firstOrigin || secondOrigin ? { first: firstOrigin, second: secondOrigin } : null,
  };
  const others = isSlow(challenge) ? [] : await lockOtherOffers(club.db, { ids: pair, id: challenge.id });
  for (const other of others) await closeChallenge(club, other, { state: "withdrawn", showAt: club.now() });
  return (await startGames(club, game))[0] as string;
}

/**
 * Locks these players' other fast offers, which are withdrawn when they begin a fast game. An offer that is locked
 * already is skipped, because the search that holds it will find its author busy.
 */
const lockOtherOffers = prepared("lock_other_offers", (db) => {
  const waiting = and(
    isAny(challenges.challengerId, "ids"),
    eq(challenges.state, "open"),
    isNull(challenges.opponentId),
    not(isSlowIn(challenges)),
    ne(challenges.id, sql.placeholder("id")),
  );
  return db.select().from(challenges).where(waiting).for("update", { skipLocked: true });
});
