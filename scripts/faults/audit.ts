import assert from "node:assert/strict";
import {
  type GameRecord,
  playerOn,
  resultFor,
  selectGames,
  toGameRecord,
} from "../../src/club/games/record.js";
import { countsForRating } from "../../src/club/games/turns.js";
import { onLadder } from "../../src/club/ladders.js";
import { replayRatings } from "../../src/club/ratings/recompute.js";
import type { Db } from "../../src/db/database.js";
import { ratingChanges, standings } from "../../src/db/schema.js";
import { winnerOf } from "../../src/kalah/ending.js";
import { SIDES, sideAt } from "../../src/kalah/sides.js";
import type { Table } from "./table.js";

/** Checks the database against what the players saw. Throws at the first violation, or else returns a summary. */
export async function audit(db: Db, tables: readonly Table[]): Promise<string> {
  // Loading a game replays its moves, and throws if one is illegal.
  const records = new Map((await selectGames(db)).map((row) => [row.id, toGameRecord(row)]));
  let acknowledged = 0;
  for (const { gameId, chosen, shownStep, plan, boards } of tables) {
    const record = records.get(gameId);
    assert(record?.endedAt, `Game ${gameId} is lost or stuck.`);
    assert(record.moves.length >= shownStep, `Game ${gameId} has lost an acknowledged move.`);
    assert(record.endReason !== "time" || plan === "walk-away", `Game ${gameId} was lost on time.`);
    assert.equal(boards.length, 1, `Game ${gameId} has ${boards.length} boards.`);
    for (const [step, move] of [...record.moves].entries()) {
      assert(
        (plan === "computer" && move >= "a") || chosen.get(step) === move,
        `Nobody played move ${step + 1} of ${gameId}.`,
      );
    }
    acknowledged += shownStep;
  }

  const changes = await db.select().from(ratingChanges);
  for (const record of records.values())
    auditResult(
      record,
      changes.filter(({ gameId }) => gameId === record.id),
    );
  let ratings = 0;
  for (const pool of new Set(changes.map((change) => change.pool))) {
    const replayed = replayRatings(changes.filter((change) => change.pool === pool));
    const recomputed = replayed.standings;
    // The stored rating changes must match a replay, because voiding a game recomputes from them.
    for (const change of replayed.changes)
      assert.deepEqual(
        changes.find(({ id }) => id === change.id),
        change,
      );
    const stored = await db
      .select()
      .from(standings)
      .where(onLadder(standings, { pool, period: "season-1" }));
    assert.equal(stored.length, recomputed.size);
    for (const standing of stored)
      assert.deepEqual({ ...standing, listed: false }, recomputed.get(standing.playerId));
    ratings += stored.length;
  }
  assert(ratings > 0, "No game was rated, so the run proves nothing.");
  return `${records.size} games, ${acknowledged} acknowledged moves, ${changes.length / 4} rated games and ${ratings} ratings are right`;
}

function auditResult(record: GameRecord, changes: GameRecord["ratingChanges"]): void {
  const { id, game, outcome } = record;
  const winner = winnerOf(game.position);
  if (winner)
    assert.equal(
      outcome,
      winner === "draw" ? winner : sideAt(game, winner),
      `Game ${id} has the wrong result.`,
    );
  const pools = countsForRating(record) ? [record.serverId, "global"] : [];
  const expected = pools.flatMap((pool) =>
    SIDES.map((side) => `${pool} ${playerOn(record, side)} ${resultFor(outcome, side)}`),
  );
  const found = changes.map(({ pool, playerId, result }) => `${pool} ${playerId} ${result}`);
  assert.deepEqual(found.sort(), expected.sort(), `Game ${id} was not rated exactly once.`);
}
