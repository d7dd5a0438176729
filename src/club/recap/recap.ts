import { inArray } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { games } from "../../db/schema.js";
import type { Club } from "../club.js";
import { serverStreak, solversBetween } from "../daily/results.js";
import { type GameRecord, loadGame, playerOn } from "../games/record.js";
import { MOVES_OF_REAL_GAME } from "../games/turns.js";
import { type Credit, creditsOf } from "../players/credits.js";
import { idsOf } from "../queries.js";
import type { Programme } from "../servers/programme.js";
import { longestStreaks } from "../streaks/streaks.js";
import { timeOn } from "../times/calendar.js";
import { type VoteWeek, votesBetween } from "../votes/programme.js";
import { type Drama, dramaOf } from "./drama.js";
import { biggestClimb, type Lead, mostWins, type Upset, upsetsIn } from "./feats.js";
import { gamesBetween, MAX_GAMES, type PastGame } from "./games.js";

/** What a week's recap tells. */
export interface Recap {
  /** The day on which the week began. */
  readonly monday: number;
  /** Whom it may name. A winner or a climber may be somebody else. */
  readonly credits: readonly Credit[];
  readonly winners: Lead | null;
  readonly climbers: Lead | null;
  readonly upset: Upset | null;
  readonly best: { readonly record: GameRecord; readonly drama: Drama } | null;
  /** How many people solved a daily puzzle, and the server's streak on Sunday. */
  readonly solvers: number;
  readonly serverStreak: number;
  readonly streaks: readonly { readonly playerId: string; readonly days: number }[];
  readonly votes: VoteWeek | null;
}

/** Leaves out the games that the recap's readers may not see. */
export type Sieve = (games: readonly PastGame[]) => Promise<readonly PastGame[]>;

/** More are considered than are shown, because some people may not be named. */
const CONSIDERED = { games: 100, upsets: 20, streaks: 20 };
const STREAKS = { shown: 3, leastDays: 3 };

/** Null if the week that began on the day `monday` has nothing worth telling. */
export async function recapOf(
  club: Club,
  { id: serverId, timeZone }: Programme,
  monday: number,
  sieve: Sieve = async (all) => all,
): Promise<Recap | null> {
  const { db } = club;
  const sunday = monday + 6;
  const [from, until] = [timeOn(timeZone, monday), timeOn(timeZone, sunday + 1)];
  const all = await gamesBetween(db, serverId, from, until);
  const told = await sieve(all.filter(({ isFair }) => isFair));
  // Nobody can be called the best from only some of the games, or from ratings that are about to change.
  const isWhole = all.length < MAX_GAMES;
  const isSettled = all.every(({ changes }) => changes.every(({ ranked }) => ranked !== null));
  const winners = isWhole ? mostWins(told) : null;
  const climbers = isWhole && isSettled ? biggestClimb(all, told) : null;
  const upsets = isSettled ? upsetsIn(told).slice(0, CONSIDERED.upsets) : [];
  const watchable = watchableAmong(told).slice(0, CONSIDERED.games);
  const solverIds = await solversBetween(db, serverId, monday, sunday);
  const votes = await votesBetween(db, serverId, from, until);
  const streaks = solverIds.length > 0 ? await longestStreaks(club, solverIds, CONSIDERED.streaks) : [];

  const ids = new Set([
    ...[winners, climbers].flatMap((lead) => lead?.ids ?? []),
    ...upsets.flatMap(({ winner, loser }) => [winner.playerId, loser.playerId]),
    ...watchable.flatMap(peopleIn),
    ...streaks.map(({ playerId }) => playerId),
  ]);
  const credits = ids.size > 0 ? await creditsOf(db, serverId, [...ids]) : [];
  const isNamed = (id: string): boolean => credits.some((credit) => credit.id === id);
  const news = {
    ...{ winners, climbers },
    upset: upsets.find(({ winner, loser }) => isNamed(winner.playerId) && isNamed(loser.playerId)) ?? null,
    // A game's review and its replay name both players, so both must allow it.
    best: await bestOf(
      db,
      watchable.filter((game) => peopleIn(game).every(isNamed)),
    ),
    solvers: solverIds.length,
    votes: votes && (votes.voters > 0 || votes.beaten.length > 0) ? votes : null,
  };
  if (!Object.values(news).some(Boolean)) return null;
  return {
    ...{ ...news, monday, credits },
    serverStreak: solverIds.length > 0 ? await serverStreak(db, serverId, sunday) : 0,
    streaks: streaks
      .filter(({ playerId, days }) => days >= STREAKS.leastDays && isNamed(playerId))
      .slice(0, STREAKS.shown),
  };
}

function peopleIn({ firstId, secondId }: PastGame): string[] {
  return [firstId, secondId].filter((id) => id !== null);
}

/** The games that were played to the end: those between people, and then people's wins over the computer. */
function watchableAmong(told: readonly PastGame[]): PastGame[] {
  const ended = told.filter(({ endReason }) => endReason === "board");
  const isWon = ({ outcome, ...seating }: PastGame): boolean =>
    outcome !== null && outcome !== "draw" && playerOn(seating, outcome) !== null;
  return [
    ...ended.filter(({ level }) => level === null),
    ...ended.filter((game) => game.level !== null && isWon(game)),
  ];
}

/** A game against the computer is chosen only if there is none between people. */
async function bestOf(db: Db, candidates: readonly PastGame[]): Promise<Recap["best"]> {
  if (candidates.length === 0) return null;
  const { id, level, rules, startPosition, moves } = games;
  const rows = await db
    .select({ id, level, rules, startPosition, moves })
    .from(games)
    .where(inArray(id, idsOf(candidates)))
    .orderBy(id);
  const [best] = rows
    .filter((row) => row.moves.length >= MOVES_OF_REAL_GAME)
    .map((row) => ({ id: row.id, isSolo: Number(row.level !== null), drama: dramaOf(row, row.moves) }))
    .sort((a, b) => a.isSolo - b.isSolo || b.drama.score - a.drama.score);
  const record = best && (await loadGame(db, best.id));
  return record ? { record, drama: best.drama } : null;
}
