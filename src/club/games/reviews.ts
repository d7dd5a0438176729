import { eq } from "drizzle-orm";
import { reviews } from "../../db/schema.js";
import { accuracyOf, type MoveReview, turningPoints } from "../../engine/review.js";
import { succeed } from "../../kalah/result.js";
import type { Side } from "../../kalah/sides.js";
import { type Club, type Person, SECOND } from "../club.js";
import { spendSearch } from "../computer/search-budget.js";
import { upsertPlayer } from "../players/players.js";
import { type ClubResult, refuse } from "../refusal.js";
import { type GameRecord, loadGame } from "./record.js";

export type { MoveReview };

export interface Review {
  readonly moves: readonly MoveReview[];
  readonly accuracy: Readonly<Record<Side, number | null>>;
  /** Indexes into `moves`. */
  readonly turningPoints: readonly number[];
}

const REVIEW_MS = 4 * SECOND;
/** Above this engine load a review is refused, because it would be shallow and is stored permanently. */
const MAX_LOAD = 24;

/** Both players tend to ask at once. The second waits for the first one's search. */
const inFlight = new Map<string, Promise<ClubResult<Review>>>();

/** Refuses a running game, because reviewing it would help a player. */
export async function finishedGame(club: Club, gameId: string): Promise<ClubResult<GameRecord>> {
  const record = await loadGame(club.db, gameId);
  if (!record) return refuse("no-such-game");
  return record.endedAt === null ? refuse("game-running") : succeed(record);
}

export async function storedReview({ db }: Club, gameId: string): Promise<Review | null> {
  const [row] = await db.select().from(reviews).where(eq(reviews.gameId, gameId));
  if (!row) return null;
  const moves = row.moves as MoveReview[];
  const accuracy = { first: accuracyOf(moves, "first"), second: accuracyOf(moves, "second") };
  return { moves, accuracy, turningPoints: turningPoints(moves) };
}

export function reviewOf(club: Club, record: GameRecord, person: Person): Promise<ClubResult<Review>> {
  const review =
    inFlight.get(record.id) ?? findOrCreate(club, record, person).finally(() => inFlight.delete(record.id));
  inFlight.set(record.id, review);
  return review;
}

async function findOrCreate(
  club: Club,
  { id, game, endedAt }: GameRecord,
  person: Person,
): Promise<ClubResult<Review>> {
  if (endedAt === null) return refuse("game-running");
  const stored = await storedReview(club, id);
  if (stored) return succeed(stored);
  if (club.engine.load > MAX_LOAD) return refuse("busy");
  await upsertPlayer(club.db, person, null);
  const spent = await spendSearch(club, person.id, REVIEW_MS);
  if (!spent.ok) return spent;
  const moves = await club.engine.review({ game, ms: REVIEW_MS });
  await club.db.insert(reviews).values({ gameId: id, moves }).onConflictDoNothing();
  return succeed((await storedReview(club, id)) as Review);
}
