import type { ClubEvent } from "../club.js";
import type { GameRecord, GameRow } from "./record.js";

export const gameStarted: ClubEvent<Pick<GameRow, "serverId" | "shared">> = { name: "gameStarted" };

export interface GameEnd {
  /** The game as it was just before it ended. */
  readonly running: GameRecord;
  readonly ended: GameRecord;
  readonly at: number;
}

export const gameEnded: ClubEvent<GameEnd> = { name: "gameEnded" };
