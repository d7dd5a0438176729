// Reads a tournament's games. A long arena has thousands, and is loaded several times a second, so a process
// remembers them and reads only those that can have changed.

import { isDeepStrictEqual } from "node:util";
import { and, eq, gte, lt, type SQL, sql } from "drizzle-orm";
import { type Db, subquery, textArray } from "../../db/database.js";
import { jsonOf } from "../../db/recordset.js";
import { games, messages, type tournaments } from "../../db/schema.js";
import { carryOver } from "../../pairing/own-games.js";
import { isRunning, type TournamentGame } from "../../pairing/progress.js";
import { type GameRecord, IS_LIVE_BOARD } from "../games/record.js";
import { MOVES_OF_REAL_GAME } from "../games/turns.js";

/** A game, with where its board is. */
export type GameWithBoard = TournamentGame &
  Pick<GameRecord, "serverId" | "channelId" | "messageId" | "endReason" | "stakes"> & {
    /** The starting position in notation, or null for the usual one. */
    readonly start: string | null;
    /** Null while the game runs, since a move changes nothing else here. */
    readonly version: number | null;
  };

type Source = Pick<typeof tournaments.$inferSelect, "id" | "round" | "rounds" | "revision">;

interface Known {
  readonly revision: Source["revision"];
  readonly games: readonly GameWithBoard[];
}

/** A tournament with fewer games is quick to read whole. */
const REMEMBERED_FROM = 100;
/** The games of all tournaments together, at about half a kilobyte each. The latest tournament is always kept. */
const MAX_REMEMBERED = 40_000;
/** One statement reads about this many games, so that the embedded database serves others in between. */
const GAMES_AT_ONCE = 250;

/** By tournament, the most recently used last. */
const remembered = new Map<string, Known>();

function remember(id: string, known: Known): void {
  remembered.delete(id);
  if (known.games.length < REMEMBERED_FROM) return;
  let total = [...remembered.values()].reduce((sum, { games }) => sum + games.length, known.games.length);
  for (const [oldest, { games }] of remembered) {
    if (total <= MAX_REMEMBERED) break;
    remembered.delete(oldest);
    total -= games.length;
  }
  remembered.set(id, known);
}

const { id, round, firstId, secondId, startedAt, endedAt, endReason, stakes, moves, outcome } = games;

const BOARD_AS_JSON = jsonOf({
  ...{ id, round, firstId, secondId, startedAt, endedAt, endReason, stakes },
  ...{ serverId: games.serverId, channelId: messages.channelId, messageId: messages.messageId },
  start: games.startPosition,
  version: sql`case when ${endedAt} is not null then ${games.version} end`,
  outcome: sql`case when ${stakes} <> 'voided' then ${outcome} end`,
  // The notation has capitals for one row's houses, and small letters for the other's.
  movers: sql`case when ${moves} = '' then 0 when ${moves} ~ '^([A-F]+|[a-f]+)$' then 1 else 2 end`,
  endedOnBoard: sql`(${endReason} = 'board') is true`,
  agreed: sql`(${endReason} = 'agreement') is true`,
  givenUpEarly: sql`(${endReason} in ('resignation', 'time', 'forfeit') and length(${moves}) < ${MOVES_OF_REAL_GAME}::int) is true`,
  noShowId: sql`case when ${endReason} = 'forfeit' then case when ${outcome} = 'first' then ${secondId} else ${firstId} end end`,
  // A game of release 0.1.0 has no format, and its winner was never asked to claim it.
  toClaim: sql`(${endReason} = 'forfeit' and ${moves} = '' and ${games.format} is not null) is true`,
});

async function read(db: Db, where: SQL | undefined): Promise<GameWithBoard[]> {
  const [row] = await db
    .select({ json: subquery<string | null>(sql`json_agg(${BOARD_AS_JSON})::text`) })
    .from(games)
    .innerJoin(messages, IS_LIVE_BOARD)
    .where(where);
  return JSON.parse(row?.json ?? "[]");
}

/** Oldest first, and of those that began together the highest seed's first. */
function inBoardOrder(boards: GameWithBoard[], seeded: readonly { playerId: string }[]): GameWithBoard[] {
  const seeds = new Map(seeded.map(({ playerId }, seed) => [playerId, seed]));
  const seedOf = ({ firstId, secondId }: GameWithBoard): number =>
    Math.min(seeds.get(firstId) ?? 0, seeds.get(secondId) ?? 0);
  return boards.sort((a, b) => a.round - b.round || a.startedAt - b.startedAt || seedOf(a) - seedOf(b));
}

/** The games in board order. `tournament` must have been read first, so that its revision is not the newer. */
export async function boardsOf(
  db: Db,
  tournament: Source,
  seeded: readonly { playerId: string }[],
): Promise<readonly GameWithBoard[]> {
  const { revision } = tournament;
  const known = remembered.get(tournament.id);
  const before = known?.games ?? [];
  // The latest round is read again, because its return games may be still to come.
  const from = Math.min(before.at(-1)?.round ?? 0, tournament.round);
  const boards = before.slice(0, before.findLastIndex((game) => game.round < from) + 1);
  const own = eq(games.tournamentId, tournament.id);
  const open = unsettledIn(boards, known && known.revision !== revision ? await versionsOf(db, own) : null);
  // A game that has not changed stays the same object, so that its players are not scored again.
  const put = (game: GameWithBoard, index: number): void => {
    boards[index] = isDeepStrictEqual(game, before[index]) ? (before[index] as GameWithBoard) : game;
  };
  if (open.size > 0)
    for (const game of await read(db, sql`${id} = any (${textArray([...open.keys()])})`))
      put(game, open.get(game.id) as number);
  const stride =
    tournament.rounds === null ? GAMES_AT_ONCE : Math.ceil((2 * GAMES_AT_ONCE) / (seeded.length + 1));
  for (let first = from; first <= tournament.round; first += stride) {
    const rounds = and(
      gte(round, first),
      first + stride > tournament.round ? undefined : lt(round, first + stride),
    );
    for (const game of inBoardOrder(await read(db, and(own, rounds)), seeded)) put(game, boards.length);
  }
  carryOver(before, boards);
  remember(tournament.id, { revision, games: boards });
  return boards;
}

async function versionsOf(db: Db, where: SQL): Promise<Record<string, number>> {
  const [row] = await db
    .select({ json: sql<string | null>`json_object_agg(${id}, ${games.version})::text` })
    .from(games)
    .where(where);
  return JSON.parse(row?.json ?? "{}");
}

/**
 * The indexes, by id, of the games to read again: those that are running, recent ones that ended before their board
 * was posted, and any that differ from `versions`.
 */
function unsettledIn(
  boards: readonly GameWithBoard[],
  versions: Record<string, number> | null,
): Map<string, number> {
  const open = new Map<string, number>();
  boards.forEach((game, index) => {
    const awaitsBoard = game.messageId === null && index >= boards.length - REMEMBERED_FROM;
    if (isRunning(game) || awaitsBoard || (versions && versions[game.id] !== game.version))
      open.set(game.id, index);
  });
  return open;
}

/** Whether this process has yet to read a tournament that has many games. */
export async function isSlowToRead(db: Db, tournamentId: string): Promise<boolean> {
  return (
    !remembered.has(tournamentId) &&
    (await db.$count(games, eq(games.tournamentId, tournamentId))) > GAMES_AT_ONCE
  );
}
