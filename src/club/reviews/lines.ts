import type { Move } from "../../kalah/game.js";
import type { Lines } from "../../kalah/reasons/reasons.js";
import { succeed } from "../../kalah/result.js";
import { type Club, type Person, SECOND } from "../club.js";
import { type GameRecord, gameAt } from "../games/record.js";
import { type CostlyWork, inTurn } from "../limits/costly.js";
import { upsertPlayer } from "../players/players.js";
import { type ClubResult, refuse } from "../refusal.js";
import { guardFor, spoiledBy } from "../study/guard.js";

// The lines of best play that a review does not store.

const LINES_COST: CostlyWork = { uses: "engine", ms: SECOND / 2 };
const MAX_REMEMBERED = 200;

/** The latest searches. Each step of Show me asks again, and must get the same lines without paying again. */
const remembered = new Map<string, unknown>();

/** Runs a search at the person's expense, unless one with this key is remembered. */
export async function searchOnce<T>(
  club: Club,
  person: Person,
  { key, cost }: { key: string; cost: CostlyWork },
  search: () => Promise<T>,
): Promise<ClubResult<T>> {
  if (remembered.has(key)) return succeed(remembered.get(key) as T);
  await upsertPlayer(club.db, person, null);
  const found = await inTurn(club, person.id, cost, search);
  if (found.ok) remembered.set(key, found.value);
  if (remembered.size > MAX_REMEMBERED) remembered.delete(remembered.keys().next().value as string);
  return found;
}

export interface Choice {
  readonly record: GameRecord;
  /** How many moves were made before the choice. */
  readonly index: number;
  readonly played: Move;
  readonly better: Move;
}

/** The lines after two moves, if the person may see them. They are searched for unless `stored` begins with those moves. */
export async function linesFor(
  club: Club,
  person: Person,
  { record, index, played, better }: Choice,
  stored: Lines | undefined,
): Promise<ClubResult<Lines>> {
  const game = gameAt(record, index);
  const key = ["lines", record.id, index, played, better].join();
  const found =
    stored?.played[0] === played && stored.better[0] === better
      ? succeed(stored)
      : await searchOnce(club, person, { key, cost: LINES_COST }, () =>
          club.engine.lines({ game, played, better, ms: LINES_COST.ms }),
        );
  if (!found.ok) return found;
  const spoiled = spoiledBy(await guardFor(club, person.id, record.serverId), game, found.value);
  return spoiled ? refuse(spoiled) : found;
}
