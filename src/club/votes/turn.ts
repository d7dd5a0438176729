// Plays a vote game on: the move that won the vote, and the computer's answer. No lock is held during a search.

import { and, eq, like, sql } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { at } from "../../db/schema/columns.js";
import { voteGames, votes } from "../../db/schema.js";
import { pick } from "../../engine/random.js";
import { NOTABLE_COST } from "../../engine/verdicts.js";
import { winnerOf } from "../../kalah/ending.js";
import { type Game, playAll } from "../../kalah/game.js";
import { formatMove } from "../../kalah/notation.js";
import { type Club, inTransaction } from "../club.js";
import { computerTurn } from "../computer/turn.js";
import { touchBoards } from "./board.js";
import { WAIT, waitFor } from "./pace.js";
import { gameOf, isExtraMove, loadVoteGame, pastForcedMoves, type VoteGame, type VoteRow } from "./record.js";
import { storeGame, turnoutIn } from "./results.js";
import { tallyOf } from "./voting.js";

const JUDGING_MS = 400;

/** Safe to run twice, also at once. */
export async function playVote(club: Club, id: string): Promise<void> {
  const read = await loadVoteGame(club.db, id);
  if (!read) return;
  const { game, level } = read;
  if (game.position.turn === "north") {
    const after = await computerTurn(club, game, level);
    return change(club, read, async (club) => moved(club, after));
  }
  const best = await bestMoves(club, game);
  await change(club, read, (club, vote) => closeVote(club, vote, best));
}

/** Saves what `decide` returns, unless the game has moved on or is no longer due. */
function change(
  club: Club,
  read: VoteGame,
  decide: (club: Club, vote: VoteGame) => Promise<Partial<VoteRow>>,
): Promise<void> {
  return inTransaction(club, async (club, tx) => {
    const here = eq(voteGames.id, read.id);
    const [row] = await tx.select().from(voteGames).where(here).for("no key update");
    if (row?.moves !== read.moves || row.dueAt === null || row.dueAt > club.now()) return;
    const changes =
      read.isOn && !row.stopped ? await decide(club, { ...read, ...row }) : { openedAt: null, dueAt: null };
    await tx.update(voteGames).set(changes).where(here);
    if (changes.endedAt) await storeGame(club, { ...row, ...changes });
    // The computer answers at once, and one edit shows both turns.
    const isComputersTurn = gameOf({ ...row, ...changes }).position.turn === "north";
    if (!isComputersTurn) await touchBoards(tx, [row], club.now());
  });
}

/** The moves that are as good as the best. Null if all are, or if the engine fails: the game must go on without it. */
async function bestMoves({ engine }: Club, game: Game): Promise<string | null> {
  const found = await engine.study({ game, ms: JUDGING_MS }).catch(() => null);
  if (!found) return null;
  const wins = (move: string): boolean => winnerOf(playAll(game, move).position) === "south";
  const good = found.moves.filter(({ move, value }) => wins(move) || found.best.value - value < NOTABLE_COST);
  return good.length < found.moves.length ? good.map(({ move }) => move).join("") : null;
}

async function closeVote(club: Club, vote: VoteGame, best: string | null): Promise<Partial<VoteRow>> {
  const { db, now } = club;
  const tally = await tallyOf(db, vote);
  if (tally.length === 0) return { openedAt: null, dueAt: null };
  // Votes that came together may have left a deadline that the whole count does not bear out.
  const [openedAt, waitMs] = [vote.openedAt ?? now(), waitFor(vote, tally)];
  if (openedAt + waitMs > now()) return { openedAt, dueAt: openedAt + waitMs };

  const leaders = tally.filter(({ count }) => count === tally[0]?.count);
  const after = playAll(vote.game, pick(leaders, club.random).move);
  const soloTurns = waitMs === WAIT.alone ? vote.soloTurns + 1 : 0;
  const changes = {
    ...moved(club, after),
    best: best ? { ...vote.best, [vote.moves.length]: best } : vote.best,
    turnout: await turnoutIn(club, vote.serverId),
    soloTurns: isExtraMove(vote.game) ? vote.soloTurns : soloTurns,
  };
  const game = pastForcedMoves(after);
  if (!isExtraMove(game) || !(await carryPlans(db, vote, changes.moves, now()))) return changes;
  const planned = await tallyOf(db, { ...vote, ...changes });
  return { ...changes, openedAt: now(), dueAt: now() + waitFor({ ...changes, game }, planned) };
}

/** Turns what voters chose for the extra move into votes on it, and says whether there were any. */
async function carryPlans(
  db: Db,
  { id, moves: before }: VoteGame,
  moves: string,
  now: number,
): Promise<boolean> {
  const played = moves.slice(before.length);
  const follows = and(eq(votes.gameId, id), eq(votes.step, before.length), like(votes.moves, `${played}_%`));
  const carried = await db
    .insert(votes)
    .select(
      sql`select game_id, ${moves.length}::int, player_id, substr(moves, ${played.length + 1}::int), ${at(now)}
        from ${votes} where ${follows}`,
    )
    .returning({ step: votes.step });
  return carried.length > 0;
}

function moved({ now }: Club, after: Game): Pick<VoteRow, "moves" | "openedAt" | "dueAt" | "endedAt"> {
  const { history, position } = pastForcedMoves(after);
  return {
    moves: history.map(formatMove).join(""),
    openedAt: null,
    dueAt: position.turn === "north" ? now() : null,
    endedAt: position.turn === null ? now() : null,
  };
}
