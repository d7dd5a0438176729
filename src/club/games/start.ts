import { and, eq, gt, isNotNull, isNull, or, sql } from "drizzle-orm";
import { type Db, isAny, preparedOnce } from "../../db/database.js";
import { type FIRST_CHOICES, games } from "../../db/schema.js";
import { replay } from "../../kalah/game.js";
import { type Club, DAY, newId } from "../club.js";
import { type NewPost, REDRAW_GRACE } from "../posts.js";
import { barredAmong } from "../servers/servers.js";
import type { GameRow } from "./record.js";
import type { Terms } from "./terms.js";
import { beginTurn } from "./turns.js";
import { insertGame } from "./writer.js";

export { FIRST_CHOICES } from "../../db/schema.js";
export type FirstChoice = (typeof FIRST_CHOICES)[number];

/** Rated games that two people may start in 24 hours. */
export const PAIR_CAP = 5;

export type Seating = Pick<GameRow, "firstId" | "secondId">;
export type NewGame = NewPost &
  Terms &
  Seating &
  Pick<GameRow, "stakes"> &
  Partial<Pick<GameRow, "id" | "level" | "tournamentId" | "round" | "needsThread" | "redrawAt">>;

export function chooseSeating(club: Club, first: FirstChoice, me: string, opponent: string | null): Seating {
  const meFirst = first === "me" || (first === "random" && club.random() < 0.5);
  return meFirst ? { firstId: me, secondId: opponent } : { firstId: opponent, secondId: me };
}

const selectCounted = preparedOnce((db) => {
  const { firstId, secondId } = games;
  const counted = and(
    isAny(firstId, "ids"),
    isAny(secondId, "ids"),
    gt(games.startedAt, sql.placeholder("since")),
    or(eq(games.stakes, "rated"), eq(games.stakes, "voided")),
    or(isNull(games.endedAt), isNotNull(games.outcome)),
  );
  return db.select({ firstId, secondId }).from(games).where(counted).prepare("pair_games");
});

/** The stakes of each pair's game. The caller holds a lock that keeps them from starting another meanwhile. */
export async function stakesFor(
  tx: Db,
  { rated, serverId }: { rated: boolean; serverId: string | null },
  pairs: readonly (readonly [string, string])[],
  now: number,
): Promise<GameRow["stakes"][]> {
  if (!rated) return pairs.map(() => "casual");
  const ids = pairs.flat();
  const barred = await barredAmong(tx, serverId, ids);
  const counted = await selectCounted(tx).execute({ ids, since: new Date(now - DAY) });
  return pairs.map((pair) => {
    if (pair.some((id) => barred.includes(id))) return "barred";
    const played = counted.filter(({ firstId, secondId }) =>
      pair.every((id) => id === firstId || id === secondId),
    );
    return played.length < PAIR_CAP ? "rated" : "pair-cap";
  });
}

/** Returns the game's id. */
export async function startGame(tx: Db, game: NewGame, now: number): Promise<string> {
  const row = newGameRow(game, now);
  await insertGame(tx, row);
  return row.id;
}

/** The first turn's time runs from `turnAt`, if the board is posted when it is due. */
export function newGameRow(game: NewGame, now: number, turnAt: number = now): GameRow {
  const row = {
    ...{ id: newId(), level: null, tournamentId: null, round: null, version: 0, startedAt: now },
    ...{ messageId: null, token: null, tokenExpiresAt: null, needsThread: false },
    ...{ redrawAt: now + REDRAW_GRACE, redrawFailures: 0 },
    ...{ moves: "", step: 0, drawOfferBy: null, aided: false, firstMs: game.clockMs, secondMs: game.clockMs },
    ...{ canEdit: false, retireAt: null, notice: null, noticeAt: null },
    ...{ takebackBy: null, takebackStep: null, hint: null },
    ...{ endedAt: null, endReason: null, endedBy: null, outcome: null },
    ...game,
  };
  const turn = beginTurn(row, replay(game), turnAt);
  return { ...row, ...turn, unshownSince: turn.deadline && (game.redrawAt ?? now) };
}
