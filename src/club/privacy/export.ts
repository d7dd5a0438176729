import { eq, getTableColumns, or } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import {
  bars,
  blocks,
  byes,
  challenges,
  entrants,
  games,
  messages,
  moderationLog,
  nicknames,
  notices,
  puzzleAttempts,
  ratingChanges,
  reviews,
  roleGrants,
  standings,
  threads,
  tournaments,
} from "../../db/schema.js";
import type { Position } from "../../kalah/board.js";
import { formatPosition } from "../../kalah/notation.js";
import type { Club } from "../club.js";
import { IS_LIVE_BOARD, isAnywhere, playedBy } from "../games/record.js";
import { liveFields } from "../messages/messages.js";
import { departuresOf } from "../players/departures.js";
import { loadPlayer } from "../players/players.js";
import { parseSubject, type SubjectKind } from "../subjects.js";

export const involves = (id: string): ReturnType<typeof or> =>
  or(eq(challenges.challengerId, id), eq(challenges.opponentId, id));

/** Everything stored about a person, as plain data. Times are milliseconds since 1970. */
export async function exportPerson(club: Club, id: string): Promise<object> {
  return club.db.transaction(
    async (tx) => {
      const deletions: object[] = [];
      for (const { id: anonymousId, ...link } of await departuresOf(tx, id))
        deletions.push({ anonymousId, ...link, records: await recordsOf(tx, anonymousId) });
      const header = { format: "kalah-personal-data", version: 1, exportedAt: club.now() };
      return { ...header, ...(await recordsOf(tx, id)), deletions };
    },
    { isolationLevel: "repeatable read", accessMode: "read only" },
  );
}

/** Stands for the id of an opponent who was found anywhere, whose account nobody may learn. */
const STRANGER = "stranger";

function inNotation(position: Position | null): { startPosition: string } | null {
  return position && { startPosition: formatPosition(position) };
}

async function gamesOf(tx: Db, id: string): Promise<object[]> {
  const { channelId } = messages;
  const { serverId, rules, startPosition, moves, firstId, secondId, level, clockMs } = games;
  const { incrementMs, stakes, tournamentId, startedAt, endedAt, endReason, endedBy, outcome } = games;
  const rows = await tx
    .select({
      ...{ id: games.id, serverId, channelId, firstId, secondId, level, rules, startPosition, moves },
      ...{ clockMs, incrementMs, stakes, tournamentId, startedAt, endedAt, endReason, endedBy, outcome },
      ...{ shared: games.shared, series: games.series, origins: games.origins },
      ...{ format: games.format, round: games.round, aided: games.aided },
      ...{ deal: games.deal, headStart: games.headStart },
    })
    .from(games)
    .innerJoin(messages, IS_LIVE_BOARD)
    .where(playedBy(id))
    .orderBy(startedAt);
  return rows.map(({ startPosition: position, origins, ...row }) => {
    const [own, opponentKey] =
      row.firstId === id ? (["first", "secondId"] as const) : (["second", "firstId"] as const);
    return {
      ...row,
      origin: origins?.[own] ?? null,
      ...inNotation(position),
      ...(isAnywhere(row) && { [opponentKey]: STRANGER }),
    };
  });
}

async function challengesOf(tx: Db, id: string): Promise<object[]> {
  const rows = await tx.select().from(challenges).where(involves(id));
  return rows.map((row) => {
    const { serverId, challengerId, opponentId, state, createdAt, seek, matchLength } = row;
    const { ownLocale, rating, anywhereRating } = row;
    const authors = challengerId === id && { ownLocale, rating, anywhereRating };
    const { rules, clockMs, incrementMs, rated, first, deal, headStart, startPosition } = row;
    const terms = {
      rules,
      deal,
      headStart,
      ...inNotation(startPosition),
      clockMs,
      incrementMs,
      rated,
      first,
    };
    return { serverId, challengerId, opponentId, state, createdAt, seek, matchLength, ...terms, ...authors };
  });
}

