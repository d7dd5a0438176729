import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fullEndgames } from "../../scripts/endgames.js";
import { type Club, MINUTE, newId } from "../../src/club/club.js";
import { type GameRecord, loadGame } from "../../src/club/games/record.js";
import { claimRows } from "../../src/club/jobs/job.js";
import { LISTENERS } from "../../src/club/listeners.js";
import { addMessages } from "../../src/club/messages/messages.js";
import { upsertPlayer } from "../../src/club/players/players.js";
import { type MoveReview, type Review, reviewOf } from "../../src/club/reviews/reviews.js";
import { deepenReview } from "../../src/club/reviews/searches.js";
import { loadReview, type StoredReview } from "../../src/club/reviews/stored.js";
import { subjectOf } from "../../src/club/subjects.js";
import { openDatabase } from "../../src/db/open.js";
import { games as gameRows } from "../../src/db/schema.js";
import { deepenReviewJob } from "../../src/discord/features/jobs.js";
import { Analyst } from "../../src/engine/analyst.js";
import { readBook } from "../../src/engine/book.js";
import { chooseMove } from "../../src/engine/levels.js";
import { playedOut, valueOfMove } from "../../src/engine/opening.js";
import { EnginePool } from "../../src/engine/pool.js";
import { FULL_TABLE_MB } from "../../src/engine/proof-table.js";
import { pick, seededRandom } from "../../src/engine/random.js";
import { NOTABLE_COST } from "../../src/engine/verdicts.js";
import { winnerOf } from "../../src/kalah/ending.js";
import { type Game, type Move, newGame, playAll, replay } from "../../src/kalah/game.js";
import { formatMoves } from "../../src/kalah/notation.js";
import { DEFAULT_RULES, type Rules } from "../../src/kalah/rules.js";
import { mean, percentile, report, timed } from "../figures.js";

const MAX_GAMES = 30;
const LEVELS = [2, 3, 4];
const PERSON = { id: "1", name: "Player", nickname: null };

interface Measured {
  readonly first: Review;
  readonly firstMs: number;
  readonly deep: Review;
  readonly searchedMs: number;
}

/** Reviews games between levels 2 to 4 as the bot does, on one worker and the embedded database. */
export async function reviews({
  games,
  tables,
  rules = DEFAULT_RULES,
}: {
  games: number;
  tables: string[];
  rules?: Rules;
}): Promise<void> {
  const dataDir = mkdtempSync(join(tmpdir(), "kalah-bench-"));
  const database = await openDatabase({ databaseUrl: null, dataDir });
  const endgames = await fullEndgames([DEFAULT_RULES], Number(tables[0]));
  const engine = new EnginePool(1, FULL_TABLE_MB, endgames);
  const club: Club = {
    db: database.db,
    engine,
    listeners: LISTENERS,
    now: Date.now,
    random: seededRandom(1),
  };
  const analyst = new Analyst(readBook());
  analyst.endgames = endgames;
  const all: Measured[] = [];
  let refuted = 0;
  try {
    for (let seed = 1; seed <= Math.min(games, MAX_GAMES); seed++) {
      const record = await store(club, playGame(analyst, rules, seed));
      const measured = await measure(club, record, seed);
      all.push(measured);
      for (const index of toldIn(measured.deep)) {
        const move = measured.deep.moves[index] as MoveReview;
        const fault = move.proven ? null : faultOf(analyst, record, index, move.best as Move);
        if (!fault) continue;
        refuted += 1;
        report`move ${index + 1} of ${record.moves}: ${fault}`;
      }
    }
  } finally {
    await Promise.all([club.engine.close(), database.close()]);
    rmSync(dataDir, { recursive: true });
  }
  const [waits, searches] = [
    all.map((each) => each.firstMs / 1000),
    all.map((each) => each.searchedMs / 1000),
  ];
  report`${all.length} games; the first review after a median of ${percentile(waits, 0.5)} s, at most ${Math.max(...waits)} s`;
  report`first review: ${provenShares(all.map(({ first }) => first))}`;
  report`deepened: ${provenShares(all.map(({ deep }) => deep))}`;
  report`search a game: mean ${mean(searches)} s, at most ${Math.max(...searches)} s`;
  report`unproven turning points that a minute's analysis refutes: ${refuted}`;
}

