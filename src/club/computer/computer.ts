import { createHash } from "node:crypto";
import { and, eq, isNotNull, isNull } from "drizzle-orm";
import { transact } from "../../db/database.js";
import { games, players } from "../../db/schema.js";
import { TOP_LEVEL } from "../../engine/levels.js";
import type { Move } from "../../kalah/game.js";
import { replay } from "../../kalah/game.js";
import { succeed } from "../../kalah/result.js";
import { sideAt } from "../../kalah/sides.js";
import { type Club, newId, type Person, type Place, SECOND } from "../club.js";
import { changeGame } from "../games/change.js";
import { actAsPlayer, currentGame, makeMove, type PlayerAction } from "../games/play.js";
import { type GameRecord, loadGame, playedBy, waitsFor } from "../games/record.js";
import { chooseSeating, type FirstChoice, startGame } from "../games/start.js";
import { resolveTerms, type TermsRequest } from "../games/terms.js";
import { beginTurn } from "../games/turns.js";
import { upsertPlayer } from "../players/players.js";
import { markRedrawDue, postAt } from "../posts.js";
import { type ClubResult, refuse } from "../refusal.js";
import { settingsForPlay, upsertServer } from "../servers/servers.js";
import { spendSearch } from "./search-budget.js";

export const LEVELS = Array.from({ length: TOP_LEVEL }, (_, index) => index + 1);

const MAX_GAMES = 5;
const THINK_MS = SECOND;
/** For somebody who has used up their search time. */
const SHORT_THINK_MS = 50;
const HINT_MS = 500;

/** Starts a game against the computer, by default one level above the highest that the player has beaten. */
export async function playComputer(
  club: Club,
  place: Place,
  person: Person,
  {
    level,
    first,
    termsRequest,
    rematchOf,
  }: { level?: number; first: FirstChoice; termsRequest: TermsRequest; rematchOf?: string },
): Promise<ClubResult<GameRecord>> {
  return transact(club.db, async (tx) => {
    const settings = await settingsForPlay(tx, place);
    if (!settings.ok) return settings;
    await upsertServer(tx, place);
    await upsertPlayer(tx, person, place.serverId);
    const id = rematchOf ? rematchIdOf(rematchOf) : newId();
    if (rematchOf && (await loadGame(tx, id))) return refuse("rematch-exists");
    const running = await tx.$count(
      games,
      and(playedBy(person.id), isNotNull(games.level), isNull(games.endedAt)),
    );
    if (running >= MAX_GAMES) return refuse("too-many-games", { limit: MAX_GAMES });
    const game = {
      ...postAt(place),
      ...resolveTerms(termsRequest, settings.value.rules),
      ...chooseSeating(club, first, person.id, null),
    };
    const [player] = await tx.select().from(players).where(eq(players.id, person.id));
    const nextLevel = Math.min((player?.bestLevel ?? 0) + 1, TOP_LEVEL);
    await startGame(
      tx,
      { ...game, id, level: level ?? nextLevel, stakes: "casual", needsThread: settings.value.threaded },
      club.now(),
    );
    return succeed((await loadGame(tx, id)) as GameRecord);
  });
}

/**
 * Makes one move for the computer. It holds no lock while searching, and drops the move if the game has moved
 * on.
 */
export async function computerMove(club: Club, gameId: string): Promise<void> {
  const record = await loadGame(club.db, gameId);
  if (!record?.level || !waitsFor(record, null)) return;
  const { game, level, step, firstId, secondId } = record;
  const withinBudget = level < TOP_LEVEL || (await spendSearch(club, firstId ?? secondId ?? "", THINK_MS)).ok;
  const move = await choose(club, { game, level, ms: withinBudget ? THINK_MS : SHORT_THINK_MS });
  await makeMove(club, { gameId, playerId: null, step }, move);
  await markRedrawDue(club, "game", gameId);
}

/** Retries once, because the pool replaces a worker that has died. */
function choose(club: Club, task: Pick<GameRecord, "game"> & { level: number; ms: number }): Promise<Move> {
  const attempt = (): Promise<Move> =>
    club.engine.choose({ ...task, seed: Math.floor(club.random() * 2 ** 31) });
  return attempt().catch(attempt);
}

/** The move is null if the click was stale or the game is over. */
export async function hint(
  club: Club,
  action: PlayerAction & { playerId: string },
): Promise<ClubResult<{ record: GameRecord; move: Move | null }>> {
  const found = await currentGame(club, action);
  if (!found.ok) return found;
  const record = found.value;
  if (record.level === null) return refuse("computer-only");
  if (record.endedAt !== null || record.step !== action.step) return succeed({ record, move: null });
  if (!waitsFor(record, action.playerId)) return refuse("not-your-turn");
  const spent = await spendSearch(club, action.playerId, HINT_MS);
  if (!spent.ok) return spent;
  const aided = await changeGame(club, record.id, (current) =>
    succeed(current.aided ? null : { aided: true }),
  );
  if (!aided.ok) return aided;
  return succeed({
    record: aided.value,
    move: await choose(club, { game: record.game, level: TOP_LEVEL, ms: HINT_MS }),
  });
}

/** Takes back the player's last move, and whatever the computer has played since. */
export function undo(club: Club, action: PlayerAction): Promise<ClubResult<GameRecord>> {
  return actAsPlayer(club, action, (record, side, now) => {
    if (record.level === null) return refuse("computer-only");
    const last = record.game.history.findLastIndex(
      (report, index) => sideAt(record.game, report.seat, index) === side,
    );
    if (last < 0) return refuse("nothing-to-undo");
    const game = replay(record, record.moves.slice(0, last));
    return succeed({ game, step: record.step + 1, aided: true, ...beginTurn(record, game, now) });
  });
}

/** The same for every click on one Rematch button, so that a double click starts one game. */
function rematchIdOf(gameId: string): string {
  return createHash("sha1").update(gameId).digest().toString("hex", 0, 6);
}
