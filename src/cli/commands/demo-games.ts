import { type Club, DAY, type Person } from "../../club/club.js";
import { type GameRecord, loadGame } from "../../club/games/record.js";
import { newGameRow } from "../../club/games/start.js";
import { insertGames } from "../../club/games/writer.js";
import { addMessages } from "../../club/messages/messages.js";
import { upsertPlayer } from "../../club/players/players.js";
import { saveReview } from "../../club/reviews/stored.js";
import { subjectOf } from "../../club/subjects.js";
import { winnerOf } from "../../kalah/ending.js";
import { replay } from "../../kalah/game.js";
import { DEFAULT_RULES } from "../../kalah/rules.js";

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

/** Gives somebody a week of reviewed games against the computer, so that the demo has something to coach. */
export async function addPastGames(club: Club, person: Person): Promise<void> {
  const { db, engine } = club;
  await upsertPlayer(db, person, null);
  const place = { serverId: null, shardKey: 0, channelId: "0", locale: "en-US", canPost: false };
  const terms = { rules: DEFAULT_RULES, startPosition: null, clockMs: DAY, incrementMs: null };
  for (const [index, moves] of GAMES.entries()) {
    const endedAt = club.now() - (GAMES.length - index) * DAY;
    const [firstId, secondId] = index % 2 === 0 ? [person.id, null] : [null, person.id];
    const players = { firstId, secondId, level: LEVEL, stakes: "casual", shared: false } as const;
    const row = newGameRow({ ...place, ...terms, ...players }, endedAt);
    const game = replay(terms, moves);
    const outcome = ({ south: "first", north: "second", draw: "draw" } as const)[
      winnerOf(game.position) ?? "draw"
    ];
    const stopped = { deadline: null, alertAt: null, thinkAt: null, pausedAt: null, pauseReason: null };
    await insertGames(db, [
      { ...row, ...stopped, moves, step: moves.length, endedAt, endReason: "board", outcome },
    ]);
    await addMessages(db, { ...place, subject: subjectOf("game", row.id), view: "board", dueAt: null });
    const review = await engine.review({ game, ms: REVIEW_MS, totalMs: REVIEW_MS });
    await saveReview(db, (await loadGame(db, row.id)) as GameRecord, undefined, {
      ...review,
      deepenAt: null,
    });
  }
}
