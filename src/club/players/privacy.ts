import { and, eq, inArray, not, or, sql } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { transact } from "../../db/database.js";
import {
  bars,
  blocks,
  boards,
  challenges,
  entrants,
  games,
  moderationLog,
  nicknames,
  players,
  puzzleAttempts,
  ratingChanges,
  servers,
  standings,
  tournaments,
} from "../../db/schema.js";
import { formatPosition } from "../../kalah/notation.js";
import { type Club, newId } from "../club.js";
import { resign } from "../games/play.js";
import { isAnywhere, playedBy, runningGames } from "../games/record.js";
import { cappedUntil } from "../games/stakes.js";
import { changeGames } from "../games/writer.js";
import { touchLobbiesOf } from "../lobby/touch.js";
import { lockRows } from "../locks.js";
import { markRedrawDue } from "../posts.js";
import { IN_FINISHED_SEASON } from "../ratings/ranking.js";
import { grantsOf, releaseRoles } from "../roles/grants.js";
import { unfinishedTournamentsOf, withdraw } from "../tournaments/entries.js";
import { departuresOf, noteDeparture } from "./departures.js";

const involves = (id: string): ReturnType<typeof or> =>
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

async function gamesOf(tx: Db, id: string): Promise<object[]> {
  const { serverId, channelId, rules, startPosition, moves, firstId, secondId, level, clockMs } = games;
  const { incrementMs, stakes, tournamentId, startedAt, endedAt, endReason, endedBy, outcome } = games;
  const rows = await tx
    .select({
      ...{ id: games.id, serverId, channelId, firstId, secondId, level, rules, startPosition, moves },
      ...{ clockMs, incrementMs, stakes, tournamentId, startedAt, endedAt, endReason, endedBy, outcome },
      ...{ shared: games.shared, series: games.series, origins: games.origins },
    })
    .from(games)
    .where(playedBy(id))
    .orderBy(startedAt);
  return rows.map(({ startPosition: position, origins, ...row }) => {
    const [own, opponentKey] =
      row.firstId === id ? (["first", "secondId"] as const) : (["second", "firstId"] as const);
    return {
      ...row,
      origin: origins?.[own] ?? null,
      ...(position && { startPosition: formatPosition(position) }),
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
    return { serverId, challengerId, opponentId, state, createdAt, seek, matchLength, ...authors };
  });
}

/** What is stored under one id. */
async function recordsOf(tx: Db, id: string): Promise<object> {
  const actions = await tx
    .select()
    .from(moderationLog)
    .where(or(eq(moderationLog.playerId, id), eq(moderationLog.moderatorId, id)));
  return {
    player: (await tx.select().from(players).where(eq(players.id, id)))[0] ?? null,
    nicknames: await tx.select().from(nicknames).where(eq(nicknames.playerId, id)),
    blocks: (await tx.select().from(blocks).where(eq(blocks.playerId, id))).map((block) =>
      block.stranger ? { ...block, blockedId: STRANGER } : block,
    ),
    bars: await tx.select().from(bars).where(eq(bars.userId, id)),
    roles: await grantsOf(tx, id),
    standings: await tx.select().from(standings).where(eq(standings.playerId, id)),
    ratingChanges: await tx.select().from(ratingChanges).where(eq(ratingChanges.playerId, id)),
    games: await gamesOf(tx, id),
    // A board's token is a credential, and so is left out.
    boards: (await tx.select().from(boards).where(eq(boards.viewerId, id))).map(
      ({ token: _token, ...board }) => board,
    ),
    challenges: await challengesOf(tx, id),
    tournaments: await tx.select().from(entrants).where(eq(entrants.playerId, id)),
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

/**
 * Resigns the person's games, removes what is theirs alone, and leaves the games under an anonymous id,
 * so that their opponents keep every result and every rating, and finished seasons their tables.
 */
export async function deletePerson(club: Club, id: string): Promise<void> {
  for (const tournamentId of await unfinishedTournamentsOf(club.db, id)) {
    await withdraw(club, tournamentId, id);
    await markRedrawDue(club, "tournament", tournamentId);
  }
  // Resigning a match's game starts the next, and the second pass aborts that.
  for (let pass = 0; pass < 2; pass++) {
    for (const { id: gameId } of await runningGames(club.db, id)) {
      await resign(club, { gameId, playerId: id });
      await markRedrawDue(club, "game", gameId);
    }
  }
  await transact(club.db, async (tx) => {
    await lockEverythingOf(tx, id);
    await touchLobbiesOf(tx, id);
    await tx
      .update(challenges)
      .set({ state: "cancelled", version: sql`${challenges.version} + 1`, redrawAt: club.now() })
      .where(and(involves(id), eq(challenges.state, "open")));
    for (const table of [nicknames, blocks, puzzleAttempts])
      await tx.delete(table).where(eq(table.playerId, id));
    await tx.delete(standings).where(and(eq(standings.playerId, id), not(IN_FINISHED_SEASON)));
    // Each is edited once more, so that none is left counting down, and its record then goes.
    await tx
      .update(boards)
      .set({ viewerId: null, preview: null, liveUntil: club.now(), dueAt: club.now() })
      .where(eq(boards.viewerId, id));
    const blank = {
      name: null,
      username: null,
      boardStyle: null,
      confirmMoves: false,
      gameNumbers: [],
      language: null,
      timeZone: null,
      remindedAt: null,
      remindingOf: null,
      textMode: false,
      listedGlobally: false,
      bestLevel: null,
      searchRepaidAt: null,
      dmChannelId: null,
      noShows: [],
    };
    const anonymousId = `deleted-${newId()}`;
    await tx
      .update(players)
      .set({ ...blank, alerts: "none", id: anonymousId })
      .where(eq(players.id, id));
    const times = { now: club.now(), cappedUntil: await cappedUntil(tx, anonymousId) };
    await noteDeparture(tx, { userId: id, anonymousId }, times);
    await releaseRoles(tx, id, club.now());
  });
}

/** Replacing a player's id writes every row that refers to it, so those are locked first, in the usual order. */
async function lockEverythingOf(tx: Db, id: string): Promise<void> {
  const entered = tx.select({ id: entrants.tournamentId }).from(entrants).where(eq(entrants.playerId, id));
  const rankedIn = tx.select({ id: standings.pool }).from(standings).where(eq(standings.playerId, id));
  await lockRows(tx, challenges, involves(id));
  // Increment the version, so that a game ending concurrently is read again and rated under the new id.
  // Where they asked for a game goes too, as a DM's id would tell who they were.
  const side = sql`case when ${games.firstId} = ${id} then 'first' else 'second' end`;
  await changeGames(tx, playedBy(id), {
    origins: sql`${games.origins} || jsonb_build_object(${side}, null)`,
  });
  await lockRows(tx, tournaments, or(eq(tournaments.organiserId, id), inArray(tournaments.id, entered)));
  await lockRows(tx, servers, inArray(servers.id, rankedIn), "key share");
  await lockRows(tx, players, eq(players.id, id), "update");
}
