import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fullEndgames } from "../../scripts/endgames.js";
import { DEFAULT_DATA_DIR } from "../../src/cli/runtime/config.js";
import { Analyst } from "../../src/engine/analyst.js";
import { readBook } from "../../src/engine/book.js";
import { FEWEST_MOVES, GAMES_WEIGHED, type Reading, weigh } from "../../src/engine/evidence.js";
import { findHardMoves, type HardMove } from "../../src/engine/hard-moves.js";
import { seededRandom } from "../../src/engine/random.js";
import { replay } from "../../src/kalah/game.js";
import { formatMoves } from "../../src/kalah/notation.js";
import { DEFAULT_RULES } from "../../src/kalah/rules.js";
import { mean, report } from "../figures.js";
import { playSuspect, SUSPECTS, type Suspect, steadyAnalyst } from "./suspects.js";

/** The thresholds were chosen on seed 1, so the figures come from another. */
const SEED = Number(process.env.SEED ?? 2);
const PLAYERS = 10_000;
/** The endgame table of the engine that is copied: that of a 512 MB host. */
const TABLE_SEEDS = 18;
/** The games of these suspects take long to play, so their pools are a share of the others'. */
const POOL_SHARES: Partial<Record<Suspect, number>> = {
  "level 6": 1 / 2,
  "largest margin": 1 / 2,
  "half of the moves": 1 / 2,
  "a quarter of the moves": 1 / 2,
};
const FOLDER = join(DEFAULT_DATA_DIR, "evidence");

interface Judged {
  readonly hard: readonly HardMove[];
  readonly cpuMs: number;
}

/** Plays a pool of games for each suspect, and weighs players whose games are drawn from those pools. */
export async function evidence({ games }: { games: number }): Promise<void> {
  const pools = await fillPools(games);
  const poolOf = (suspect: Suspect): Judged[] => [...(pools.get(suspect)?.values() ?? [])];
  const random = seededRandom(SEED);
  for (const suspect of pools.keys()) {
    const pool = poolOf(suspect);
    const moves = pool.flatMap(({ hard }) => hard);
    const found = percentOf(moves, (move) => move.found);
    const readings = readingsOf(() => draw(pool, GAMES_WEIGHED, random));
    report`${suspect}: pool of ${pool.length} games, ${moves.length / pool.length} hard moves a game, ${found}% found; ${readings}`;
  }
  const half = (suspect: Suspect): Judged[] => draw(poolOf(suspect), GAMES_WEIGHED / 2, random);
  report`half of the games: ${readingsOf(() => [...half("level 6"), ...half("level 3")])}`;

  const all = [...pools.keys()].flatMap(poolOf);
  const proven = percentOf(
    all.flatMap(({ hard }) => hard),
    (move) => move.proven,
  );
  const times = all.map(({ cpuMs }) => cpuMs);
  report`${proven}% of hard moves are proven, and the others estimated`;
  report`judging a game without an endgame table: mean ${mean(times)} ms, at most ${Math.max(...times)} ms`;
}

/** Each suspect's distinct games. Games are cached, and so are their hard moves until hard-moves.ts changes. */
async function fillPools(games: number): Promise<Map<Suspect, Map<string, Judged>>> {
  const player = steadyAnalyst(await fullEndgames([DEFAULT_RULES], TABLE_SEEDS));
  const judge = new Analyst(readBook(), undefined, 1);
  const source = readFileSync(new URL("../../src/engine/hard-moves.ts", import.meta.url));
  const measure = createHash("sha1").update(source).digest("hex").slice(0, 8);
  const suspects = Object.keys(SUSPECTS) as Suspect[];
  const pools = new Map(suspects.map((suspect) => [suspect, new Map<string, Judged>()]));
  mkdirSync(FOLDER, { recursive: true });
  for (let round = 0; round < games; round++)
    for (const [index, suspect] of suspects.entries()) {
      if (round % (1 / (POOL_SHARES[suspect] ?? 1)) !== 0) continue;
      const seed = SEED * 1e6 + index * 1e4 + round;
      const played = cached(`game-${seed}`, () => {
        const { game, side } = playSuspect(player, suspect, seed);
        return { rules: game.rules, startPosition: game.startPosition, moves: formatMoves(game), side };
      });
      if (played.moves.length < FEWEST_MOVES) continue;
      const judged = cached(`hard-${measure}-${seed}`, (): Judged => {
        const start = process.cpuUsage();
        const task = { game: replay(played, played.moves), side: played.side, ms: Infinity, from: 0 };
        return { hard: findHardMoves(judge, task).hard, cpuMs: process.cpuUsage(start).user / 1000 };
      });
      pools.get(suspect)?.set(JSON.stringify(played), judged);
    }
  return pools;
}

function cached<T>(name: string, make: () => T): T {
  const file = join(FOLDER, `${name}.json`);
  if (!existsSync(file)) writeFileSync(file, JSON.stringify(make()));
  return JSON.parse(readFileSync(file, "utf8"));
}

/** Draws different games of a pool. */
function draw(pool: readonly Judged[], count: number, random: () => number): Judged[] {
  const left = [...pool];
  return Array.from({ length: count }, () => left.splice(Math.floor(random() * left.length), 1)).flat();
}

function readingsOf(drawGames: () => Judged[]): string {
  const readings = Array.from({ length: PLAYERS }, () => weigh(drawGames().map(({ hard }) => hard)).reading);
  const share = (wanted: Reading): string => percentOf(readings, (reading) => reading === wanted).toFixed(2);
  return `${share("far-more")}% singled out, ${share("too-few")}% too few to tell`;
}

function percentOf<T>(items: readonly T[], counts: (item: T) => boolean): number {
  return (100 * items.filter(counts).length) / items.length;
}
