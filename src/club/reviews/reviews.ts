import { setTimeout as sleep } from "node:timers/promises";
import type { Finding } from "../../engine/findings.js";
import { turningPoints } from "../../engine/story.js";
import { type Accuracy, accuracyOf, judgeMoves, type MoveReview } from "../../engine/verdicts.js";
import { succeed } from "../../kalah/result.js";
import type { Side } from "../../kalah/sides.js";
import { statesOf } from "../../kalah/states.js";
import { type Club, type Person, SECOND } from "../club.js";
import { type GameRecord, loadGame, sideOf } from "../games/record.js";
import { type CostlyWork, inTurn } from "../limits/costly.js";
import { upsertPlayer } from "../players/players.js";
import { type ClubResult, refuse } from "../refusal.js";
import { guardFor } from "../study/guard.js";
import { FIRST_REVIEW_MS, searchFirstReview } from "./searches.js";
import { loadReview, type StoredReview } from "./stored.js";

export type { Accuracy, MoveReview };

/** A game's review, as one person may see it. */
export interface Review {
  /** Null for a move from a withheld position. */
  readonly moves: readonly (MoveReview | null)[];
  /** The positions that would help in a running game, by the moves made before each. */
  readonly withheld: readonly number[];
  readonly accuracy: Readonly<Record<Side, Accuracy | null>>;
  /** Indexes into `moves`. */
  readonly turningPoints: readonly number[];
  /** Whether more search is to come. */
  readonly deepening: boolean;
  readonly findings: readonly Finding[];
}

const REVIEW_COST: CostlyWork = { uses: "engine", ms: FIRST_REVIEW_MS };
/** After this long the person gets the review as far as it has come, and the search goes on. */
const MAX_WAIT = 8.5 * SECOND;

/** The first reviews under way, by game. Both players tend to ask at once, and then share one search. */
const inFlight = new Map<string, Promise<void>>();

/** Refuses a running game, because reviewing it would help a player. */
export async function finishedGame(club: Club, gameId: string): Promise<ClubResult<GameRecord>> {
  const record = await loadGame(club.db, gameId);
  if (!record) return refuse("no-such-game");
  return record.endedAt === null ? refuse("game-running") : succeed(record);
}

/** The review of a game, if anybody has asked for one. An outdated one is replaced first, at nobody's expense. */
export async function reviewIfAsked(
  club: Club,
  record: GameRecord,
  viewerId: string,
): Promise<Review | null> {
  const stored = await loadReview(club.db, record.id);
  const current = stored === "outdated" ? await firstReview(club, record) : stored;
  return current && reviewFor(club, record, current, viewerId);
}

/** Only the person who starts a game's first review is charged, and not for its deepening. */
export async function reviewOf(
  club: Club,
  record: GameRecord,
  person: Person,
  beforeSearch?: () => void,
): Promise<ClubResult<Review>> {
  if (record.endedAt === null) return refuse("game-running");
  const stored = await loadReview(club.db, record.id);
  const searching = inFlight.has(record.id);
  if (stored && stored !== "outdated" && !searching)
    return succeed(await reviewFor(club, record, stored, person.id));
  beforeSearch?.();
  const search = (): Promise<StoredReview | null> => firstReview(club, record);
  const isNew = !stored && !searching;
  if (isNew) await upsertPlayer(club.db, person, null);
  const first = isNew ? await inTurn(club, person.id, REVIEW_COST, search) : succeed(await search());
  if (!first.ok) return first;
  return first.value ? succeed(await reviewFor(club, record, first.value, person.id)) : refuse("busy");
}

/** The indexes of the mistakes that a person is offered to try again: a player's own, and all for anybody else. */
export function mistakesFor(record: GameRecord, { moves }: Review, viewerId: string): number[] {
  const own = sideOf(record, viewerId);
  return moves.flatMap((move, index) => (move?.mistake && move.side === (own ?? move.side) ? index : []));
}

/** Runs a game's first review, or waits for it. Returns null if the engine has had no time for it yet. */
async function firstReview(club: Club, record: GameRecord): Promise<StoredReview | null> {
  const { id } = record;
  const search = inFlight.get(id) ?? searchFirstReview(club, record).finally(() => inFlight.delete(id));
  inFlight.set(id, search);
  await Promise.race([search, sleep(MAX_WAIT, null, { ref: false })]);
  const stored = await loadReview(club.db, id);
  return stored === "outdated" ? null : stored;
}

async function reviewFor(
  club: Club,
  record: GameRecord,
  { findings, deepenAt }: StoredReview,
  viewerId: string,
): Promise<Review> {
  const withheld = await withheldFrom(club, record, viewerId);
  const moves = judgeMoves(record.game, findings).map((move, index) =>
    withheld.includes(index) ? null : move,
  );
  const shown = moves.filter((move) => move !== null);
  const accuracy = { first: accuracyOf(shown, "first"), second: accuracyOf(shown, "second") };
  return {
    moves,
    withheld,
    accuracy,
    turningPoints: turningPoints(moves),
    deepening: deepenAt !== null,
    findings,
  };
}

/** The positions of a finished game whose values the guard keeps from this person, by the moves made before each. */
async function withheldFrom(club: Club, { game }: GameRecord, playerId: string): Promise<number[]> {
  const guard = await guardFor(club, playerId);
  return statesOf(game).flatMap((state, made) => (guard(state, "values") ? made : []));
}
