// The vote game as a part of a server's programme: its start, its return down the channel and its stop.

import { and, eq, inArray, isNull } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { voteGames } from "../../db/schema.js";
import { succeed } from "../../kalah/result.js";
import { type Club, HOUR, inTransaction, newId } from "../club.js";
import { publish } from "../events.js";
import { idsOf } from "../queries.js";
import { type ClubResult, refuse } from "../refusal.js";
import { tookPart } from "../servers/events.js";
import { loadProgramme, type Programme } from "../servers/programme.js";
import { forgetBoards, postBoard, recallBoard, touchBoards } from "./board.js";
import {
  gameOf,
  isWon,
  levelFrom,
  loadVoteGame,
  type VoteGame,
  type VoteRow,
  voteGamesOf,
} from "./record.js";
import { LATELY, turnoutIn, votersBetween } from "./results.js";
import { mayTakePart, tallyOf } from "./voting.js";

/** A board that Discord keeps waiting for longer stays where it is, so that its post cannot slip into the next day. */
const RETURN_WITHIN = 3 * HOUR;

/** Does nothing if a game is running already. */
async function startGame(club: Club, programme: Programme, latest: VoteRow | undefined): Promise<void> {
  const { id: serverId, shardKey } = programme;
  const [level, turnout] = [latest ? levelFrom(latest) : 1, await turnoutIn(club, serverId)];
  const soloTurns = latest?.soloTurns ?? 0;
  const [started] = await club.db
    .insert(voteGames)
    .values({ id: newId(), serverId, shardKey, level, turnout, soloTurns, startedAt: club.now() })
    .onConflictDoNothing()
    .returning({ id: voteGames.id });
  if (started) await postBoard(club, programme, started.id);
}

/**
 * Lets the vote game post one new message: a new game if none is running, or its board if that is buried, deleted or
 * in another channel. Call it in a transaction.
 */
export async function postVotes(club: Club, programme: Programme): Promise<void> {
  const { db, now } = club;
  const [latest, ...earlier] = await voteGamesOf(db, programme.id);
  await forgetGames(
    db,
    earlier.filter(({ endedAt }) => (endedAt ?? 0) < now() - LATELY),
  );
  if (latest?.endedAt !== null) return startGame(club, programme, latest);
  if (latest.stopped) await resume(club, latest);
  await recallBoard(club, programme, latest.id, now() + RETURN_WITHIN);
}

/** The game may have been stopped with votes cast, or with the computer to move. */
async function resume({ db, now }: Club, row: VoteRow): Promise<void> {
  const isHeldUp = gameOf(row).position.turn === "north" || (await tallyOf(db, row)).length > 0;
  await db
    .update(voteGames)
    .set({ stopped: false, dueAt: isHeldUp ? now() : null })
    .where(eq(voteGames.id, row.id));
}

/** Starts the next game at a request, and returns the programme that posts it. If one is running, it returns that game. */
export async function startNext(
  club: Club,
  after: VoteGame,
  playerId: string,
): Promise<ClubResult<Programme | VoteGame>> {
  const { db } = club;
  const { serverId } = after;
  const allowed = await mayTakePart(db, after, playerId);
  if (!allowed.ok) return allowed;
  const programme = await loadProgramme(db, serverId);
  if (!programme?.votes) return refuse("votes-off");
  const [latest] = await voteGamesOf(db, serverId);
  const running = latest?.endedAt === null && (await loadVoteGame(db, latest.id));
  if (running) return succeed(running);
  await inTransaction(club, (club) => startGame(club, programme, latest));
  await publish(club, db, tookPart, { serverId });
  return succeed(programme);
}

/** The vote game has been switched off, or the bot removed. Nothing of it stays due, and `postVotes` resumes it. */
export async function stopVotes({ db, now }: Club, serverId: string): Promise<void> {
  const stopped = await db
    .update(voteGames)
    .set({ stopped: true, openedAt: null, dueAt: null })
    .where(and(eq(voteGames.serverId, serverId), isNull(voteGames.endedAt)))
    .returning({ id: voteGames.id });
  await touchBoards(db, stopped, now());
}

async function forgetGames(db: Db, games: readonly VoteRow[]): Promise<void> {
  if (games.length === 0) return;
  await db.delete(voteGames).where(inArray(voteGames.id, idsOf(games)));
  await forgetBoards(db, games);
}

export async function forgetVotes({ db }: Club, { serverId }: { serverId: string }): Promise<void> {
  await forgetGames(db, await voteGamesOf(db, serverId));
}

export interface VoteWeek {
  /** The level of the computer that the server plays now, or next. */
  readonly level: number;
  /** How many people voted in that time. */
  readonly voters: number;
  /** The levels that the server beat in that time. */
  readonly beaten: readonly number[];
}

/** Null if the server has never had a vote game. */
export async function votesBetween(
  db: Db,
  serverId: string,
  from: number,
  until: number,
): Promise<VoteWeek | null> {
  const games = await voteGamesOf(db, serverId);
  if (!games[0]) return null;
  const won = games.filter(
    (row) => row.endedAt !== null && row.endedAt >= from && row.endedAt < until && isWon(row),
  );
  return {
    level: levelFrom(games[0]),
    voters: await votersBetween(db, serverId, from, until),
    beaten: [...new Set(won.map(({ level }) => level))].sort(),
  };
}
