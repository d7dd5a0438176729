// How long a vote stays open. The time runs from its first vote, so a game that nobody votes in has nothing due.

import { and, gt, isNotNull, sql } from "drizzle-orm";
import { at } from "../../db/schema/columns.js";
import { voteGames } from "../../db/schema.js";
import type { Move } from "../../kalah/game.js";
import { type Club, HOUR, MINUTE } from "../club.js";
import type { Outage } from "../games/events.js";
import { touchBoards } from "./board.js";
import { isExtraMove, type VoteGame } from "./record.js";

/** A game has about a dozen turns, so at two or three a day it takes less than a week. */
export const WAIT = { turn: 8 * HOUR, extraMove: 20 * MINUTE, clear: 5 * MINUTE, alone: MINUTE };
/** After this many turns that one person has decided, the next waits for a second voter or for its deadline. */
export const SOLO_TURNS = 4;
/** However many have voted, a lead of less than this share of them is not clear. */
const CLEAR_SHARE = 0.2;

/** The houses that have votes, with the most first. */
export type Tally = readonly { readonly move: Move; readonly count: number }[];

export function votersIn(tally: Tally): number {
  return tally.reduce((sum, { count }) => sum + count, 0);
}

/** A vote is clear once those who usually vote, and have not yet, could no longer overturn it. */
export function waitFor(vote: Pick<VoteGame, "game" | "turnout" | "soloTurns">, tally: Tally): number {
  const isExtra = isExtraMove(vote.game);
  const voters = votersIn(tally);
  const expected = Math.max(vote.turnout, vote.soloTurns < SOLO_TURNS || isExtra ? 1 : 2);
  const lead = (tally[0]?.count ?? 0) - (tally[1]?.count ?? 0);
  if (lead > expected - voters && lead > voters * CLEAR_SHARE) return voters === 1 ? WAIT.alone : WAIT.clear;
  return isExtra ? WAIT.extraMove : WAIT.turn;
}

/** Gives open votes the time that an outage took. A blip costs nobody a vote, and is not worth an edit of every board. */
export async function extendVotes({ db }: Club, { affects, since, until }: Outage): Promise<void> {
  if (until - since < WAIT.alone) return;
  const { openedAt, dueAt } = voteGames;
  const lost = sql`(${at(until)} - greatest(${at(since)}, least(${openedAt}, ${at(until)})))`;
  const extended = await db
    .update(voteGames)
    .set({ openedAt: sql`${openedAt} + ${lost}`, dueAt: sql`${dueAt} + ${lost}` })
    .where(and(affects(voteGames), isNotNull(openedAt), gt(dueAt, since)))
    .returning({ id: voteGames.id });
  await touchBoards(db, extended, until);
}
