import { setTimeout as sleep } from "node:timers/promises";
import type { Finding } from "../../engine/findings.js";
import { type Accuracy, accuracyOf, type MoveReview } from "../../engine/verdicts.js";
import type { Game, Move } from "../../kalah/game.js";
import type { Lines } from "../../kalah/reasons/reasons.js";
import { succeed } from "../../kalah/result.js";
import type { Side } from "../../kalah/sides.js";
import { statesOf } from "../../kalah/states.js";
import { type Club, type Person, SECOND } from "../club.js";
import { judgeGame } from "../computer/hinted.js";
import { type GameRecord, gameAt, loadGame, sideOf } from "../games/record.js";
import { type CostlyWork, inTurn } from "../limits/costly.js";
import { upsertPlayer } from "../players/players.js";
import { type ClubResult, refuse } from "../refusal.js";
import { guardFor, mayAdvise, spoiledBy } from "../study/guard.js";
import { linesFor } from "./lines.js";
import { FIRST_REVIEW_MS, searchFirstReview } from "./searches.js";
import { loadReview, type StoredReview, saveReview } from "./stored.js";
import { type Chapter, storyOf } from "./story.js";

export type { Accuracy, MoveReview };

/** A game's review, as one person may see it. */
export interface Review {
  /** Null for a move from a withheld position. Only mistakes and the story's find have lines, if the guard passes them. */
  readonly moves: readonly (MoveReview | null)[];
  /** The positions that would help in a running game, by the moves made before each. */
  readonly withheld: readonly number[];
  readonly accuracy: Readonly<Record<Side, Accuracy | null>>;
  /** Never empty. */
  readonly story: readonly Chapter[];
  /** Whether more search is to come. */
  readonly deepening: boolean;
  readonly findings: readonly Finding[];
}

const REVIEW_COST: CostlyWork = { uses: "engine", ms: FIRST_REVIEW_MS };
/** After this long the person gets the review as far as it has come, and the search goes on. */
const MAX_WAIT = 8.5 * SECOND;
const LINES_TASK_MS = SECOND;
/** A review that has been searched for this long gets no more tasks for its lines. Deepening stops sooner. */
const MAX_SEARCHED_MS = 35 * SECOND;

/** The searches that somebody waits for, by game. Both players tend to ask at once, and then share one search. */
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
  const current =
    stored === "outdated"
      ? await firstReview(club, record)
      : stored && (await withLines(club, record, stored));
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
    return succeed(await reviewFor(club, record, await withLines(club, record, stored), person.id));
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

/** The lines of a move that was played, which is a mistake or the story's find. */
export async function linesOfMove(
  club: Club,
  person: Person,
  record: GameRecord,
  index: number,
): Promise<ClubResult<Lines>> {
  const move = (await reviewIfAsked(club, record, person.id))?.moves[index];
  if (move?.lines) return succeed(move.lines);
  const allowed = await mayAdvise(club, person.id, gameAt(record, index), "values", record.serverId);
  if (!allowed.ok) return allowed;
  // A deeper search may have cleared the move since its button was drawn.
  if (!move?.mistake) return refuse("no-mistake");
  const choice = { record, index, played: record.moves.charAt(index), better: move.best as Move };
  return linesFor(club, person, choice, undefined);
}

/** Runs a game's first review, or waits for it. Returns null if the engine has had no time for it yet. */
function firstReview(club: Club, record: GameRecord): Promise<StoredReview | null> {
  return afterSearch(club, record.id, () => searchFirstReview(club, record));
}

/** Whether a mistake has no lines, or the review was stored before any move had them. */
function lacksLines(record: GameRecord, { findings }: StoredReview): boolean {
  const hasNone = findings.every(({ lines }) => !lines);
  return judgeGame(record, findings).some(({ lines, mistake, proven, cost, forced, wins }) =>
    mistake ? !lines : hasNone && proven && cost === 0 && !forced && !wins,
  );
}

/** Gives a review that lacks lines one more task, at nobody's expense. */
async function withLines(club: Club, record: GameRecord, stored: StoredReview): Promise<StoredReview> {
  if (inFlight.has(record.id) || stored.searchedMs >= MAX_SEARCHED_MS || !lacksLines(record, stored))
    return stored;
  const searched = await afterSearch(club, record.id, async () => {
    // The task counts in full however short it is, so that lines that never come are not sought for ever.
    const searchedMs = stored.searchedMs + LINES_TASK_MS;
    const task = { game: record.game, ms: LINES_TASK_MS, totalMs: stored.searchedMs, progress: stored };
    const { findings } = await club.engine.review(task);
    await saveReview(club.db, record, stored, { ...stored, findings, searchedMs });
  });
  return searched ?? stored;
}

/** What is stored after a search, or after the one that is under way for this game. */
async function afterSearch(club: Club, id: string, start: () => Promise<void>): Promise<StoredReview | null> {
  const search = inFlight.get(id) ?? start().finally(() => inFlight.delete(id));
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
  const guard = await guardFor(club, viewerId, record.serverId);
  const states = statesOf(record.game);
  const withheld = states.flatMap((state, made) => (guard(state, "values") ? made : []));
  const open = judgeGame(record, findings).map((move, index) => (withheld.includes(index) ? null : move));
  const story = storyOf(record, open, sideOf(record, viewerId));
  const moves = open.map((move, index): MoveReview | null => {
    if (!move?.lines) return move;
    const { lines, ...verdict } = move;
    const isTold = move.mistake || story.some((chapter) => chapter.index === index);
    return isTold && !spoiledBy(guard, states[index] as Game, lines) ? move : verdict;
  });
  const shown = moves.filter((move) => move !== null);
  return {
    moves,
    withheld,
    accuracy: { first: accuracyOf(shown, "first"), second: accuracyOf(shown, "second") },
    story: story.filter(({ kind, index }) => kind !== "find" || moves[index]?.lines),
    deepening: deepenAt !== null,
    findings,
  };
}
