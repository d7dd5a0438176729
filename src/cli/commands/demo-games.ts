import { type Club, DAY, inTransaction, type Person, shardKeyOf } from "../../club/club.js";
import { type GameRecord, loadGame } from "../../club/games/record.js";
import { type NewGame, newGameRow } from "../../club/games/start.js";
import { outcomeOnBoard } from "../../club/games/turns.js";
import { insertGames } from "../../club/games/writer.js";
import { addMessages } from "../../club/messages/messages.js";
import { upsertPlayer } from "../../club/players/players.js";
import { rateFinishedGame } from "../../club/ratings/rate-game.js";
import { saveReview } from "../../club/reviews/stored.js";
import { subjectOf } from "../../club/subjects.js";
import { replay } from "../../kalah/game.js";
import { DEFAULT_RULES } from "../../kalah/rules.js";
import type { Side } from "../../kalah/sides.js";
import type { Channel } from "../../sandbox/types.js";

/** One a day against level 2, oldest first, moving first and second by turns. Level 1 played four, and level 3 the rest. */
const GAMES = [
  "CFfCaEdBcAaEfCFaBeBfdEAc",
  "CAceCaDfCdDBfbEfFcAaEfDdBfeAf",
  "FbdEeCfDdEbAaCbFfefaEFAcBfdfe",
  "EeAfBcfbEFdCaFDfFAEeDCdfFcEDfefdFAaDcB",
  "CDbdBEaeADFbCFEecFDfFE",
  "CBcdAeAaFfFCFBbAfefaDdFEfcFBaAfbBcCdfeDf",
  "CDbcBeADEaecFeCFB",
  "CBceDbcFabEcfAECFdDAfeBfbEcfefadec",
];
const LEVEL = 2;
/** Enough to prove the second half of a game, and short enough that nobody's first move waits for it. */
const REVIEW_MS = 400;

/** Each is a winner and a loser, by their place among three rivals. The first is far ahead after these games. */
const EARLIER = ["01", "12", "02", "21", "01", "12", "02", "01", "02"];
/** In each of these weeks an outsider beats the first, which makes a winner, a climb and an upset. */
const LAST_WEEK = ["20", "21", "01"];
const THIS_WEEK = ["10", "02", "12", "12"];
const TERMS = { rules: DEFAULT_RULES, startPosition: null, clockMs: DAY, incrementMs: null };

type Played = Pick<
  NewGame,
  "serverId" | "channelId" | "firstId" | "secondId" | "level" | "stakes" | "shared"
>;

function outcomeOf(moves: string): Side | "draw" {
  return outcomeOnBoard(replay(TERMS, moves)) ?? "draw";
}

/** Stores a finished game whose board was never posted. */
async function addGame({ db }: Club, played: Played, moves: string, endedAt: number): Promise<GameRecord> {
  const { serverId, channelId } = played;
  const place = { serverId, channelId, shardKey: shardKeyOf(serverId), locale: "en-US", canPost: false };
  const row = newGameRow({ ...place, ...TERMS, ...played }, endedAt);
  const stopped = { deadline: null, alertAt: null, thinkAt: null, pausedAt: null, pauseReason: null };
  await insertGames(db, [
    { ...row, ...stopped, moves, step: moves.length, endedAt, endReason: "board", outcome: outcomeOf(moves) },
  ]);
  await addMessages(db, { ...place, subject: subjectOf("game", row.id), view: "board", dueAt: null });
  return (await loadGame(db, row.id)) as GameRecord;
}

/** Gives somebody a week of reviewed games against the computer, so that the demo has something to coach. */
export async function addPastGames(club: Club, person: Person): Promise<void> {
  const { db, engine } = club;
  await upsertPlayer(db, person, null);
  const alone = { serverId: null, channelId: "0", level: LEVEL, stakes: "casual", shared: false } as const;
  for (const [index, moves] of GAMES.entries()) {
    const endedAt = club.now() - (GAMES.length - index) * DAY;
    const [firstId, secondId] = index % 2 === 0 ? [person.id, null] : [null, person.id];
    const record = await addGame(club, { ...alone, firstId, secondId }, moves, endedAt);
    const review = await engine.review({ game: record.game, ms: REVIEW_MS, totalMs: REVIEW_MS });
    await saveReview(db, record, undefined, { ...review, deepenAt: null });
  }
}

/**
 * Gives three people rated games in a channel, so that the first recap has something to tell. That recap is of last
 * week if the demo starts early on a Monday, and otherwise of this one, so both weeks get games.
 */
export async function addRivalry(
  club: Club,
  { id, guildId }: Channel,
  rivals: readonly Person[],
): Promise<void> {
  for (const person of rivals) await upsertPlayer(club.db, person, null);
  const decided = GAMES.filter((moves) => outcomeOf(moves) !== "draw").reverse();
  const here = { serverId: guildId, channelId: id, stakes: "rated", shared: true } as const;
  for (const [weeksAgo, results] of [...[THIS_WEEK, LAST_WEEK, EARLIER].entries()].reverse()) {
    const endedAt = club.now() - weeksAgo * 7 * DAY;
    for (const [index, result] of results.entries()) {
      const moves = decided[index % decided.length] as string;
      const ids = [...result].map((place) => rivals[Number(place)]?.id);
      const [firstId = null, secondId = null] = outcomeOf(moves) === "first" ? ids : ids.reverse();
      const at = endedAt - results.length + index;
      const ended = await addGame(club, { ...here, firstId, secondId }, moves, at);
      await inTransaction(club, (club) => rateFinishedGame(club, { ended, at }));
    }
  }
}
