import { and, eq, isNull } from "drizzle-orm";
import { games } from "../../db/schema.js";
import type { Hint } from "../../engine/hint.js";
import type { Lines } from "../../kalah/reasons/reasons.js";
import { succeed } from "../../kalah/result.js";
import type { Club } from "../club.js";
import { actAsPlayer, currentGame, type PlayerAction } from "../games/play.js";
import { type GameRecord, waitsFor } from "../games/record.js";
import { changeGames } from "../games/writer.js";
import { type CostlyWork, inTurn } from "../limits/costly.js";
import { type ClubResult, refuse } from "../refusal.js";
import { guardFor, spoiledBy } from "../study/guard.js";

const HINT_COST: CostlyWork = { uses: "engine", ms: 700 };
/** More than any game has moves, so only hints for lines that were undone long ago are forgotten. */
const MAX_HINTED = 200;

/** Saves a hint for this step with the game, so that every board shows it. */
export async function hint(
  club: Club,
  action: PlayerAction & { playerId: string },
): Promise<ClubResult<GameRecord>> {
  const found = await currentGame(club, action);
  if (!found.ok) return found;
  const record = found.value;
  const { game, step } = record;
  if (record.level === null) return refuse("computer-only");
  if (record.endedAt !== null || step !== action.step || record.hint?.step === step) return found;
  if (!waitsFor(record, action.playerId)) return refuse("not-your-turn");
  const search = (): Promise<Hint> => club.engine.hint({ game, ms: HINT_COST.ms });
  // A second try may succeed, because the pool replaces a worker that has died.
  const searched = await inTurn(club, action.playerId, HINT_COST, () => search().catch(search));
  if (!searched.ok) return searched;
  const guard = await guardFor(club, action.playerId, record.serverId);
  const spoiled = guard(game, "hint");
  if (spoiled) return refuse(spoiled);
  const { lines, ...bare } = searched.value;
  const shown = lines && !spoiledBy(guard, game, lines) ? searched.value : bare;
  await remember(club, record, shown.move);
  return actAsPlayer(club, { ...action, read: undefined }, () =>
    succeed({ aided: true, hint: { step, ...shown } }),
  );
}

/** A hint is kept as the moves that lead to it and then its own. So neither a move nor an undo has anything to update. */
async function remember({ db }: Club, { id, step, moves, hinted }: GameRecord, move: string): Promise<void> {
  await changeGames(db, and(eq(games.id, id), eq(games.step, step), isNull(games.endedAt)), {
    hinted: [...new Set([...(hinted ?? []), moves + move])].slice(-MAX_HINTED),
  });
}

/** The lines behind the hint that a game shows at this step. The guard is asked again, as games have moved on. */
export async function hintLines(
  club: Club,
  { game, hint, step, endedAt, serverId }: GameRecord,
  asked: { playerId: string; step: number },
): Promise<ClubResult<Lines>> {
  if (!hint?.lines || endedAt !== null || hint.step !== step || asked.step !== step)
    return refuse("hint-over");
  const spoiled = spoiledBy(await guardFor(club, asked.playerId, serverId), game, hint.lines);
  return spoiled ? refuse(spoiled) : succeed(hint.lines);
}
