import { and, desc, eq, getTableColumns, gt, isNull, ne, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { subquery } from "../../db/database.js";
import { challenges, entrants, games, messages, tournaments } from "../../db/schema.js";
import { FORMATS } from "../../pairing/formats.js";
import { isPlayable } from "../challenges/candidates.js";
import type { ChallengeRow } from "../challenges/record.js";
import type { Club } from "../club.js";
import type { Clock } from "../games/clock.js";
import { IS_LIVE_BOARD } from "../games/record.js";
import { seasonPeriodIn } from "../ladders.js";
import { liveFields } from "../messages/messages.js";
import { type ListedPlayer, nameIn, usernameOf } from "../players/players.js";
import { takesNewcomers } from "../tournaments/entries.js";
import { type Tournament, tournamentOf, UNFINISHED } from "../tournaments/record.js";

export interface Listed extends Clock {
  readonly id: string;
  readonly channelId: string;
}

/** A seek, or a challenge that is open to anybody. */
export interface Waiting extends ChallengeRow {
  readonly player: ListedPlayer;
  /** Whether the player has a rank in this server. */
  readonly established: boolean;
}

export interface UnderWay extends Listed {
  readonly first: ListedPlayer;
  readonly second: ListedPlayer;
}

export interface Coming extends Listed, Pick<Tournament, "serverId" | "messageId" | "name" | "startsAt"> {
  readonly running: boolean;
  readonly entrants: number;
}

/** What a lobby lists. It has nothing that a move changes, so that no move needs a redraw. */
export interface Listing {
  readonly waiting: readonly Waiting[];
  readonly games: readonly UnderWay[];
  readonly tournaments: readonly Coming[];
}

/** More rows are read than a lobby shows, since some may be in private channels. */
const CANDIDATES = 40;

function listedPlayer(serverId: string, playerId: SQLWrapper): SQL<ListedPlayer> {
  return subquery(sql`json_build_object('playerId', ${playerId},
    'name', ${nameIn(serverId, playerId)}, 'username', ${usernameOf(playerId)})`);
}

/** Whoever has waited longest comes first. */
function waitingIn({ db, now }: Club, serverId: string, viewerId: string | null): Promise<Waiting[]> {
  const player = listedPlayer(serverId, challenges.challengerId);
  const established = subquery<boolean>(sql`exists (select from standings s
    where s.player_id = ${challenges.challengerId} and s.pool = ${serverId} and s.established
      and s.period = ${seasonPeriodIn(sql`(select season from servers where id = ${serverId})`)})`);
  // This condition has no parameter in it, so that it matches the partial index `challenges_waiting`.
  const open = sql`${challenges.state} = 'open' and ${challenges.opponentId} is null`;
  return db
    .select({ ...getTableColumns(challenges), player, established })
    .from(challenges)
    .where(
      and(eq(challenges.serverId, serverId), open, gt(challenges.dueAt, now()), isPlayable(viewerId, now())),
    )
    .orderBy(challenges.createdAt, challenges.id)
    .limit(CANDIDATES);
}

/** Games between people come first, and the newest of those. */
function underWayIn({ db }: Club, serverId: string): Promise<UnderWay[]> {
  const [first, second] = [listedPlayer(serverId, games.firstId), listedPlayer(serverId, games.secondId)];
  const { id, clockMs, incrementMs } = games;
  return db
    .select({ id, channelId: messages.channelId, clockMs, incrementMs, first, second })
    .from(games)
    .innerJoin(messages, IS_LIVE_BOARD)
    .where(and(eq(games.serverId, serverId), isNull(games.endedAt), eq(games.shared, true)))
    .orderBy(sql`${games.level} is not null`, desc(games.startedAt), games.id)
    .limit(CANDIDATES);
}

/**
 * Every running arena, and each other tournament that takes newcomers. Those under way come first, then those with
 * the soonest start, and last those that are started by hand.
 */
export async function joinableIn({ db, now }: Club, serverId: string): Promise<Coming[]> {
  const entered = and(eq(entrants.tournamentId, tournaments.id), ne(entrants.status, "excluded"));
  const rows = await db
    .select({
      ...getTableColumns(tournaments),
      ...liveFields("tournament", tournaments.id),
      players: db.$count(entrants, entered),
    })
    .from(tournaments)
    .where(and(eq(tournaments.serverId, serverId), UNFINISHED))
    .orderBy(eq(tournaments.state, "open"), tournaments.startsAt, tournaments.createdAt, tournaments.id)
    .limit(CANDIDATES);
  // Entrants and games are not loaded, because they do not decide whether a tournament takes newcomers.
  const bare = { language: null, entrants: [], excludedIds: [], games: [], byes: [] };
  return rows
    .filter((row) => FORMATS[row.format].continuous || takesNewcomers(tournamentOf(row, bare), now()))
    .map(({ id, channelId, clockMs, incrementMs, messageId, name, startsAt, state, players }) => ({
      ...{ id, channelId, clockMs, incrementMs, serverId, messageId, name, startsAt },
      running: state === "running",
      entrants: players,
    }));
}

/** `viewerId` is null for a lobby that everybody reads. */
export async function listingOf(club: Club, serverId: string, viewerId: string | null): Promise<Listing> {
  return {
    waiting: await waitingIn(club, serverId, viewerId),
    games: await underWayIn(club, serverId),
    tournaments: await joinableIn(club, serverId),
  };
}