async function tournamentsOf(tx: Db, id: string): Promise<object> {
  const entries = await tx
    .select({ ...getTableColumns(entrants), name: tournaments.name, serverId: tournaments.serverId })
    .from(entrants)
    .innerJoin(tournaments, eq(tournaments.id, entrants.tournamentId))
    .where(eq(entrants.playerId, id))
    .orderBy(tournaments.createdAt);
  const organised = await tx
    .select({
      ...getTableColumns(tournaments),
      messageId: liveFields("tournament", tournaments.id).messageId,
    })
    .from(tournaments)
    .where(eq(tournaments.organiserId, id))
    .orderBy(tournaments.createdAt);
  return {
    tournaments: entries.map((entry) => ({ ...entry, withdrawn: entry.status === "withdrawn" })),
    organised: organised.map(({ startPosition, ...row }) => ({ ...row, ...inNotation(startPosition) })),
    byes: await tx.select().from(byes).where(eq(byes.playerId, id)),
  };
}

/** The private messages that are kept current for a person. Their tokens are credentials, and so are left out. */
async function boardsOf(tx: Db, viewerId: string): Promise<object[]> {
  const rows = await tx.select().from(messages).where(eq(messages.viewerId, viewerId));
  return rows.map(({ messageId: id, subject, tokenExpiresAt: liveUntil, ...row }) => {
    const { serverId, channelId, shardKey, options, version, dueAt } = row;
    const where = { id, subject, gameId: idIn(subject, "game"), viewerId, serverId, channelId, shardKey };
    return { ...where, ...options, version, liveUntil, dueAt };
  });
}

function idIn(subject: string, wanted: SubjectKind): string | null {
  const { kind, id } = parseSubject(subject);
  return kind === wanted ? id : null;
}

async function noticesOf(tx: Db, playerId: string): Promise<object[]> {
  const rows = await tx
    .select()
    .from(notices)
    .where(eq(notices.playerId, playerId))
    .orderBy(notices.queuedAt);
  return rows.map(({ subject, kind, occasion, queuedAt, dueAt, sentAt, direct }) => ({
    ...{ subject, tournamentId: idIn(subject, "tournament"), playerId, kind, occasion },
    ...{ queuedAt, sentAt, direct: direct === "next", retryAt: dueAt },
  }));
}

/** What is stored under one id. */
async function recordsOf(tx: Db, id: string): Promise<object> {
  const actions = await tx
    .select()
    .from(moderationLog)
    .where(or(eq(moderationLog.playerId, id), eq(moderationLog.moderatorId, id)));
  return {
    player: (await loadPlayer(tx, id)) ?? null,
    nicknames: await tx.select().from(nicknames).where(eq(nicknames.playerId, id)),
    blocks: (await tx.select().from(blocks).where(eq(blocks.playerId, id))).map((block) =>
      block.stranger ? { ...block, blockedId: STRANGER } : block,
    ),
    bars: await tx.select().from(bars).where(eq(bars.userId, id)),
    roles: await tx.select().from(roleGrants).where(eq(roleGrants.userId, id)).orderBy(roleGrants.serverId),
    standings: await tx.select().from(standings).where(eq(standings.playerId, id)),
    ratingChanges: await tx.select().from(ratingChanges).where(eq(ratingChanges.playerId, id)),
    games: await gamesOf(tx, id),
    reviews: await tx
      .select(getTableColumns(reviews))
      .from(reviews)
      .innerJoin(games, eq(games.id, reviews.gameId))
      .where(playedBy(id)),
    threads: await tx
      .select({ channelId: threads.id, gameId: threads.gameId })
      .from(threads)
      .innerJoin(games, eq(games.id, threads.gameId))
      .where(playedBy(id)),
    boards: await boardsOf(tx, id),
    notices: await noticesOf(tx, id),
    challenges: await challengesOf(tx, id),
    ...(await tournamentsOf(tx, id)),
    puzzles: await tx.select().from(puzzleAttempts).where(eq(puzzleAttempts.playerId, id)),
    // The moderator's id is left out, because it is somebody else's personal data.
    moderation: actions.map(({ serverId, action, detail, at, moderatorId }) => ({
      serverId,
      action,
      detail,
      at,
      byYou: moderatorId === id,
    })),
  };
}
