import { type SQL, sql } from "drizzle-orm";
import { type Db, textArray } from "../../db/database.js";
import { games, type Match, type PictureChoices, type Series } from "../../db/schema.js";
import { otherSide, type Side, sideToMove } from "../../kalah/sides.js";
import type { Club } from "../club.js";
import { lockPlayers } from "../players/players.js";
import type { GameEnd } from "./events.js";
import { asOrigin, type GameRecord, type GameRow, resultFor } from "./record.js";
import { seatedTerms, termsAgain } from "./seated-terms.js";
import { stakesFor } from "./stakes.js";
import { idAfter, type Seating, startGames } from "./start.js";
import { changeGames } from "./writer.js";

// A series is a match, or a run of rematches. The players exchange sides after each game that has a result.

export { MATCH_LENGTHS, type Series } from "../../db/schema.js";

export function newMatch(id: string, match: Match): Series {
  return { id, number: 1, match, first: 0, second: 0 };
}

/** Each side's points in the series, with this game's once it has a result that stands. */
export function seriesScore({ series, outcome, stakes }: GameRow): Record<Side, number> {
  const points = (side: Side): number =>
    (series?.[side] ?? 0) + (outcome && stakes !== "voided" ? resultFor(outcome, side) : 0);
  return { first: points("first"), second: points("second") };
}

function seriesAfter(row: GameRow): Series {
  const { first, second } = seriesScore(row);
  return {
    id: row.series?.id ?? row.id,
    number: (row.series?.number ?? 1) + 1,
    match: row.series?.match ?? null,
    first: second,
    second: first,
  };
}

/** What a rematch of a finished game starts from. Null if nothing has been scored, and after a match. */
export function seriesForRematch(row: GameRow): Series | null {
  const next = row.outcome ? seriesAfter(row) : row.series;
  return !next || next.match || next.first + next.second === 0 ? null : next;
}

/** Whoever switched a game to or from the picture style keeps that in the next one, on whichever side. */
export function picturesAfter({ pictures, firstId }: GameRow, next: Seating): PictureChoices | null {
  return pictures && next.firstId !== firstId ? { first: pictures.second, second: pictures.first } : pictures;
}

/** The id of the match's game after this one. A game without a result ends its match. */
export function nextGameId({ id, series, outcome }: GameRow): string | null {
  return outcome && series?.match && series.number < series.match.length ? idAfter(id) : null;
}

/**
 * The result of a match that ended with this game. If it was cut short, the leader wins only if the other player
 * left it, or could no longer have drawn level.
 */
export function matchWinner(last: GameRecord): Side | "draw" | null {
  const { series, outcome, endReason, endedBy, game } = last;
  const { first, second } = seriesScore(last);
  if (first === second) return outcome && first > 0 ? "draw" : null;
  const leader = first > second ? "first" : "second";
  const unplayed = (series?.match?.length ?? 0) - (series?.number ?? 0) + 1;
  const leaver = endReason === "idle" ? sideToMove(game) : endedBy;
  return outcome || Math.abs(first - second) > unplayed || leaver === otherSide(leader) ? leader : null;
}

/** A game that was announced as unrated stays so, even if the pair cap has run out since. */
export async function stakesAsAnnounced(
  tx: Db,
  offer: Pick<Match, "rated" | "ratedGames"> & { serverId: string | null; number: number },
  pair: readonly [string, string],
  now: number,
): Promise<GameRow["stakes"]> {
  const [stakes = "casual"] = await stakesFor(tx, offer, [pair], now);
  return stakes === "rated" && offer.number > (offer.ratedGames ?? offer.number) ? "pair-cap" : stakes;
}

/** Starts a match's next game in the transaction that ends the last, so that a match can neither stall nor fork. */
export async function startNextGame(club: Club, { ended, at: now }: GameEnd): Promise<void> {
  const { db: tx, random } = club;
  const { serverId, firstId, secondId, origins } = ended;
  const id = nextGameId(ended);
  if (!id || !ended.series?.match || !firstId || !secondId) return;
  const match = { ...ended.series.match, rated: ended.series.match.rated && ended.stakes !== "voided" };
  const series = { ...seriesAfter(ended), match };
  await lockPlayers(tx, [firstId, secondId]);
  const offer = { ...match, serverId, number: series.number };
  const seating = { firstId: secondId, secondId: firstId };
  const game = {
    ...{ id, ...seating, series, pictures: picturesAfter(ended, seating), showAt: now },
    ...asOrigin(ended),
    ...seatedTerms(termsAgain(ended, "second"), "first", random),
    origins: origins && { first: origins.second, second: origins.first },
    stakes: await stakesAsAnnounced(tx, offer, [firstId, secondId], now),
  };
  await startGames(club, game);
}

/** Takes the points of games that have just been voided out of the later games of their series. */
export async function unscore(
  tx: Db,
  voidedIds: readonly string[],
  { now, redrawFinished }: { now: number; redrawFinished: boolean },
): Promise<void> {
  const voided = sql`from games v where v.id = any (${textArray(voidedIds)})`;
  const seriesId = sql`coalesce(v.series ->> 'id', v.id)`;
  const earlier = sql`${voided} and ${seriesId} = ${games.series} ->> 'id'
    and coalesce((v.series ->> 'number')::int, 1) < (${games.series} ->> 'number')::int`;
  const mended = (side: Side): SQL => {
    const player = side === "first" ? games.firstId : games.secondId;
    const points = sql`case v.outcome when 'draw' then 0.5
      when case when v.first_id = ${player} then 'first' else 'second' end then 1 else 0 end`;
    return sql`(${games.series} ->> ${side}::text)::numeric - (select sum(${points}) ${earlier})`;
  };
  const later = sql`${games.series} is not null and ${games.series} ->> 'id' = any (array(select ${seriesId} ${voided}))
    and exists (select ${earlier})`;
  const series = sql`${games.series} || jsonb_build_object('first', ${mended("first")}, 'second', ${mended("second")})`;
  const running = sql`exists (select from ${games} where ${games.id} = changed.id and ${games.endedAt} is null)`;
  await changeGames(tx, later, { series, showAt: now }, redrawFinished ? undefined : running);
}
