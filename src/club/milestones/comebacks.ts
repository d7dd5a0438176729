// A comeback needs a proof, which a job seeks just after the game. The boards then get its line by an edit.

import { eq } from "drizzle-orm";
import { comebackChecks, games } from "../../db/schema.js";
import { positionsBehind } from "../../engine/comeback.js";
import type { Side } from "../../kalah/sides.js";
import { type Club, DAY, inTransaction } from "../club.js";
import type { GameEnd } from "../games/events.js";
import { IS_OWN_BOARD } from "../games/own-boards.js";
import { type GameRecord, loadGame } from "../games/record.js";
import { changeGames } from "../games/writer.js";
import { lockRows } from "../locks.js";
import { earn, earnerOn, milestonesOf } from "./milestones.js";

/** More than the proofs of one game usually need. */
const PROOF_MS = 50;

/** Only a win on the board counts, since a resignation or a flag can end a game that is still lost. */
function claimantOf(record: GameRecord): { side: Side; playerId: string } | null {
  const { outcome: side, endReason } = record;
  if (endReason !== "board" || side === null || side === "draw") return null;
  const playerId = earnerOn(record, side);
  return playerId === null ? null : { side, playerId };
}

export async function askForComeback({ db }: Club, { ended, at, readAgain }: GameEnd): Promise<void> {
  const claimant = claimantOf(ended);
  if (!claimant || positionsBehind(ended.game, claimant.side).length === 0) return;
  if ((await milestonesOf(db, claimant.playerId)).includes("comeback")) return;
  await db.insert(comebackChecks).values({ id: ended.id, shardKey: ended.shardKey, dueAt: at });
  readAgain();
}

async function isComeback({ db, engine, now }: Club, id: string): Promise<boolean> {
  const record = await loadGame(db, id);
  const claimant = record && claimantOf(record);
  if (!record || !claimant) return false;
  return engine.comeback({ game: record.game, side: claimant.side, ms: PROOF_MS }).catch((error: unknown) => {
    // A task that always fails must not be tried for ever.
    if (now() - (record.endedAt ?? 0) < DAY) throw error;
    return false;
  });
}

export async function checkComeback(club: Club, id: string): Promise<void> {
  const isProven = await isComeback(club, id);
  await inTransaction(club, async (club, tx) => {
    await lockRows(tx, games, eq(games.id, id));
    const checked = await tx.delete(comebackChecks).where(eq(comebackChecks.id, id)).returning();
    if (checked.length === 0) return;
    // The game may have been voided during the search, or its winner's data deleted.
    const record = isProven ? await loadGame(tx, id) : null;
    const claimant = record && claimantOf(record);
    const isNew = claimant && (await earn(tx, claimant.playerId, "comeback", id));
    // Private boards have been kept for this result, and are forgotten after their last edit.
    await changeGames(tx, eq(games.id, id), { showAt: club.now() }, isNew ? undefined : IS_OWN_BOARD);
  });
}
