// The milestones that games earn. They are judged when a game ends, so that a move costs nothing more.

import { and, eq, ne, or, type SQL, sql } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { type GameMilestone, games, milestones } from "../../db/schema.js";
import type { Game } from "../../kalah/game.js";
import { SIDES, type Side, sideAt } from "../../kalah/sides.js";
import { turnsOf } from "../../kalah/turns.js";
import type { Club } from "../club.js";
import { isLevelUnbeaten, whyNoLevel, winnerAgainstComputer } from "../computer/computer.js";
import type { GameEnd } from "../games/events.js";
import { type GameRecord, playerOn } from "../games/record.js";

export type { GameMilestone };

const CHAIN_MOVES = 5;
/** A chain in either side's first two turns can be learnt by heart. */
const OPENING_TURNS = 4;

/** The person on this side, if the game was a fair test of them. A server that plays together is no person. */
export function earnerOn(record: GameRecord, side: Side): string | null {
  const { outcome, stakes, takebackStep } = record;
  const isFair = !whyNoLevel(record) && takebackStep === null && stakes !== "voided" && stakes !== "barred";
  const playerId = playerOn(record, side);
  return outcome !== null && isFair && /^\d+$/.test(playerId ?? "") ? playerId : null;
}

function hasChain(game: Game, side: Side): boolean {
  // Any swap is over by then, so the seats are those of the end.
  return turnsOf(game.history)
    .slice(OPENING_TURNS)
    .some(({ seat, reports }) => reports.length >= CHAIN_MOVES && sideAt(game, seat) === side);
}

/** Returns whether the milestone is new. A new level replaces the last one, and any milestone that of a voided game. */
export async function earn(db: Db, playerId: string, kind: GameMilestone, gameId: string): Promise<boolean> {
  const isVoid = sql`exists (select from ${games} where ${games.id} = ${milestones.gameId} and ${games.stakes} = 'voided')`;
  const earned = await db
    .insert(milestones)
    .values({ playerId, kind, gameId })
    .onConflictDoUpdate({
      target: [milestones.playerId, milestones.kind],
      set: { gameId },
      setWhere: or(eq(milestones.kind, "level"), isVoid) as SQL,
    })
    .returning({ kind: milestones.kind });
  return earned.length > 0;
}

export async function earnAtEnd({ db }: Club, { ended, readAgain }: GameEnd): Promise<void> {
  const isNewLevel = winnerAgainstComputer(ended) === "player" && isLevelUnbeaten(ended);
  for (const side of SIDES) {
    const playerId = earnerOn(ended, side);
    if (playerId === null) continue;
    if (isNewLevel && (await earn(db, playerId, "level", ended.id))) readAgain();
    if (hasChain(ended.game, side) && (await earn(db, playerId, "chain", ended.id))) readAgain();
  }
}

export async function milestonesOf(db: Db, playerId: string): Promise<GameMilestone[]> {
  const rows = await db
    .select({ kind: milestones.kind })
    .from(milestones)
    .innerJoin(games, eq(games.id, milestones.gameId))
    .where(and(eq(milestones.playerId, playerId), ne(games.stakes, "voided")));
  return rows.map(({ kind }) => kind);
}
