import { desc, eq, getTableColumns, sql } from "drizzle-orm";
import { batchedById } from "../../db/batch.js";
import { type Db, isAny, subquery } from "../../db/database.js";
import { voteGames } from "../../db/schema.js";
import { TOP_LEVEL } from "../../engine/levels.js";
import { winnerOf } from "../../kalah/ending.js";
import { type Game, legalMoves, playAll, replay } from "../../kalah/game.js";
import { DEFAULT_RULES } from "../../kalah/rules.js";
import { liveFields } from "../messages/messages.js";

export type VoteRow = typeof voteGames.$inferSelect;

export interface VoteGame extends VoteRow {
  readonly game: Game;
  /** Whether the server's programme has the vote game switched on. */
  readonly isOn: boolean;
  /** The Discord id of its board. */
  readonly messageId: string | null;
}

export function gameOf({ moves }: Pick<VoteRow, "moves">): Game {
  return replay({ rules: DEFAULT_RULES, startPosition: null }, moves);
}

const loadRow = batchedById("vote_games", (db) =>
  db
    .select({
      ...getTableColumns(voteGames),
      isOn: subquery<boolean>(
        sql`not ${voteGames.stopped} and exists (select from programmes p where p.id = ${voteGames.serverId} and p.votes)`,
      ),
      messageId: liveFields("votes", voteGames.id).messageId,
    })
    .from(voteGames)
    .where(isAny(voteGames.id, "ids")),
);

export async function loadVoteGame(db: Db, id: string): Promise<VoteGame | null> {
  const row = await loadRow(db, id);
  return row && { ...row, game: gameOf(row) };
}

/** The games that a server still keeps, latest first. */
export function voteGamesOf(db: Db, serverId: string): Promise<VoteRow[]> {
  return db
    .select()
    .from(voteGames)
    .where(eq(voteGames.serverId, serverId))
    .orderBy(desc(voteGames.endedAt), desc(voteGames.startedAt));
}

export function isWon(row: VoteRow): boolean {
  return winnerOf(gameOf(row).position) === "south";
}

/** The level that the server plays in this game, or in the next if this one is over. */
export function levelFrom(latest: VoteRow): number {
  return Math.min(latest.level + Number(isWon(latest)), TOP_LEVEL);
}

/** Plays on for as long as the server has the move and no choice. */
export function pastForcedMoves(game: Game): Game {
  const moves = legalMoves(game);
  return game.position.turn === "south" && moves.length === 1 ? pastForcedMoves(playAll(game, moves)) : game;
}

export function isExtraMove({ history, position }: Game): boolean {
  return position.turn === "south" && history.at(-1)?.seat === "south";
}
