// What a person's export has of each table. Every field is named here, so that a new column reaches nobody until
// somebody has checked that it tells nothing about another person. Above all, nothing may identify an opponent who
// was found anywhere, or their server.

import { eq, inArray, or, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import type { Db } from "../../db/database.js";
import {
  bars,
  blocks,
  byes,
  challenges,
  dailyAttempts,
  dailySolvers,
  entrants,
  games,
  messages,
  milestones,
  moderationLog,
  nicknames,
  notices,
  players,
  puzzleAttempts,
  ratingChanges,
  reviews,
  roleGrants,
  standings,
  streaks,
  threads,
  tournaments,
  votes,
} from "../../db/schema.js";
import type { Position } from "../../kalah/board.js";
import { formatPosition } from "../../kalah/notation.js";
import { shardKeyOf } from "../club.js";
import type { OwnBoardOptions } from "../games/own-boards.js";
import { IS_LIVE_BOARD, isAnywhere } from "../games/record.js";
import { liveFields } from "../messages/messages.js";
import { parseSubject, type SubjectKind } from "../subjects.js";
import { idsInSteps, mapSteps, ROWS_A_STEP, rowsInSteps, type Steps } from "./steps.js";

export const involves = (id: string): ReturnType<typeof or> =>
  or(eq(challenges.challengerId, id), eq(challenges.opponentId, id));

/** Stands for the id of an opponent who was found anywhere, whose account nobody may learn. */
const STRANGER = "stranger";
/** A review is as large as thirty games. */
const REVIEWS_A_STEP = 10;

const TERMS = ["rules", "startPosition", "deal", "headStart", "clockMs", "incrementMs"] as const;
const FORM = [
  "deviation",
  "volatility",
  "won",
  "drawn",
  "lost",
  "streak",
  "bestStreak",
  "shortGames",
] as const;

function pick<Table, Key extends keyof Table>(table: Table, ...keys: Key[]): Pick<Table, Key> {
  return Object.fromEntries(keys.map((key) => [key, table[key]])) as Pick<Table, Key>;
}

function inNotation({ startPosition, ...row }: { startPosition: Position | null }): object {
  return startPosition ? { ...row, startPosition: formatPosition(startPosition) } : row;
}

function idIn(subject: string, wanted: SubjectKind): string | null {
  const { kind, id } = parseSubject(subject);
  return kind === wanted ? id : null;
}

async function playerOf(db: Db, id: string): Promise<object | null> {
  const [player] = await db
    .select({
      ...pick(players, "id", "name", "username", "language", "timeZone", "boardStyle", "confirmMoves"),
      ...pick(players, "gameNumbers", "textMode", "alerts", "listedGlobally", "bestLevel"),
      ...pick(players, "searchRepaidAt", "noShows", "dmChannelId", "pagesSolved", "unnamed"),
    })
    .from(players)
    .where(eq(players.id, id));
  return player ?? null;
}

/** Oldest first. Each side is read by itself, because each has its own index. */
async function gameIdsOf(db: Db, id: string): Promise<string[]> {
  const found: { id: string; startedAt: number }[] = [];
  for (const side of [games.firstId, games.secondId]) {
    const query = { from: games, fields: pick(games, "id", "startedAt"), where: eq(side, id) };
    for await (const rows of rowsInSteps(db, { ...query, order: [games.startedAt, games.id] }))
      found.push(...rows);
  }
  return found.sort((a, b) => a.startedAt - b.startedAt).map((game) => game.id);
}

function gamesOf(db: Db, id: string, gameIds: readonly string[]): Steps {
  const rows = idsInSteps(gameIds, ROWS_A_STEP, (ids) =>
    db
      .select({
        ...pick(games, "id", "serverId", "firstId", "secondId", "level", ...TERMS, "moves", "stakes"),
        ...pick(games, "tournamentId", "format", "round", "startedAt", "endedAt", "endReason", "endedBy"),
        ...pick(games, "outcome", "shared", "series", "aided", "hinted", "movedAtRandom", "afterLoss"),
        ...pick(games, "origins", "pictures", "firstClickedAt", "secondClickedAt"),
        channelId: messages.channelId,
      })
      .from(games)
      .innerJoin(messages, IS_LIVE_BOARD)
      .where(inArray(games.id, ids))
      .orderBy(games.startedAt),
  );
  return mapSteps(rows, ({ origins, pictures, firstClickedAt, secondClickedAt, ...row }) => {
    const isFirst = row.firstId === id;
    const side = isFirst ? "first" : "second";
    return {
      ...inNotation(row),
      origin: origins?.[side] ?? null,
      picture: pictures?.[side] ?? null,
      clickedAt: side === "first" ? firstClickedAt : secondClickedAt,
      ...(isAnywhere(row) && { [isFirst ? "secondId" : "firstId"]: STRANGER, channelId: row.id }),
    };
  });
}

/** A stored shard key can be that of a stranger's server, so it is worked out from the server that is shown. */
function reviewsOf(db: Db, gameIds: readonly string[]): Steps {
  const rows = idsInSteps(gameIds, REVIEWS_A_STEP, (ids) =>
    db
      .select({
        ...pick(reviews, "gameId", "moves", "findings", "searchedMs", "deepenAt"),
        serverId: games.serverId,
      })
      .from(reviews)
      .innerJoin(games, eq(games.id, reviews.gameId))
      .where(inArray(reviews.gameId, ids)),
  );
  return mapSteps(rows, ({ serverId, ...review }) => ({ ...review, shardKey: shardKeyOf(serverId) }));
}

function blocksOf(db: Db, id: string): Steps {
  const rows = rowsInSteps(db, {
    from: blocks,
    fields: pick(blocks, "playerId", "blockedId", "stranger"),
    where: eq(blocks.playerId, id),
    // Strangers come last, because a place among known ids would narrow theirs down.
    order: [blocks.stranger, blocks.blockedId],
  });
  return mapSteps(rows, (block) => (block.stranger ? { ...block, blockedId: STRANGER } : block));
}

/** The private messages that are kept current for a person. Their tokens are credentials, and so are left out. */
function boardsOf(db: Db, id: string): Steps {
  const rows = rowsInSteps(db, {
    from: messages,
    fields: {
      ...{ id: messages.messageId, liveUntil: messages.tokenExpiresAt },
      ...pick(messages, "subject", "viewerId", "serverId", "channelId", "options", "version", "dueAt"),
    },
    where: eq(messages.viewerId, id),
    order: [messages.id],
  });
  return mapSteps(rows, ({ options, ...row }) => ({
    ...row,
    ...{ gameId: idIn(row.subject, "game"), shardKey: shardKeyOf(row.serverId) },
    ...pick(options as Partial<OwnBoardOptions>, "style", "language", "textMode", "preview"),
  }));
}

function noticesOf(db: Db, id: string): Steps {
  const rows = rowsInSteps(db, {
    from: notices,
    fields: {
      ...pick(notices, "subject", "playerId", "kind", "occasion", "queuedAt", "sentAt"),
      direct: sql<boolean>`(select p.alerts = 'dm' from players p where p.id = ${id})`,
      retryAt: notices.dueAt,
    },
    where: eq(notices.playerId, id),
    order: [notices.queuedAt, notices.id],
  });
  return mapSteps(rows, (row) => ({
    ...row,
    tournamentId: idIn(row.subject, "tournament"),
  }));
}

function challengesOf(db: Db, id: string): Steps {
  const rows = rowsInSteps(db, {
    from: challenges,
    fields: {
      ...pick(challenges, "serverId", "challengerId", "opponentId", "state", "createdAt", "seek"),
      ...pick(challenges, "matchLength", ...TERMS, "rated", "first", "ownLocale", "rating", "anywhereRating"),
    },
    where: involves(id),
    order: [challenges.createdAt, challenges.id],
  });
  return mapSteps(rows, ({ ownLocale, rating, anywhereRating, ...row }) => ({
    ...inNotation(row),
    ...(row.challengerId === id && { ownLocale, rating, anywhereRating }),
  }));
}

function entriesOf(db: Db, id: string): Steps {
  const rows = rowsInSteps(db, {
    from: entrants,
    join: [tournaments, eq(tournaments.id, entrants.tournamentId)],
    fields: {
      ...pick(entrants, "tournamentId", "playerId", "seed", "status", "statusAt", "late", "answeredAt"),
      ...pick(entrants, "place"),
      ...pick(tournaments, "name", "serverId"),
    },
    where: eq(entrants.playerId, id),
    order: [tournaments.createdAt, tournaments.id],
  });
  return mapSteps(rows, (entry) => ({ ...entry, withdrawn: entry.status === "withdrawn" }));
}

function organisedBy(db: Db, id: string): Steps {
  const rows = rowsInSteps(db, {
    from: tournaments,
    fields: {
      ...pick(tournaments, "id", "serverId", "shardKey", "locale", "channelId", "homeChannelId", ...TERMS),
      ...pick(tournaments, "organiserId", "name", "description", "format", "twice", "rated", "threaded"),
      ...pick(tournaments, "askedRounds", "rounds", "round", "state", "holdReason", "cancelReason"),
      ...pick(tournaments, "createdAt", "startsAt", "timeZone", "remindAt", "expiresAt", "lengthMs"),
      ...pick(tournaments, "startedAt", "endsAt", "nextRoundAt", "rollCallEndsAt", "endedAt", "dueAt"),
      ...pick(tournaments, "weekly", "weeklyFrom", "idleWeeks", "nextId", "seriesEnd"),
      messageId: liveFields("tournament", tournaments.id).messageId,
    },
    where: eq(tournaments.organiserId, id),
    order: [tournaments.createdAt, tournaments.id],
  });
  return mapSteps(rows, inNotation);
}

/** The moderator's id is left out, because it is somebody else's personal data. */
function moderationOf(db: Db, id: string): Steps {
  const rows = rowsInSteps(db, {
    from: moderationLog,
    fields: pick(moderationLog, "serverId", "action", "detail", "at", "moderatorId"),
    where: or(eq(moderationLog.playerId, id), eq(moderationLog.moderatorId, id)),
    order: [moderationLog.id],
  });
  return mapSteps(rows, ({ moderatorId, ...action }) => ({ ...action, byYou: moderatorId === id }));
}

/** What is stored under one id. Each list is read only as it is iterated. */
export async function recordsOf(db: Db, id: string): Promise<Record<string, Steps | object | null>> {
  const rowsOf = (owner: PgColumn, order: PgColumn[], fields: Record<string, PgColumn>): Steps =>
    rowsInSteps(db, { from: owner.table, fields, where: eq(owner, id), order });
  const gameIds = await gameIdsOf(db, id);
  return {
    player: await playerOf(db, id),
    nicknames: rowsOf(
      nicknames.playerId,
      [nicknames.serverId],
      pick(nicknames, "playerId", "serverId", "name"),
    ),
    blocks: blocksOf(db, id),
    bars: rowsOf(bars.userId, [bars.serverId], pick(bars, "serverId", "userId", "since")),
    roles: rowsOf(
      roleGrants.userId,
      [roleGrants.serverId, roleGrants.roleId],
      pick(roleGrants, "serverId", "roleId", "userId", "state", "at"),
    ),
    standings: rowsOf(standings.playerId, [standings.pool, standings.period], {
      ...pick(standings, "pool", "period", "playerId", "score", ...FORM, "listed", "playedAt"),
      ...pick(standings, "established", "idle", "barred", "ageAt"),
    }),
    ratingChanges: rowsOf(
      ratingChanges.playerId,
      [ratingChanges.pool, ratingChanges.period, ratingChanges.id],
      {
        ...pick(ratingChanges, "id", "pool", "period", "gameId", "playerId", "result", "edge", "short"),
        ...pick(ratingChanges, "before", "after", "at", ...FORM),
      },
    ),
    games: gamesOf(db, id, gameIds),
    reviews: reviewsOf(db, gameIds),
    threads: idsInSteps(gameIds, ROWS_A_STEP, (ids) =>
      db
        .select({ channelId: threads.id, gameId: threads.gameId })
        .from(threads)
        .where(inArray(threads.gameId, ids)),
    ),
    boards: boardsOf(db, id),
    notices: noticesOf(db, id),
    challenges: challengesOf(db, id),
    tournaments: entriesOf(db, id),
    organised: organisedBy(db, id),
    byes: rowsOf(
      byes.playerId,
      [byes.tournamentId, byes.round],
      pick(byes, "tournamentId", "round", "playerId", "points"),
    ),
    puzzles: rowsOf(
      puzzleAttempts.playerId,
      [puzzleAttempts.puzzleId],
      pick(puzzleAttempts, "playerId", "puzzleId", "state", "step", "ratingChange", "themed", "startedAt"),
    ),
    dailyPuzzles: rowsOf(
      dailyAttempts.playerId,
      [dailyAttempts.day],
      pick(dailyAttempts, "playerId", "day", "state", "step", "misses", "ratingChange", "sharedIn"),
    ),
    dailySolves: rowsOf(
      dailySolvers.playerId,
      [dailySolvers.day, dailySolvers.serverId],
      pick(dailySolvers, "playerId", "day", "serverId", "tries", "at"),
    ),
    streaks: rowsOf(streaks.playerId, [streaks.playerId], {
      ...pick(streaks, "playerId", "days", "bestBefore", "beganAt", "solvedAt", "dueDay", "timeZone"),
      ...pick(streaks, "shardKey", "reminder", "locale"),
    }),
    milestones: rowsOf(
      milestones.playerId,
      [milestones.kind],
      pick(milestones, "playerId", "kind", "gameId"),
    ),
    votes: rowsOf(
      votes.playerId,
      [votes.gameId, votes.step],
      pick(votes, "gameId", "step", "playerId", "moves", "at"),
    ),
    moderation: moderationOf(db, id),
  };
}
