import { and, eq, gt, isNotNull, isNull, or } from "drizzle-orm";
import { type Db, placeholders, preparedOnce } from "../../db/database.js";
import { type FIRST_CHOICES, games } from "../../db/schema.js";
import { replay } from "../../kalah/game.js";
import { type Club, DAY, newId } from "../club.js";
import { type NewPost, REDRAW_GRACE } from "../posts.js";
import { anyBarred } from "../servers/servers.js";
import { between, type GameRow } from "./record.js";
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
  const { one, other, since } = placeholders("one", "other", "since");
  const counted = and(
    between(one, other),
    gt(games.startedAt, since),
    or(eq(games.stakes, "rated"), eq(games.stakes, "voided")),
    or(isNull(games.endedAt), isNotNull(games.outcome)),
  );
  return db.select({ id: games.id }).from(games).where(counted).prepare("pair_games");
});

/** The caller holds a lock that keeps the pair from starting another game meanwhile. */
export async function stakesFor(
  tx: Db,
  { rated, serverId }: { rated: boolean; serverId: string | null },
  [one, other]: [string, string],
  now: number,
): Promise<GameRow["stakes"]> {
  if (!rated) return "casual";
  if (await anyBarred(tx, serverId, [one, other])) return "barred";
  const counted = await selectCounted(tx).execute({ one, other, since: new Date(now - DAY) });
  return counted.length < PAIR_CAP ? "rated" : "pair-cap";
}

/** The first turn's time runs from `turnAt`, if the board is posted when it is due. Returns the game's id. */
export async function startGame(tx: Db, game: NewGame, now: number, turnAt: number = now): Promise<string> {
  const row = {
    ...{ id: newId(), level: null, tournamentId: null, round: null, version: 0, startedAt: now },
    ...{ messageId: null, token: null, tokenExpiresAt: null, needsThread: false },
    ...{ redrawAt: now + REDRAW_GRACE, redrawFailures: 0 },
    ...{ moves: "", step: 0, drawOfferBy: null, aided: false, firstMs: game.clockMs, secondMs: game.clockMs },
    ...{ endedAt: null, endReason: null, outcome: null },
    ...game,
  };
  const turn = beginTurn(row, replay(game), turnAt);
  await insertGame(tx, { ...row, ...turn, unshownSince: turn.deadline && (game.redrawAt ?? now) });
  return row.id;
}
