import { and, asc, eq, getTableColumns, isNull, or, type SQL, sql } from "drizzle-orm";
import { batchedById } from "../../db/batch.js";
import { type Db, isAny, subquery } from "../../db/database.js";
import { jsonOf } from "../../db/recordset.js";
import { epochMs } from "../../db/schema/columns.js";
import { type GameMilestone, games, messages, type Origin, ratingChanges, servers } from "../../db/schema.js";
import type { Game } from "../../kalah/game.js";
import { replay } from "../../kalah/game.js";
import { lastMoveBy, otherSide, SIDES, type Side, sideToMove } from "../../kalah/sides.js";
import type { Place } from "../club.js";
import { type BoardStyle, DEFAULT_STYLE } from "../players/styles.js";
import { subjectIn } from "../subjects.js";
import { detailsOf, type PlayerDetails } from "./player-details.js";

export type GameRow = typeof games.$inferSelect;
export type RatingChange = typeof ratingChanges.$inferSelect;

/** A stored game with everything that its board shows. */
export interface GameRecord extends GameRow {
  readonly game: Game;
  readonly firstDetails: PlayerDetails | null;
  readonly secondDetails: PlayerDetails | null;
  /** How the shared board is drawn: as the server chose, or against the computer as its one player did. */
  readonly language: string | null;
  readonly boardStyle: BoardStyle;
  readonly textMode: boolean;
  /** These four are of the game's live message. A game without a shared board has one that is never posted. */
  readonly channelId: string;
  readonly messageId: string | null;
  readonly canPost: boolean;
  readonly needsThread: boolean;
  /** When its league or arena ends. Null if that was called off, as its games then run on. */
  readonly eventEndsAt?: number | null;
  /** When its tournament goes on, or last went on, after an outage. No turn is timed from before then. */
  readonly eventResumesAt?: number | null;
  /** How many rounds its running tournament has, and whether this is the first of its players' two games in a round. */
  readonly eventRounds?: { readonly total: number; readonly returnDue: boolean } | null;
  readonly ratingChanges: readonly RatingChange[];
  /** The milestones that it earned, and whether it has yet to be checked for a comeback. */
  readonly earned?: readonly { readonly playerId: string; readonly kind: GameMilestone }[] | null;
  readonly proving?: boolean;
}

/** Joins a game to its live message. */
export const IS_LIVE_BOARD: SQL = eq(messages.id, subjectIn("game", games.id));

/**
 * A game and what its board needs from other tables, as one JSON value. It is read for every move, and the driver and
 * Drizzle take several times as long over fifty separate columns.
 */
const GAME_AS_JSON = jsonOf({
  ...getTableColumns(games),
  firstDetails: detailsOf(games.firstId),
  secondDetails: detailsOf(games.secondId),
  language: servers.language,
  boardStyle: servers.boardStyle,
  channelId: messages.channelId,
  messageId: messages.messageId,
  canPost: messages.canPost,
  needsThread: sql`${messages.options} ? 'needsThread'`,
  eventEndsAt: sql`(select ${epochMs(sql`t.ends_at`)} from tournaments t where t.id = ${games.tournamentId} and t.state <> 'cancelled')`,
  eventResumesAt: sql`(select t.outages -> -1 -> 'resumesAt' from tournaments t where t.id = ${games.tournamentId})`,
  eventRounds: sql`case when ${games.tournamentId} is not null then (
      select json_build_object('total', t.rounds, 'returnDue', t.twice and not exists (
        select from games g where g.tournament_id = t.id and g.round = ${games.round}
          and g.first_id = ${games.secondId} and g.ended_at <= ${games.startedAt}))
      from tournaments t where t.id = ${games.tournamentId} and t.state = 'running' and t.rounds is not null) end`,
  ratingChanges: sql`case when ${games.endedAt} is null or ${games.stakes} <> 'rated' then '{}' else array(
      select ${jsonOf(getTableColumns(ratingChanges))} from ${ratingChanges} where ${ratingChanges.gameId} = ${games.id}) end`,
  earned: sql`case when ${games.outcome} is not null and ${games.stakes} <> 'voided' then (
      select json_agg(json_build_object('playerId', m.player_id, 'kind', m.kind) order by m.kind) from milestones m
      where m.player_id in (${games.firstId}, ${games.secondId}) and m.game_id = ${games.id}) end`,
  proving: sql`case when ${games.outcome} is null then false else (
      select count(*) > 0 from comeback_checks c where c.id = ${games.id}) end`,
});

export function selectGames(db: Db) {
  return db
    .select({ id: games.id, json: subquery<string>(sql`${GAME_AS_JSON}::text`) })
    .from(games)
    .innerJoin(messages, IS_LIVE_BOARD)
    .leftJoin(servers, eq(servers.id, games.serverId));
}

