import { createHash } from "node:crypto";
import type { Db } from "../../db/database.js";
import type { FIRST_CHOICES } from "../../db/schema.js";
import { replay } from "../../kalah/game.js";
import type { Side } from "../../kalah/sides.js";
import { type Club, newId } from "../club.js";
import { touchLobbies } from "../lobby/touch.js";
import { type NewPost, REDRAW_GRACE } from "../posts.js";
import type { GameRow } from "./record.js";
import { type Terms, termsOf } from "./terms.js";
import { beginTurn } from "./turns.js";
import { insertGame } from "./writer.js";

export { FIRST_CHOICES } from "../../db/schema.js";
export type FirstChoice = (typeof FIRST_CHOICES)[number];

export type Seating = Pick<GameRow, "firstId" | "secondId">;
export type NewGame = NewPost &
  Terms &
  Seating &
  Pick<GameRow, "stakes"> &
  Partial<Pick<GameRow, "id" | "level" | "tournamentId" | "round" | "format" | "needsThread" | "redrawAt">> &
  Partial<Pick<GameRow, "shared" | "origins" | "series">>;

export function chooseSeating(club: Club, first: FirstChoice, me: string, opponent: string | null): Seating {
  const meFirst = first === "me" || (first === "random" && club.random() < 0.5);
  return meFirst ? { firstId: me, secondId: opponent } : { firstId: opponent, secondId: me };
}

export function sideIn({ firstId }: Seating, playerId: string): Side {
  return firstId === playerId ? "first" : "second";
}

/** The id of the game that follows another. It is always the same, so that no second one can be started. */
export function idAfter(gameId: string): string {
  return createHash("sha1").update(gameId).digest().toString("hex", 0, 6);
}

/** Returns the game's id. */
export async function startGame(tx: Db, game: NewGame, now: number): Promise<string> {
  const row = newGameRow(game, now);
  await insertGame(tx, row);
  if (row.shared) await touchLobbies(tx, row.serverId);
  return row.id;
}

/** The first turn's time runs from `turnAt`, if the board is posted when it is due. */
export function newGameRow(game: NewGame, now: number, turnAt: number = now): GameRow {
  const row = {
    ...{
      id: newId(),
      level: null,
      tournamentId: null,
      round: null,
      format: null,
      version: 0,
      startedAt: now,
    },
    ...{ messageId: null, token: null, tokenExpiresAt: null, needsThread: false },
    ...{ shared: true, origins: null, series: null },
    ...{ redrawAt: now + REDRAW_GRACE, redrawFailures: 0 },
    ...{ moves: "", step: 0, drawOfferBy: null, aided: false, firstMs: game.clockMs, secondMs: game.clockMs },
    ...{ canEdit: false, retireAt: null, notice: null, noticeAt: null },
    ...{ takebackBy: null, takebackStep: null, hint: null },
    ...{ endedAt: null, endReason: null, endedBy: null, outcome: null },
    ...game,
    ...termsOf(game),
  };
  const turn = beginTurn(row, replay(game), turnAt);
  return { ...row, ...turn, unshownSince: turn.deadline && (game.redrawAt ?? now) };
}
