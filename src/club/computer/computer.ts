import { isDeepStrictEqual } from "node:util";
import { and, desc, eq, isNotNull, isNull, sql } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { games, players } from "../../db/schema.js";
import { TOP_LEVEL } from "../../engine/levels.js";
import { replay } from "../../kalah/game.js";
import { succeed } from "../../kalah/result.js";
import { DEFAULT_RULES } from "../../kalah/rules.js";
import { type Club, inTransaction, newId, type Person, type Place, SECOND } from "../club.js";
import type { GameEnd } from "../games/events.js";
import { actAsPlayer, type PlayerAction } from "../games/play.js";
import { asOrigin, type GameRecord, type GameRow, loadGame, playedBy, playerOn } from "../games/record.js";
import { seatedTerms, termsAgain } from "../games/seated-terms.js";
import { picturesAfter, type Series } from "../games/series.js";
import { chooseSeating, type FirstChoice, idAfter, sideIn, startGames } from "../games/start.js";
import { takenBack } from "../games/takeback.js";
import { chosenPosition, type UnratedReason, whyUnrated } from "../games/terms.js";
import { resolveTerms, type SettledTerms, type TermsRequest } from "../games/terms-request.js";
import { type Cost, spend } from "../limits/allowance.js";
import { loadPlayer, upsertPlayer } from "../players/players.js";
import { type ClubResult, refuse } from "../refusal.js";
import { settingsForPlay, settingsOf, upsertServer } from "../servers/servers.js";
import { mayAdvise } from "../study/guard.js";

export const LEVELS = Array.from({ length: TOP_LEVEL }, (_, index) => index + 1);

const MAX_GAMES = 5;
/** A game is kept for good, and so costs more than the moment that it takes to start. */
const GAME_COST: Cost = { ms: 2 * SECOND };
/** A second tap within this time starts no second game, since the first answer may just be slow. */
const DOUBLE_TAP_MS = 15 * SECOND;

export interface ComputerRequest {
  readonly level?: number;
  readonly first: FirstChoice;
  readonly termsRequest: TermsRequest | SettledTerms;
  /** The player's own locale, since nobody else plays on this board. */
  readonly locale: string;
  readonly rematchOf?: string;
  /** The game on whose board another level was chosen. */
  readonly follows?: string;
  readonly series?: Series | null;
  /** False for private practice. */
  readonly shared?: boolean;
  /** Set by a button, so that a double tap starts only one game. */
  readonly once?: boolean;
}

/** From a guarded position the computer could only move at random, so such a game is refused at once. */
async function mayStart(
  club: Club,
  place: Place,
  person: Person,
  request: TermsRequest | SettledTerms,
): Promise<ClubResult<null>> {
  const startPosition = "again" in request ? chosenPosition(request.again) : request.startPosition;
  if (!startPosition) return succeed(null);
  return mayAdvise(club, person.id, replay({ rules: DEFAULT_RULES, startPosition }), "hint", place.serverId);
}

/** Starts a game against the computer, by default one level above the highest that the player has beaten. */
export async function playComputer(
  club: Club,
  place: Place,
  person: Person,
  request: ComputerRequest,
): Promise<ClubResult<GameRecord>> {
  const { level, first, termsRequest, locale, rematchOf, series = null, shared = true, once } = request;
  const earlierId = rematchOf ?? request.follows;
  const allowed = await mayStart(club, place, person, termsRequest);
  if (!allowed.ok) return allowed;
  return inTransaction(club, async (club, tx) => {
    // Nobody else sees private practice, so it needs no thread, and may be in any channel.
    const settings = shared
      ? await settingsForPlay(tx, place)
      : succeed({ ...(await settingsOf(tx, place.serverId)), threaded: false });
    if (!settings.ok) return settings;
    // The server's clock is for games between people.
    const terms = resolveTerms(termsRequest, { ...settings.value, clock: null });
    if (!terms.ok) return terms;
    await upsertServer(tx, place);
    await upsertPlayer(tx, person, place.serverId);
    const id = rematchOf ? idAfter(rematchOf) : newId();
    if (rematchOf && (await loadGame(tx, id))) return refuse("rematch-exists");
    // The upsert has locked the player, so a second tap waits here and then sees the first one's game.
    const running = await tx
      .select({ startedAt: games.startedAt, step: games.step, level: games.level, rules: games.rules })
      .from(games)
      .where(and(playedBy(person.id), isNotNull(games.level), isNull(games.endedAt)));
    const recent = running.filter(
      ({ startedAt, rules }) =>
        club.now() - startedAt < DOUBLE_TAP_MS && isDeepStrictEqual(rules, terms.value.rules),
    );
    if (once && recent.some((game) => game.step === 0 || game.level === level)) return refuse("just-started");
    if (running.length >= MAX_GAMES) return refuse("too-many-games", { limit: MAX_GAMES });
    const spent = await spend(club, person.id, GAME_COST);
    if (!spent.ok) return spent;
    const seating = chooseSeating(club, first, person.id, null);
    const nextLevel = Math.min(((await loadPlayer(tx, person.id))?.bestLevel ?? 0) + 1, TOP_LEVEL);
    const earlier = earlierId ? await loadGame(tx, earlierId) : null;
    await startGames(club, {
      ...asOrigin(place),
      ...seatedTerms(terms.value, sideIn(seating, person.id), club.random),
      ...seating,
      ...{ id, locale, series, shared },
      level: level ?? nextLevel,
      pictures: earlier && picturesAfter(earlier, seating),
      afterLoss: await lostLastGame(tx, person.id),
      stakes: "casual",
      needsThread: settings.value.threaded,
    });
    return succeed((await loadGame(tx, id)) as GameRecord);
  });
}

