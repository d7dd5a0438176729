import { and, desc, eq, getTableColumns, inArray, type SQL } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { byes, entrants, type Origin, tournaments } from "../../db/schema.js";
import { FORMATS } from "../../pairing/formats.js";
import { type Entry, idleIds, type Progress } from "../../pairing/progress.js";
import { type TableRow, tableOf } from "../../pairing/table.js";
import { busyAmong } from "../challenges/candidates.js";
import type { Place } from "../club.js";
import { asOrigin } from "../games/record.js";
import { lockRows } from "../locks.js";
import { type LiveFields, liveFields } from "../messages/messages.js";
import { nameIn, usernameOf } from "../players/players.js";
import type { BoardStyle } from "../players/styles.js";
import { serverLanguage, serverStyle } from "../servers/servers.js";
import { boardsOf, type GameWithBoard, isSlowToRead } from "./boards.js";

export type TournamentRow = typeof tournaments.$inferSelect;
export type TournamentChange = Partial<TournamentRow> & {
  /** When its messages are to be redrawn. If this is left out, a reply is expected to show the change. */
  readonly showAt?: number;
};

export interface Entrant extends Entry {
  readonly name: string | null;
  readonly username: string | null;
}

type StoredEntrant = typeof entrants.$inferSelect & Pick<Entrant, "name" | "username">;

export interface Tournament
  extends TournamentRow,
    LiveFields,
    Pick<Progress, "closed" | "noShowMs" | "byes"> {
  readonly language: string | null;
  /** The server's style, which `loadTournament` reads for the preview of a chosen position. */
  readonly boardStyle?: BoardStyle;
  /** In order of joining before the start, and of seeding after it. */
  readonly entrants: readonly Entrant[];
  /** Those who were removed before the start, and may not join again. */
  readonly excludedIds: readonly string[];
  /** Oldest first. */
  readonly games: readonly GameWithBoard[];
  /** The players of an arena who wait for a game there, but were in another when this was read. */
  readonly busyIds: readonly string[];
  readonly table: readonly (TableRow & Entrant)[];
}

type Parts = Pick<Tournament, "language" | "entrants" | "excludedIds" | "games" | "byes">;

export function tournamentOf(row: TournamentRow, parts: Parts): Tournament {
  const closed = row.state === "finished" || row.rollCallEndsAt !== null;
  const { language, entrants, excludedIds, games, byes } = parts;
  const noShowMs = FORMATS[row.format].noShowMs(row);
  const stored = { messageId: null, messageVersion: 0, ...row };
  const progress = { ...stored, language, entrants, excludedIds, games, byes, closed, noShowMs };
  const byId = new Map(parts.entrants.map((entrant) => [entrant.playerId, entrant]));
  const table = tableOf(FORMATS[row.format], progress).map((standing) => ({
    ...standing,
    ...(byId.get(standing.playerId) as Entrant),
  }));
  return { ...progress, busyIds: [], table };
}

/** The entrants of a server's tournaments, the excluded among them, in order of seed. */
export function entrantsOf(db: Db, serverId: string | null, ids: string[]): Promise<StoredEntrant[]> {
  const { playerId, tournamentId, seed } = entrants;
  const names = { name: nameIn(serverId, playerId), username: usernameOf(playerId) };
  return db
    .select({ ...getTableColumns(entrants), ...names })
    .from(entrants)
    .where(inArray(tournamentId, ids))
    .orderBy(seed);
}

export async function loadTournament(db: Db, id: string): Promise<Tournament | null> {
  const [row] = await db
    .select({
      ...getTableColumns(tournaments),
      ...liveFields("tournament", tournaments.id),
      language: serverLanguage(tournaments.serverId),
      boardStyle: serverStyle(tournaments.serverId),
    })
    .from(tournaments)
    .where(eq(tournaments.id, id));
  if (!row) return null;
  const entered = await entrantsOf(db, row.serverId, [id]);
  const tournament = tournamentOf(row, {
    language: row.language,
    entrants: entered.filter((entrant): entrant is StoredEntrant & Entrant => entrant.status !== "excluded"),
    excludedIds: entered.flatMap((entrant) => (entrant.status === "excluded" ? entrant.playerId : [])),
    games: await boardsOf(db, row, entered),
    byes: await db.select().from(byes).where(eq(byes.tournamentId, id)).orderBy(byes.round),
  });
  const idle = row.state === "running" && FORMATS[row.format].continuous ? idleIds(tournament) : [];
  if (idle.length === 0) return tournament;
  return { ...tournament, busyIds: await busyAmong(db, row, idle, row.startedAt ?? row.createdAt) };
}

export const UNFINISHED = inArray(tournaments.state, ["open", "running"]);

export function enteredBy(db: Db, playerId: string): SQL {
  const entries = db.select({ id: entrants.tournamentId }).from(entrants);
  return inArray(tournaments.id, entries.where(eq(entrants.playerId, playerId)));
}

/** The channel's five newest unfinished tournaments. */
export function unfinishedTournamentsIn(db: Db, { serverId, channelId }: Place): Promise<TournamentRow[]> {
  const here = and(
    eq(tournaments.serverId, serverId ?? ""),
    eq(tournaments.channelId, channelId),
    UNFINISHED,
  );
  return db.select().from(tournaments).where(here).orderBy(desc(tournaments.createdAt)).limit(5);
}

/** Reads a long tournament before its transaction, during which the embedded database would serve nobody else. */
export async function readAhead(db: Db, id: string): Promise<void> {
  if (await isSlowToRead(db, id)) await loadTournament(db, id);
}

/** Everything that changes a tournament takes this lock first. */
export async function lockTournament(tx: Db, id: string): Promise<Tournament | null> {
  await lockRows(tx, tournaments, eq(tournaments.id, id));
  return loadTournament(tx, id);
}

/** Where a tournament's messages and boards are posted. */
export function postOf(row: TournamentRow): Origin {
  return asOrigin({ ...row, canPost: true });
}
