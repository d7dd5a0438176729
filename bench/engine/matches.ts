import { fullEndgames } from "../../scripts/endgames.js";
import { drawDeal } from "../../src/club/games/deals.js";
import { Analyst } from "../../src/engine/analyst.js";
import { readBook } from "../../src/engine/book.js";
import { chooseBySkill, chooseMove, TOP_LEVEL } from "../../src/engine/levels.js";
import { playedOut } from "../../src/engine/opening.js";
import { pick, seededRandom } from "../../src/engine/random.js";
import { winnerOf } from "../../src/kalah/ending.js";
import { type Game, legalMoves, type Move, newGame, playAll, replay } from "../../src/kalah/game.js";
import { formatPosition } from "../../src/kalah/notation.js";
import { DEFAULT_RULES } from "../../src/kalah/rules.js";
import { mean, report, timed } from "../figures.js";
import { AnalyseProcess } from "./protocol.js";

type Chooser = (game: Game) => Move | Promise<Move>;

class Contestant {
  readonly times: number[] = [];
  constructor(private readonly choose: Chooser) {}

  async move(game: Game): Promise<Move> {
    const [move, ms] = await timed(() => this.choose(game));
    this.times.push(ms);
    return move;
  }
}

/** Returns South's score: 1, 0.5 or 0. */
async function playGame(start: Game, south: Contestant, north: Contestant): Promise<number> {
  let game = start;
  while (game.position.turn)
    game = playAll(game, await (game.position.turn === "south" ? south : north).move(game));
  return { south: 1, draw: 0.5, north: 0 }[winnerOf(game.position) ?? "draw"];
}

/** Plays a match, with each start from both seats, and returns the score as text. */
async function playMatch(
  one: Contestant,
  other: Contestant,
  games: number,
  start: () => Game,
): Promise<string> {
  const results: number[] = [];
  while (results.length < games) {
    const opening = start();
    results.push(await playGame(opening, one, other), 1 - (await playGame(opening, other, one)));
  }
  const tally = [1, 0.5, 0].map((wanted) => results.filter((result) => result === wanted).length);
  return `${(100 * mean(results)).toFixed(1)}% of ${results.length} games (${tally.join("-")})`;
}

/** Alpha-beta on the store difference, deepened while the next depth is likely to fit the time. */
function baseline(ms: number): Chooser {
  return (game) => {
    const start = performance.now();
    for (let moves = 1; ; moves++) {
      const move = chooseBySkill(playedOut(game), { moves, evaluates: false, noise: 0 }, null, () => 0);
      if (moves > 60 || performance.now() - start > ms * 0.6) return move;
    }
  };
}

export async function matches({
  engine: commands,
  games,
  ms,
}: {
  engine: string[];
  games: number;
  ms: number;
}): Promise<void> {
  const sixSeeds = newGame({ ...DEFAULT_RULES, seeds: 6 });
  const chooserFor =
    (engine: AnalyseProcess, time: number): Chooser =>
    async (game) =>
      (await engine.ask({ rules: game.rules, position: formatPosition(game.position), ms: time })).best;
  // Build the endgame tables now, so that our engine's process only has to load them.
  await fullEndgames();
  for (const command of commands.length > 0 ? commands : [null]) {
    const [ours, theirs] = [new AnalyseProcess(), command === null ? null : new AnalyseProcess(command)];
    for (const engine of [ours, theirs]) await (engine && chooserFor(engine, ms)(sixSeeds));
    for (const share of [1, 0.1]) {
      const random = seededRandom(11);
      const start = (): Game =>
        [1, 2, 3].reduce((game) => playAll(game, pick(legalMoves(game), random)), sixSeeds);
      const [us, them] = [
        new Contestant(chooserFor(ours, ms * share)),
        new Contestant(theirs ? chooserFor(theirs, ms) : baseline(ms)),
      ];
      const score = await playMatch(us, them, games, start);
      report`${command ?? "baseline"}, ${ms * share} ms against ${ms}: ${score}; mean time taken ${mean(us.times)} against ${mean(them.times)} ms`;
    }
    for (const engine of [ours, theirs]) engine?.close();
  }
}

export async function ladder({ games }: { games: number }): Promise<void> {
  const analyst = new Analyst(readBook());
  analyst.endgames = await fullEndgames();
  const random = seededRandom(12);
  const at = (level: number): Contestant =>
    new Contestant((game) =>
      level === 0 ? pick(legalMoves(game), random) : chooseMove(analyst, game, level, 1000, random),
    );
  const avalanche = { ...DEFAULT_RULES, capture: "avalanche" } as const;
  const starts = {
    default: () => newGame(DEFAULT_RULES),
    avalanche: () => replay({ rules: avalanche, startPosition: drawDeal(avalanche, random) }),
  };
  for (const [name, start] of Object.entries(starts)) {
    for (let level = 1; level <= TOP_LEVEL; level++) {
      const score = await playMatch(
        at(level),
        at(level - 1),
        level < TOP_LEVEL ? games * 10 : games / 2,
        start,
      );
      report`${name}: level ${level} against ${level === 1 ? "random play" : `level ${level - 1}`}: ${score}`;
    }
  }
}

/**
 * The top level moves first in the default game. Its proof table is cleared before each game, as in a new
 * worker.
 */
export async function unbeaten({ games }: { games: number }): Promise<void> {
  const [analyst, rival] = [new Analyst(readBook()), new Analyst(readBook())];
  const random = seededRandom(13);
  let unproven = 0;
  const top = new Contestant((game) => {
    const { best, wins } = analyst.analyse(game, { ms: 1000, goal: "win" });
    if (!wins && legalMoves(game).length > 1) unproven += 1;
    return best;
  });
  const opponents: Chooser[] = [
    (game) => pick(legalMoves(game), random),
    ...[1, 2, 3, 4, 5].map(
      (level): Chooser =>
        (game) =>
          chooseMove(rival, game, level, 0, random),
    ),
    baseline(3),
    (game) => chooseMove(rival, game, TOP_LEVEL, 10, random),
    (game) =>
      random() < 0.15 ? pick(legalMoves(game), random) : chooseMove(rival, game, TOP_LEVEL, 10, random),
  ];
  let wins = 0;
  for (let game = 0; game < games * 5; game++) {
    analyst.prover.table.clear();
    if (
      (await playGame(
        newGame(DEFAULT_RULES),
        top,
        new Contestant(opponents[game % opponents.length] as Chooser),
      )) === 1
    )
      wins += 1;
  }
  report`won ${wins} of ${games * 5}; ${unproven} of ${top.times.length} moves were not proven to win; slowest move ${Math.max(...top.times)} ms`;
}
