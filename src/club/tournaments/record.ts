import { and, desc, eq, getTableColumns, inArray } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { byes, entrants, games, tournaments } from "../../db/schema.js";
import type { TableRow } from "../../pairing/format.js";
import { FORMATS } from "../../pairing/formats.js";
import { type TournamentGame, tableOf } from "../../pairing/table.js";
import type { Club, Place } from "../club.js";
import type { GameRow } from "../games/record.js";
import { lockRows } from "../locks.js";
import { nameIn, usernameOf } from "../players/players.js";
import { languageOf } from "../servers/servers.js";

export type TournamentRow = typeof tournaments.$inferSelect;

export interface Entrant {
  readonly playerId: string;
  readonly name: string | null;
  readonly username: string | null;
  readonly withdrawn: boolean;
}

export interface Tournament extends TournamentRow {
  readonly language: string | null;
  /** In seeding order. */
  readonly entrants: readonly Entrant[];
  readonly games: readonly (TournamentGame & Pick<GameRow, "endReason" | "stakes">)[];
  readonly byes: readonly (typeof byes.$inferSelect)[];
  readonly table: readonly (TableRow & Entrant)[];
}

export async function loadTournament(db: Db, id: string): Promise<Tournament | null> {
  const [row] = await db
    .select({ ...getTableColumns(tournaments), language: languageOf(tournaments.serverId) })
    .from(tournaments)
    .where(eq(tournaments.id, id));
  if (!row) return null;
  const { playerId, withdrawn } = entrants;
  const entrantRows = await db
    .select({ playerId, withdrawn, name: nameIn(row.serverId, playerId), username: usernameOf(playerId) })
    .from(entrants)
    .where(eq(entrants.tournamentId, id))
    .orderBy(entrants.seed);
  const { round, firstId, secondId, outcome, endReason, stakes } = games;
  const played = (await db
    .select({ round, firstId, secondId, outcome, endReason, stakes })
    .from(games)
    .where(eq(games.tournamentId, id))) as Tournament["games"];
  const byeRows = await db.select().from(byes).where(eq(byes.tournamentId, id));
  const byId = new Map(entrantRows.map((entrant) => [entrant.playerId, entrant]));
  const counted = played.map((game) => (game.stakes === "voided" ? { ...game, outcome: null } : game));
  const table = tableOf(FORMATS[row.format], [...byId.keys()], counted, byeRows).map((standing) => ({
    ...standing,
    ...(byId.get(standing.playerId) as Entrant),
  }));
  return { ...row, entrants: entrantRows, games: played, byes: byeRows, table };
}

export const UNFINISHED = inArray(tournaments.state, ["open", "running"]);

/** The channel's five newest. */
export function unfinishedTournamentsIn(db: Db, { serverId, channelId }: Place): Promise<TournamentRow[]> {
  const here = and(
    eq(tournaments.serverId, serverId ?? ""),
    eq(tournaments.channelId, channelId),
    UNFINISHED,
  );
  return db.select().from(tournaments).where(here).orderBy(desc(tournaments.createdAt)).limit(5);
}

/** Everything that changes a tournament takes this lock first. */
export async function lockTournament(tx: Db, id: string): Promise<Tournament | null> {
  await lockRows(tx, tournaments, eq(tournaments.id, id));
  return loadTournament(tx, id);
}

export async function markAnnounced({ db }: Club, id: string): Promise<void> {
  await db.update(tournaments).set({ announced: true }).where(eq(tournaments.id, id));
}
