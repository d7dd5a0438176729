import type { SQL } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import type { ClubEvent } from "../club.js";
import type { GameRecord, GameRow } from "./record.js";

export const gameStarted: ClubEvent<Pick<GameRow, "serverId" | "shared">> = { name: "gameStarted" };

export interface GameEnd {
  /** The game as it was just before it ended. */
  readonly running: GameRecord;
  readonly ended: GameRecord;
  readonly at: number;
  /** A listener calls this if it has stored something that the board is to show. */
  readAgain(): void;
}

export const gameEnded: ClubEvent<GameEnd> = { name: "gameEnded" };

/** A time in which nobody could play in some servers. It is published before any job runs for them again. */
export interface Outage {
  /** Picks the rows of a table that were affected. */
  affects(table: { readonly shardKey: PgColumn }): SQL;
  readonly since: number;
  readonly until: number;
}

export const outageEnded: ClubEvent<Outage> = { name: "outageEnded" };
