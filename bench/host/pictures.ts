import { monitorEventLoopDelay } from "node:perf_hooks";
import { saveMemory } from "../../src/cli/runtime/memory.js";
import { Painter, type Picture } from "../../src/discord/ui/picture/painter.js";
import { pick, seededRandom } from "../../src/engine/random.js";
import { PIT_COUNT } from "../../src/kalah/board.js";
import { type Game, legalMoves, playAll, replay } from "../../src/kalah/game.js";
import { MAX_SEEDS } from "../../src/kalah/notation.js";
import { DEFAULT_RULES, type Rules } from "../../src/kalah/rules.js";
import type { Setup } from "../../src/kalah/setup.js";
import { percentile, report, timed } from "../figures.js";

const bottom = "south";
const rules: Rules = { ...DEFAULT_RULES, finish: "play-out" };

/** A random game after each of its turns. The players take half of their extra moves, so that chains occur. */
function turnsOf(setup: Setup, random: () => number): Game[] {
  const turns: Game[] = [];
  for (let game = replay(setup); game.position.turn; ) {
    const { turn } = game.position;
    const options = legalMoves(game).map((move) => playAll(game, move));
    const again = options.findLast(({ position }) => position.turn === turn);
    game = again && random() < 0.5 ? again : pick(options, random);
    if (game.position.turn !== turn) turns.push(game);
  }
  return turns;
}

function fullestStart(random: () => number): Setup {
  const pits = Array.from({ length: PIT_COUNT }, () => 0);
  for (let seed = 0; seed < MAX_SEEDS; seed++) {
    const pit = Math.floor(random() * PIT_COUNT);
    pits[pit] = (pits[pit] ?? 0) + 1;
  }
  return { rules, startPosition: { pits, turn: "south" } };
}

async function measure(
  name: string,
  games: readonly Game[],
  draw: (game: Game) => Promise<Picture>,
): Promise<void> {
  const [times, sizes]: [number[], number[]] = [[], []];
  const start = process.cpuUsage();
  for (const game of games) {
    const [{ data }, ms] = await timed(() => draw(game));
    times.push(ms);
    sizes.push(data.length / 1000);
  }
  const { user, system } = process.cpuUsage(start);
  const spread = (values: number[]): string =>
    [0.5, 0.99, 1].map((share) => Math.round(percentile(values, share))).join(", ");
  report`${name} (${games.length}): ${spread(times)} ms; ${spread(sizes)} KB; ${(user + system) / 1000 / games.length} ms of processor time each`;
}

export async function pictures({ games }: { games: number }): Promise<void> {
  const random = seededRandom(1);
  const played = (setup: () => Setup, count: number): Game[][] =>
    Array.from({ length: Math.ceil(count) }, () => turnsOf(setup(), random));
  const sets = {
    "4 seeds": played(() => ({ rules, startPosition: null }), games / 20),
    "7 seeds": played(() => ({ rules: { ...rules, seeds: 7 }, startPosition: null }), games / 20),
    [`${MAX_SEEDS} seeds in all`]: played(() => fullestStart(random), games / 100),
  };
  const turns = sets["7 seeds"].flat();
  const ends = (set: Game[][]): Game[] => set.flatMap((game) => game.slice(-1));

  // Set up as the bot does, which loads the canvas library for its emojis and charts whatever the board's style.
  saveMemory();
  await import("../../src/discord/ui/art/canvas.js");
  const before = process.memoryUsage.rss();
  let peak = before;
  const sampler = setInterval(() => {
    peak = Math.max(peak, process.memoryUsage.rss());
  }, 10);
  const megabytes = (bytes: number): number => Math.round((bytes - before) / 2 ** 20);
  const stalls = monitorEventLoopDelay({ resolution: 1 });
  stalls.enable();

  const painter = new Painter();
  const animate = (game: Game): Promise<Picture> => painter.board(game, { bottom, animated: true });
  const [, coldMs] = await timed(() => animate(turns[0] as Game));
  report`The first picture, with a cold worker: ${coldMs} ms`;
  report`Median, p99 and worst:`;
  for (const [name, set] of Object.entries(sets)) {
    await measure(`${name}, animated turns`, set.flat(), animate);
    await measure(`${name}, stills`, set.flat(), (game) => painter.board(game, { bottom, animated: false }));
    report`Peak memory added so far: ${megabytes(peak)} MB`;
  }
  for (const [name, set] of Object.entries(sets))
    await measure(`${name}, whole games`, ends(set), (game) => painter.wholeGame(game, { bottom }));
  const whole = painter.wholeGame(ends(sets["7 seeds"])[0] as Game, { bottom });
  await measure("7 seeds, animated turns beside a whole game", turns.slice(0, 20), animate);
  await whole;

  stalls.disable();
  clearInterval(sampler);
  await painter.close();
  report`The main thread's longest stall: ${stalls.max / 1e6} ms (p99 ${stalls.percentile(99) / 1e6} ms)`;
  report`Peak memory added: ${megabytes(peak)} MB, and ${megabytes(process.memoryUsage.rss())} MB once the worker has gone`;
}
