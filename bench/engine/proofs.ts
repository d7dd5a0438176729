import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { readRequest } from "../../src/cli/commands/analyse/request.js";
import { Analyst } from "../../src/engine/analyst.js";
import { housesOf, seedsInPlay } from "../../src/engine/houses.js";
import { EnginePool } from "../../src/engine/pool.js";
import { pick, seededRandom } from "../../src/engine/random.js";
import { legalMoves, newGame, playAll } from "../../src/kalah/game.js";
import { formatMoves } from "../../src/kalah/notation.js";
import { allRuleSets, DEFAULT_RULES } from "../../src/kalah/rules.js";
import { percentile, report, timed } from "../figures.js";
import { AnalyseProcess } from "./protocol.js";

const IDLER = fileURLToPath(new URL("idler.js", import.meta.url));

/** `file` holds requests with a `value` from another solver. The proof table is cleared before each. */
export async function values(file: string | undefined): Promise<void> {
  if (!file || !existsSync(file)) return console.log("skipped: give --values FILE");
  const analyst = new Analyst(new Map());
  analyst.warmUp();
  const groups = { "up to 28": [] as number[], "29 and more": [] as number[] };
  let wrong = 0;
  for (const line of readFileSync(file, "utf8").trim().split("\n")) {
    const expected = JSON.parse(line);
    const request = readRequest(expected);
    if (!request.ok) throw new Error(request.error);
    const { game } = request.value;
    const small = seedsInPlay(housesOf(game.position, "south")) <= 28;
    analyst.prover.table.clear();
    const [{ value, exact }, ms] = await timed(() => analyst.analyse(game, { ms: small ? 1000 : 30_000 }));
    if (!exact || value !== expected.value) wrong += 1;
    groups[small ? "up to 28" : "29 and more"].push(ms);
  }
  for (const [name, times] of Object.entries(groups)) {
    report`${times.length} positions with ${name} seeds in play: median ${percentile(times, 0.5)} ms, slowest ${Math.max(...times)} ms`;
  }
  report`unproven or wrong: ${wrong}`;
}

export async function openings(): Promise<void> {
  const analyst = new Analyst(new Map());
  for (const seeds of [3, 4] as const) {
    for (const capture of ["standard", "empty"] as const) {
      analyst.prover.table.clear();
      const game = newGame({ ...DEFAULT_RULES, seeds, capture });
      const [{ value, exact }, ms] = await timed(() =>
        analyst.analyse(game, { ms: seeds === 3 ? 2000 : 120_000 }),
      );
      report`${seeds} seeds, ${capture} capture, no book: ${value} (${exact ? "proven" : "NOT proven"}) in ${ms / 1000} s`;
    }
  }
}

export async function readiness(): Promise<void> {
  const before = process.memoryUsage().rss;
  const pool = new EnginePool(1);
  const game = newGame({ ...DEFAULT_RULES, seeds: 6 });
  const [, workerMs] = await timed(() => pool.choose({ game, level: 6, ms: 1, seed: 1 }));
  for (const rules of allRuleSets()) await pool.choose({ game: newGame(rules), level: 6, ms: 5, seed: 1 });
  report`a worker: first move after ${workerMs} ms; ${Math.round((process.memoryUsage().rss - before) / 2 ** 20)} MB after all 480 rule sets`;
  await pool.close();

  const engine = new AnalyseProcess();
  const [opening, readyMs] = await timed(() => engine.ask({ ms: 1000 }));
  report`analyse: the opening's ${opening.value} (exact: ${opening.exact}) ${readyMs} ms after the process started`;
  await overruns(engine);
  report`analyse: ${engine.megabytes} MB resident, Node included`;
  engine.close();
}

/** Measures how late the engine answers. As a control, each request also goes to a program that only waits. */
async function overruns(engine: AnalyseProcess): Promise<void> {
  const idler = new AnalyseProcess(`"${process.execPath}" "${IDLER}"`);
  await idler.ask({ ms: 0 });
  const random = seededRandom(3);
  for (const ms of [1, 5, 20, 100, 500]) {
    const [ours, idlers]: [number[], number[]] = [[], []];
    while (ours.length < Math.min(300, 10_000 / ms)) {
      let game = newGame(pick(allRuleSets(), random));
      for (let moves = random() * 14; moves > 1 && game.position.turn; moves--)
        game = playAll(game, pick(legalMoves(game), random));
      const request = { rules: game.rules, moves: formatMoves(game), ms };
      ours.push((await timed(() => engine.ask(request)))[1] - ms);
      idlers.push((await timed(() => idler.ask(request)))[1] - ms);
    }
    const late = (all: number[]): number => all.filter((overrun) => overrun > Math.max(2, ms / 10)).length;
    report`ms ${ms}: ${late(ours)} of ${ours.length} past 10% and 2 ms through the pipe, worst overrun ${Math.max(...ours)} ms; the idler ${late(idlers)}, worst ${Math.max(...idlers)} ms`;
  }
  idler.close();
}
