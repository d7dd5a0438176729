// The guard's view of the vote games. A server's own people are kept from its game at once and from its first turns on.
// Everybody else is kept from it once it is far enough from the opening that nobody meets it by chance.

import { setImmediate } from "node:timers/promises";
import { and, sql } from "drizzle-orm";
import { type Db, placeholders, prepared } from "../../db/database.js";
import { voteGames, votes } from "../../db/schema.js";
import { type Game, replay } from "../../kalah/game.js";
import { DEFAULT_RULES } from "../../kalah/rules.js";
import { type Club, SECOND } from "../club.js";
import type { Reach } from "./nearby.js";
import { OPENING_MOVES, RatedGames } from "./rated-games.js";

/** The server's turn, up to each position that it can leave to the computer. */
export const VOTE_REACH: Reach = { moves: 0, turns: 1, most: 500 };
/** The list of all servers' games is long, so it is read at most this often. No vote is that short. */
const LIST_LASTS = 20 * SECOND;
const GAMES_A_STEP = 100;

const SETUP = { rules: DEFAULT_RULES, startPosition: null };
const IS_RUNNING = sql`${voteGames.endedAt} is null and not ${voteGames.stopped}`;
const params = placeholders("playerId", "serverId");

const selectOwn = prepared("own_vote_games", (db) => {
  const votedIn = sql`select distinct g.server_id from ${votes} v join ${voteGames} g on g.id = v.game_id
    where v.player_id = ${params.playerId}`;
  return db
    .select({ moves: voteGames.moves })
    .from(voteGames)
    .where(and(IS_RUNNING, sql`${voteGames.serverId} = any (array(${votedIn}) || ${params.serverId}::text)`));
});

/** The running games of this server, and of every server in which the person has lately voted. */
export async function ownVoteGames(db: Db, playerId: string, serverId: string | null): Promise<Game[]> {
  return (await selectOwn(db, { playerId, serverId })).map(({ moves }) => replay(SETUP, moves));
}

const selectAll = prepared("all_vote_games", (db) =>
  db
    .select({ games: sql<string | null>`string_agg(${voteGames.moves}, ',')` })
    .from(voteGames)
    .where(IS_RUNNING),
);

/** From this many moves on, a vote game is guarded against everybody. The more there are, the longer chance meets one. */
function publicFrom(running: number): number {
  return OPENING_MOVES + Math.log2(running);
}

export function addVoteGame(all: RatedGames, moves: string): void {
  // A vote game stands still for hours, so it always counts as parked, and keeps no stranger from a popular position.
  all.add(moves, { ...SETUP, moves, turnStartedAt: 1 });
}

async function update(db: Db, all: RatedGames): Promise<void> {
  const running = (await selectAll(db, {}))[0]?.games?.split(",") ?? [];
  const listed = new Set(running.filter((moves) => moves.length >= publicFrom(running.length)));
  for (const [index, moves] of [...listed].filter((key) => !all.has(key)).entries()) {
    if (index % GAMES_A_STEP === GAMES_A_STEP - 1) await setImmediate();
    addVoteGame(all, moves);
  }
  all.keepOnly(listed);
}

const copies = new WeakMap<
  Db,
  { readonly all: RatedGames; readonly at: number; readonly read: Promise<void> }
>();

/** This process's copy of every server's game, by its moves. */
export async function allVoteGames({ db, now }: Pick<Club, "db" | "now">): Promise<RatedGames> {
  let copy = copies.get(db);
  if (!copy || Math.abs(now() - copy.at) >= LIST_LASTS) {
    const all = copy?.all ?? new RatedGames(VOTE_REACH);
    copy = { all, at: now(), read: update(db, all) };
    copies.set(db, copy);
    // After a failed read, the next question reads again.
    copy.read.catch(() => copies.set(db, { all, at: Number.NEGATIVE_INFINITY, read: Promise.resolve() }));
  }
  await copy.read;
  return copy.all;
}