const loadRow = batchedById("games", (db) => selectGames(db).where(isAny(games.id, "ids")));

export function toGameRecord({ json }: { json: string }): GameRecord {
  // The parsed object is filled in, since copying one of this size is slow.
  const row = JSON.parse(json);
  const alone: PlayerDetails | null = row.level === null ? null : (row.firstDetails ?? row.secondDetails);
  row.startPosition &&= games.startPosition.mapFromDriverValue(row.startPosition);
  return Object.assign(row, {
    game: replay(row, row.moves),
    textMode: alone?.textMode ?? false,
    language: alone ? alone.language : row.language,
    boardStyle: alone?.boardStyle ?? row.boardStyle ?? DEFAULT_STYLE,
  });
}

export async function loadGame(db: Db, id: string): Promise<GameRecord | null> {
  const row = await loadRow(db, id);
  return row && toGameRecord(row);
}

export function playedBy(playerId: string): SQL | undefined {
  return or(eq(games.firstId, playerId), eq(games.secondId, playerId));
}

export function between(one: string, other: string): SQL | undefined {
  const seated = (first: string, second: string) => and(eq(games.firstId, first), eq(games.secondId, second));
  return or(seated(one, other), seated(other, one));
}

/** Games in which it is the player's turn come first, nearest deadline first. */
export async function runningGames(db: Db, playerId: string): Promise<GameRecord[]> {
  const rows = await selectGames(db)
    .where(and(playedBy(playerId), isNull(games.endedAt)))
    .orderBy(asc(games.deadline), games.id);
  return rows.map(toGameRecord).sort((a, b) => Number(waitsFor(b, playerId)) - Number(waitsFor(a, playerId)));
}

/** Null for the computer. */
export function playerOn(row: Pick<GameRow, "firstId" | "secondId">, side: Side): string | null {
  return side === "first" ? row.firstId : row.secondId;
}

/** Null for the computer. */
export function detailsOn(record: GameRecord, side: Side): PlayerDetails | null {
  return side === "first" ? record.firstDetails : record.secondDetails;
}

/** Null for the computer and for a deleted player. */
export function nameOn(record: GameRecord, side: Side): string | null {
  return detailsOn(record, side)?.name ?? null;
}

export function sideOf(row: GameRow, playerId: string | null): Side | undefined {
  return SIDES.find((side) => playerOn(row, side) === playerId);
}

/** Null once the game is over, even if it ended with moves left, as by resignation. */
export function sideOnTurn(record: GameRecord): Side | null {
  return record.endedAt === null ? sideToMove(record.game) : null;
}

export function waitsFor(record: GameRecord, playerId: string | null): boolean {
  const side = sideOnTurn(record);
  return side !== null && playerOn(record, side) === playerId;
}

/** Whether the player has yet to move in this game. */
export function isNewTo(record: GameRecord, playerId: string): boolean {
  return lastMoveBy(record.game, sideOf(record, playerId) ?? "first") === null;
}

/** Whether `place` is in a game's or a challenge's own server, or outside any server, in its own chat. */
export function isAtHome(
  { serverId, channelId }: Pick<Origin, "serverId" | "channelId">,
  place: Place,
): boolean {
  return serverId === place.serverId && (serverId !== null || channelId === place.channelId);
}

/** Whether two strangers were paired across servers. Each may learn only the other's name and rating. */
export function isAnywhere({ shared, level }: Pick<GameRow, "shared" | "level">): boolean {
  return !shared && level === null;
}

/** Only the place of a click, a challenge or a game, for copying it to another. */
export function asOrigin({ serverId, shardKey, channelId, locale, canPost }: Origin): Origin {
  return { serverId, shardKey, channelId, locale, canPost };
}

/** Where a player asked for the game, if its shared board is not there. */
export function originOf(row: GameRow, playerId: string): Origin | null {
  const side = sideOf(row, playerId);
  return (side && row.origins?.[side]) ?? null;
}

/** Where a player is to be found, if they and their opponent asked in different places and it is not `channelId`. */
export function placeApart(row: GameRecord, playerId: string, channelId: string): Origin | null {
  if (!row.origins?.first && !row.origins?.second) return null;
  const theirs = originOf(row, playerId) ?? row;
  return theirs.channelId === channelId ? null : asOrigin(theirs);
}

export function opponentSide(record: GameRecord, playerId: string): Side {
  return otherSide(sideOf(record, playerId) ?? "first");
}

export function resultFor(outcome: Side | "draw" | null, side: Side): 0 | 0.5 | 1 {
  return outcome === "draw" ? 0.5 : outcome === side ? 1 : 0;
}

/** The game after its first `made` moves. */
export function gameAt(record: GameRecord, made: number): Game {
  return replay(record, record.moves.slice(0, made));
}
