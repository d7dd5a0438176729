import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { fullEndgames } from "../../scripts/endgames.js";
import { DEFAULT_DATA_DIR } from "../../src/cli/runtime/config.js";
import { planAnalysis } from "../../src/cli/runtime/memory.js";
import { Analyst } from "../../src/engine/analyst.js";
import { chooseMove } from "../../src/engine/levels.js";
import type { Value } from "../../src/engine/opening.js";
import { pick, seededRandom } from "../../src/engine/random.js";
import { type Game, newGame, playAll } from "../../src/kalah/game.js";
import { formatPosition } from "../../src/kalah/notation.js";
import { DEFAULT_RULES } from "../../src/kalah/rules.js";
import { MAIN } from "../../test/support/process.js";
import { report } from "../figures.js";
import { AnalyseProcess } from "./protocol.js";
import { readGroups, seedsOf } from "./values.js";

/** One build, with the tables that it chooses for one host. */
interface Solver {
  solve(game: Game): Value | Promise<Value>;
  /** The processor time so far, which other work on the machine changes far less than it does the clock's. */
  cpuMs(): number;
  close(): void;
}

const LIMIT_MS = 300_000;
/** Too hard to prove. Searching it loads the endgame table and warms up the compiler. */
const WARM_UP = newGame({ ...DEFAULT_RULES, seeds: 7 });
const WARM_UP_MS = 5000;

async function analyseCommand(main: string, memoryMb: number): Promise<Solver> {
  await fullEndgames([DEFAULT_RULES], planAnalysis(memoryMb).endgameSeeds[0]);
  const settings = `MEMORY_MB=${memoryMb} DATA_DIR="${DEFAULT_DATA_DIR}"`;
  const engine = new AnalyseProcess(`${settings} exec "${process.execPath}" "${main}" analyse --jsonl`);
  const ask = ({ rules, position }: Game, ms: number): Promise<Value> =>
    engine.ask({ rules, position: formatPosition(position), ms });
  await ask(WARM_UP, WARM_UP_MS);
  return { solve: (game) => ask(game, LIMIT_MS), cpuMs: () => engine.cpuMs, close: () => engine.close() };
}

async function botWorker(main: string, memoryMb: number, databaseUrl: string | null): Promise<Solver> {
  const load = (path: string) => import(pathToFileURL(join(dirname(main), path)).href);
  const plan = (await load("runtime/memory.js")).planMemory({ memoryMb, databaseUrl, engineWorkers: null });
  const { Analyst: BuildAnalyst } = await load("../engine/analyst.js");
  // A build whose plan has `bucketEntries` sizes its proof table by those.
  const analyst: Analyst = new BuildAnalyst(new Map(), undefined, plan.bucketEntries ?? plan.tableMb);
  analyst.endgames = await fullEndgames([DEFAULT_RULES], plan.endgameSeeds);
  analyst.analyse(WARM_UP, { ms: WARM_UP_MS / 5, goal: "proof" });
  return {
    solve: (game) => analyst.analyse(game, { ms: LIMIT_MS }),
    cpuMs: () => (process.cpuUsage().user + process.cpuUsage().system) / 1000,
    close: () => {},
  };
}

const HOSTS: Readonly<Record<string, (main: string) => Promise<Solver>>> = {
  "analyse, 512 MB": (main) => analyseCommand(main, 512),
  "analyse, 256 MB": (main) => analyseCommand(main, 256),
  "the bot, 512 MB, embedded": (main) => botWorker(main, 512, null),
  "the bot, 256 MB, on Postgres": (main) => botWorker(main, 256, "postgres:"),
};

/** Positions of games between levels 2 to 5, five for each number of seeds in play from 29 to 40. */
function selfPlayed(): Game[] {
  const analyst = new Analyst(new Map(), undefined, 1);
  const random = seededRandom(1);
  const games: Game[] = [];
  while (games.length < 60) {
    const [seeds, level] = [29 + (games.length % 12), pick([2, 3, 4, 5], random)];
    let game = newGame({ ...DEFAULT_RULES, finish: "play-out" });
    while (seedsOf(game) > seeds) game = playAll(game, chooseMove(analyst, game, level, 1, random));
    if (seedsOf(game) === seeds) games.push(game);
  }
  return games;
}

async function compare(name: string, games: readonly Game[], ours: Solver, theirs: Solver): Promise<void> {
  const spent = async (solver: Solver, game: Game): Promise<[Value, number]> => {
    const start = solver.cpuMs();
    return [await solver.solve(game), solver.cpuMs() - start];
  };
  let [ourMs, theirMs, wrong] = [0, 0, 0];
  for (const game of games) {
    const [our, ms] = await spent(ours, game);
    const [their, otherMs] = await spent(theirs, game);
    ourMs += ms;
    theirMs += otherMs;
    if (!our.exact || !their.exact || our.value !== their.value) wrong += 1;
  }
  report`${name}: ${games.length} in ${ourMs / 1000} s against ${theirMs / 1000} s, ${theirMs / ourMs}× as fast; unproven or different: ${wrong}`;
}

/** This build and another take turns at each proof. `against` is the other's dist/cli/main.js. Needs Linux. */
export async function smallHosts({ values, against }: { values?: string; against?: string }): Promise<void> {
  if (!against) return report`skipped: name another build with --against`;
  const listed = values ? readGroups(values).get("over 28 seeds, standard capture") : undefined;
  const sets = { listed: listed?.map(({ game }) => game), "self-play": selfPlayed() };
  for (const [host, start] of Object.entries(HOSTS)) {
    const [ours, theirs] = [await start(MAIN), await start(resolve(against))];
    for (const [name, games] of Object.entries(sets))
      if (games) await compare(`${host}, ${name}`, games, ours, theirs);
    ours.close();
    theirs.close();
  }
}
