import { and, eq } from "drizzle-orm";
import { challenges } from "../../db/schema.js";
import type { Club, Person, Place } from "../club.js";
import { playComputer } from "../computer/computer.js";
import { type GameRecord, isAtHome, nameOn, opponentSide, placeApart, playerOn } from "../games/record.js";
import { termsAgain } from "../games/seated-terms.js";
import { nextGameId, seriesForRematch } from "../games/series.js";
import { type FirstChoice, sideIn } from "../games/start.js";
import { type ClubResult, refuse } from "../refusal.js";
import { acceptChallenge } from "./challenges.js";
import { type ChallengeRequest, createChallenge } from "./create.js";
import type { Challenge } from "./record.js";

/** The person's side in the rematch. A game without a result is played again, so that aborting cannot win the first move. */
function firstInRematch({ firstId, outcome }: GameRecord, { id }: Person): FirstChoice {
  return (firstId === id) === (outcome === null) ? "me" : "opponent";
}

/** Offers the same terms again, or accepts if the other player has asked already. A match gets a new match. */
export async function askRematch(
  club: Club,
  place: Place,
  record: GameRecord,
  person: Person,
): Promise<ClubResult<Challenge>> {
  if (!record.shared || nextGameId(record)) return refuse("no-rematch");
  const other = opponentSide(record, person.id);
  const [id, name] = [playerOn(record, other), nameOn(record, other)];
  if (id === null || name === null) return refuse("rematch-player-gone");
  const matchLength = record.series?.match?.length;
  const request: ChallengeRequest = {
    challenger: person,
    opponent: { id, name, nickname: null },
    first: firstInRematch(record, person),
    rated: record.stakes !== "casual" && record.stakes !== "barred",
    termsRequest: {
      again: termsAgain(record, sideIn(record, person.id), { newDeal: matchLength !== undefined }),
    },
    rematchOf: record.id,
    matchLength,
    series: seriesForRematch(record),
    opponentElsewhere: placeApart(record, id, place.channelId),
  };
  // A rematch in another place would be rated on another ladder, and the opponent might never see it.
  const created = isAtHome(record, place)
    ? await createChallenge(club, place, request)
    : refuse("rematch-elsewhere", { post: record });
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
  return theirs ? acceptChallenge(club, theirs.id, { person, warned: true }) : created;
}

/** The same level and terms again. */
export function rematchComputer(
  club: Club,
  place: Place,
  record: GameRecord,
  person: Person,
  locale: string,
): Promise<ClubResult<GameRecord>> {
  return playComputer(club, place, person, {
    locale,
    level: record.level ?? undefined,
    first: firstInRematch(record, person),
    termsRequest: { again: termsAgain(record, sideIn(record, person.id)) },
    rematchOf: record.id,
    series: seriesForRematch(record),
    shared: record.shared,
  });
}
