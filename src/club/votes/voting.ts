// A vote writes the voter's own row. The game's row is written only when its deadline changes.

import { and, eq, notExists, sql } from "drizzle-orm";
import { type Db, placeholders, prepared, subquery } from "../../db/database.js";
import { bars, players, voteGames, votes } from "../../db/schema.js";
import { type Game, legalMoves, playAll } from "../../kalah/game.js";
import { succeed } from "../../kalah/result.js";
import type { Club, Person } from "../club.js";
import { publish } from "../events.js";
import type { Permission } from "../permissions.js";
import { upsertPlayer } from "../players/players.js";
import { type ClubResult, refuse } from "../refusal.js";
import { tookPart } from "../servers/events.js";
import { touchCount } from "./board.js";
import { type Tally, WAIT, waitFor } from "./pace.js";
import { loadVoteGame, type VoteGame } from "./record.js";
import { FEW_VOTERS, turnoutIn } from "./results.js";

/** Anybody in the game's server. */
export const voteWatcher: Permission<"game", { vote: VoteGame }> = {
  names: "game",
  async check({ db }, { place }, id) {
    const vote = await loadVoteGame(db, id);
    return vote?.serverId === place.serverId ? succeed({ vote }) : refuse("no-such-game");
  },
};

const params = placeholders("id", "step", "serverId", "playerId", "moves", "now");
const NOW = sql`${params.now}::timestamptz`;
const IS_AT_STEP = and(eq(voteGames.id, params.id), sql`length(${voteGames.moves}) = ${params.step}::int`);

const selectVoter = prepared("voter", (db) =>
  db
    .select({
      isKnown: subquery<boolean>(sql`exists (select from ${players} p where p.id = ${params.playerId})`),
      isBarred: subquery<boolean>(
        sql`exists (select from ${bars} b where b.server_id = ${params.serverId} and b.user_id = ${params.playerId})`,
      ),
    })
    .from(sql`(select) voter`),
);

/** Whoever plays the move locks the game first. So a vote is either in before the count, or finds the step gone. */
const insertVote = prepared("insert_vote", (db) =>
  db
    .insert(votes)
    .select(
      sql`select id, ${params.step}::int, ${params.playerId}::text, ${params.moves}::text, ${NOW}
        from ${voteGames} where ${IS_AT_STEP} for share`,
    )
    .onConflictDoUpdate({
      target: [votes.gameId, votes.step, votes.playerId],
      set: { moves: sql`excluded.moves` },
    })
    .returning({ step: votes.step }),
);

const setDeadline = prepared("set_vote_deadline", (db) => {
  const openedAt = sql`coalesce(${voteGames.openedAt}, ${NOW})`;
  return db
    .update(voteGames)
    .set({ openedAt, dueAt: sql`${openedAt} + ${sql.placeholder("waitMs")}::int * interval '1 millisecond'` })
    .where(IS_AT_STEP)
    .returning({ openedAt: voteGames.openedAt, dueAt: voteGames.dueAt });
});

const selectTally = prepared("vote_tally", (db) => {
  const bar = and(eq(bars.serverId, params.serverId), eq(bars.userId, votes.playerId));
  return db
    .select({ move: sql<string>`left(${votes.moves}, 1)`, count: sql<number>`count(*)::int` })
    .from(votes)
    .where(
      and(
        eq(votes.gameId, params.id),
        eq(votes.step, params.step),
        notExists(db.select().from(bars).where(bar)),
      ),
    )
    .groupBy(sql`1`)
    .orderBy(sql`2 desc, 1`);
});

/** The votes on the game's next move, without those of people who have been barred since. */
export function tallyOf(
  db: Db,
  { id, serverId, moves }: Pick<VoteGame, "id" | "serverId" | "moves">,
): Promise<Tally> {
  return selectTally(db, { id, serverId, step: moves.length });
}

export interface Ballot {
  readonly vote: VoteGame;
  readonly moves: string;
  readonly tally: Tally;
}

/** Whether these are legal moves of the server's, all in the present turn. */
function isPlan(start: Game, moves: string): boolean {
  let game = start;
  for (const move of moves) {
    if (game.position.turn !== "south" || !legalMoves(game).includes(move)) return false;
    game = playAll(game, move);
  }
  return true;
}

/** Refuses somebody who may take no part. Otherwise it tells whether they have a player's record. */
export async function mayTakePart(
  db: Db,
  { isOn, serverId }: VoteGame,
  playerId: string,
): Promise<ClubResult<boolean>> {
  if (!isOn) return refuse("votes-off");
  const [voter] = await selectVoter(db, { serverId, playerId });
  return voter?.isBarred ? refuse("votes-barred") : succeed(Boolean(voter?.isKnown));
}

/** Casts or changes a vote. It is "late" if the game is no longer at this step. */
export async function castVote(
  club: Club,
  read: VoteGame,
  person: Person,
  { step, moves }: { step: number; moves: string },
): Promise<ClubResult<Ballot | "late">> {
  const { db } = club;
  const { id, serverId } = read;
  const known = await mayTakePart(db, read, person.id);
  if (!known.ok) return known;
  if (step !== read.moves.length) return succeed("late");
  if (!isPlan(read.game, moves)) return refuse("no-such-house");
  if (!known.value) await upsertPlayer(db, person, serverId);

  const values = { id, step, moves, playerId: person.id, now: new Date(club.now()).toISOString() };
  let vote = read;
  const closeAfter = async (waitMs: number): Promise<void> => {
    vote = { ...vote, ...(await setDeadline(db, { ...values, waitMs }))[0] };
  };
  // The deadline is set first, so that a crash cannot leave a vote that is never counted.
  if (vote.dueAt === null) await closeAfter(WAIT.alone);
  if ((await insertVote(db, values)).length === 0) return succeed("late");
  // A newcomer must not get the short wait of somebody who has been voting alone.
  if (read.dueAt === null && read.turnout < FEW_VOTERS) {
    vote = { ...vote, turnout: await turnoutIn(club, serverId) };
    await db.update(voteGames).set({ turnout: vote.turnout }).where(eq(voteGames.id, id));
  }
  const tally = await tallyOf(db, vote);
  const waitMs = waitFor(vote, tally);
  if (vote.openedAt === null || vote.dueAt !== vote.openedAt + waitMs) await closeAfter(waitMs);
  await touchCount(club, id);
  await publish(club, db, tookPart, { serverId });
  return succeed({ vote, moves, tally });
}
