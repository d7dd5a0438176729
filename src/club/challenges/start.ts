import { and, eq, isNull, ne, not, sql } from "drizzle-orm";
import { type Db, isAny, placeholders, preparedOnce } from "../../db/database.js";
import { challenges, type Origin } from "../../db/schema.js";
import type { Club } from "../club.js";
import { isSlow } from "../games/clock.js";
import { loadGame, placeApart } from "../games/record.js";
import { seatedTerms } from "../games/seated-terms.js";
import { newMatch, seriesForRematch } from "../games/series.js";
import { chooseSeating, type NewGame, sideIn, startGame } from "../games/start.js";
import { touchLobbies } from "../lobby/touch.js";
import type { NewPost } from "../posts.js";
import { isSlowIn } from "./candidates.js";
import { whoIsOwedFirstMove } from "./first-moves.js";
import { type ChallengeRow, KEEP_CLOSED_FOR } from "./record.js";

/** Where a game's board goes. */
export type Site = NewPost & Partial<Pick<NewGame, "id" | "needsThread" | "redrawAt" | "shared">>;

/**
 * Starts the game that a challenge offers, and returns its id. The caller has locked the challenge and both
 * players. `origins` has the place of each player who asked away from the site, by their id.
 */
export async function startChallengedGame(
  club: Club,
  tx: Db,
  challenge: ChallengeRow,
  { opponentId, stakes }: { opponentId: string; stakes: NewGame["stakes"] },
  site: Site,
  origins: Readonly<Record<string, Origin | null>> = {},
): Promise<string> {
  const { challengerId, rated, ratedGames, matchLength } = challenge;
  const now = club.now();
  const pair = [challengerId, opponentId] as const;
  const wasOpen = challenge.opponentId === null;
  const first =
    wasOpen && challenge.first === "random" ? await whoIsOwedFirstMove(tx, pair) : challenge.first;
  const seating = chooseSeating(club, first, challengerId, opponentId);
  // A void may have changed the score since the rematch was offered.
  const before = challenge.rematchOf === null ? null : await loadGame(tx, challenge.rematchOf);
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
    origins: wasOpen || firstOrigin || secondOrigin ? { first: firstOrigin, second: secondOrigin } : null,
  };
  if (!isSlow(challenge)) {
    const times = { redrawAt: now, dueAt: now + KEEP_CLOSED_FOR };
    const withdrawn = await withdrawOthers(tx).execute({ ids: pair, id: challenge.id, ...times });
    for (const { serverId } of withdrawn) await touchLobbies(tx, serverId);
  }
  return startGame(tx, game, now);
}

/** Nobody wants a second fast game as soon as this one ends. Whoever holds a locked one will find them busy. */
const withdrawOthers = preparedOnce((db) => {
  const waiting = and(
    isAny(challenges.challengerId, "ids"),
    eq(challenges.state, "open"),
    isNull(challenges.opponentId),
    not(isSlowIn(challenges)),
    ne(challenges.id, sql.placeholder("id")),
  );
  const free = db
    .select({ id: challenges.id })
    .from(challenges)
    .where(waiting)
    .for("update", { skipLocked: true });
  return db
    .update(challenges)
    .set({
      ...placeholders<string>("redrawAt", "dueAt"),
      state: "withdrawn",
      searchAt: null,
      version: sql`${challenges.version} + 1`,
    })
    .where(sql`${challenges.id} = any (array${free})`)
    .returning({ serverId: challenges.serverId })
    .prepare("withdraw_challenges");
});