/** Plays another level on the terms of an earlier game. The player moves first, or keeps their side of a chosen position. */
export function playLevel(
  club: Club,
  place: Place,
  person: Person,
  { earlier, level, locale }: { earlier: GameRecord; level: number; locale: string },
): Promise<ClubResult<GameRecord>> {
  const side = sideIn(earlier, person.id);
  return playComputer(club, place, person, {
    ...{ level, locale, follows: earlier.id, shared: earlier.shared, once: true },
    first: chosenPosition(earlier) && side === "second" ? "opponent" : "me",
    termsRequest: { again: termsAgain(earlier, side, { newDeal: true }) },
  });
}

type Result = Pick<GameRow, "firstId" | "secondId" | "level" | "outcome">;

/** Who won a game against the computer. Null for a draw, a game without a result, and a game between people. */
export function winnerAgainstComputer(row: Result): "player" | "computer" | null {
  if (row.level === null || row.outcome === null || row.outcome === "draw") return null;
  return playerOn(row, row.outcome) === null ? "computer" : "player";
}

async function lostLastGame(db: Db, playerId: string): Promise<boolean> {
  const [last] = await db
    .select({ firstId: games.firstId, secondId: games.secondId, level: games.level, outcome: games.outcome })
    .from(games)
    .where(and(playedBy(playerId), isNotNull(games.level), isNotNull(games.outcome)))
    .orderBy(desc(games.endedAt))
    .limit(1);
  return last !== undefined && winnerAgainstComputer(last) === "computer";
}

export type NoLevelReason = UnratedReason | "aided" | "random-move";

/** Why a win in this game does not count as beating its level. */
export function whyNoLevel(record: GameRecord): NoLevelReason | null {
  return whyUnrated(record) ?? (record.aided ? "aided" : record.movedAtRandom ? "random-move" : null);
}

/** Whether the game's player has yet to beat its level, or a higher one. */
export function isLevelUnbeaten({ level, firstDetails, secondDetails }: GameRecord): boolean {
  return level !== null && level > ((firstDetails ?? secondDetails)?.bestLevel ?? 0);
}

/** Whether a hint or an undo would stop a win from counting as a new level beaten. */
export function aidCostsLevel(record: GameRecord): boolean {
  return isLevelUnbeaten(record) && !whyNoLevel(record);
}

/** Takes back the player's last move, and whatever the computer has played since. */
export function undo(club: Club, action: PlayerAction): Promise<ClubResult<GameRecord>> {
  return actAsPlayer(club, action, (record, side, now) => {
    if (record.level === null) return refuse("computer-only");
    const change = takenBack(record, side, now);
    return change.ok ? succeed({ aided: true, ...change.value }) : change;
  });
}

/** Records the computer's level if the player has just beaten it unaided. */
export async function recordLevelBeaten({ db }: Club, { ended }: GameEnd): Promise<void> {
  const { level, firstId, secondId } = ended;
  if (winnerAgainstComputer(ended) !== "player" || whyNoLevel(ended)) return;
  await db
    .update(players)
    .set({ bestLevel: sql`greatest(${players.bestLevel}, ${level})` })
    .where(eq(players.id, firstId ?? secondId ?? ""));
}