export function playGame(analyst: Analyst, rules: Rules, seed: number): Game {
  const random = seededRandom(seed);
  const levels = { south: pick(LEVELS, random), north: pick(LEVELS, random) };
  let game = newGame(rules);
  while (game.position.turn)
    game = playAll(game, chooseMove(analyst, game, levels[game.position.turn], 0, random));
  return game;
}

async function store({ db, now }: Club, game: Game): Promise<GameRecord> {
  const [id, moves, at] = [newId(), formatMoves(game), now()];
  const outcome = ({ south: "first", north: "second", draw: "draw" } as const)[
    winnerOf(game.position) ?? "draw"
  ];
  await upsertPlayer(db, PERSON, null);
  await db.insert(gameRows).values({
    id,
    shardKey: 0,
    locale: "en-US",
    firstId: PERSON.id,
    level: 1,
    stakes: "casual",
    rules: game.rules,
    moves,
    step: moves.length,
    clockMs: MINUTE,
    incrementMs: 0,
    firstMs: 0,
    secondMs: 0,
    startedAt: at,
    turnStartedAt: at,
    endedAt: at,
    endReason: "board",
    outcome,
  });
  await addMessages(db, {
    subject: subjectOf("game", id),
    view: "board",
    serverId: null,
    shardKey: 0,
    channelId: "1",
    dueAt: null,
  });
  return (await loadGame(db, id)) as GameRecord;
}

async function measure(club: Club, record: GameRecord, seed: number): Promise<Measured> {
  const open = async (): Promise<Review> => {
    // A different person asks for each review, so that nobody's allowance runs out.
    const review = await reviewOf(club, record, { ...PERSON, id: String(seed) });
    if (!review.ok) throw new Error(`The review was refused: ${review.error.code}`);
    return review.value;
  };
  const [first, firstMs] = await timed(open);
  let deep = first;
  for (; deep.deepening; deep = await open()) {
    await sleep(2);
    for (const claim of await claimRows(club, deepenReviewJob, [record.id])) await deepenReview(club, claim);
  }
  const { searchedMs } = (await loadReview(club.db, record.id)) as StoredReview;
  return { first, firstMs, deep, searchedMs };
}

/** What is wrong with a review's advice according to a minute's analysis, or null if nothing is. */
function faultOf(analyst: Analyst, record: GameRecord, index: number, advice: Move): string | null {
  const game = playedOut(replay(record, record.moves.slice(0, index)));
  const analyse = (position: Game) => analyst.analyse(position, { ms: MINUTE / 3 });
  const played = valueOfMove(game, record.moves.charAt(index), analyse).value;
  const advised = valueOfMove(game, advice, analyse).value;
  const { best, value } = analyse(game);
  if (advised - played < NOTABLE_COST) return `${advice} is no better than the move played`;
  return best !== advice && value - advised >= NOTABLE_COST
    ? `a mistake, but ${best} is better than ${advice}`
    : null;
}

/** The indexes of the mistakes that a review's story tells. */
function toldIn({ story, moves }: Review): number[] {
  return story.flatMap(({ index }) => (moves[index]?.mistake ? index : []));
}

function provenShares(all: readonly Review[]): string {
  const share = (moves: readonly MoveReview[]): string => {
    const proven = moves.filter((move) => move.proven).length;
    return `${proven} of ${moves.length} (${Math.floor((100 * proven) / Math.max(1, moves.length))}%)`;
  };
  const points = all.flatMap((review) => toldIn(review).map((index) => review.moves[index] as MoveReview));
  return `${share(all.flatMap(({ moves }) => moves as MoveReview[]))} moves and ${share(points)} turning points proven`;
}
