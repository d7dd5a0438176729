import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { fullEndgames } from "../../scripts/endgames.js";
import { Analyst } from "../../src/engine/analyst.js";
import { Endgames, RULES_WITH_TABLES } from "../../src/engine/endgames/endgames.js";
import { tableBytes } from "../../src/engine/endgames/table.js";
import { EnginePool } from "../../src/engine/pool.js";
import { pick, seededRandom } from "../../src/engine/random.js";
import { legalMoves, newGame, playAll } from "../../src/kalah/game.js";
import { formatMoves } from "../../src/kalah/notation.js";
import { allRuleSets, DEFAULT_RULES, isAvalanche } from "../../src/kalah/rules.js";
import { report, timed } from "../figures.js";
import { AnalyseProcess } from "./protocol.js";

const IDLER = fileURLToPath(new URL("idler.js", import.meta.url));

export async function openings({ tables }: { tables: string[] }): Promise<void> {
  const analyst = new Analyst(new Map());
  const published = RULES_WITH_TABLES.filter((rules) => !isAvalanche(rules));
  for (const size of tables) {
    analyst.endgames = await fullEndgames(RULES_WITH_TABLES, Number(size));
    for (const rules of published.flatMap((each) => [{ ...each, seeds: 3 as const }, each])) {
      analyst.prover.table.clear();
      const [{ value, exact }, ms] = await timed(() =>
        analyst.analyse(newGame(rules), { ms: 120_000, goal: "proof" }),
      );
      report`tables of ${size} seeds; ${rules.seeds} seeds, ${rules.capture} capture, no book: ${value} (${exact ? "proven" : "NOT proven"}) in ${ms / 1000} s`;
    }
  }
}

/** Builds the default table in an empty folder, and loads it again. */
export async function endgames({ tables }: { tables: string[] }): Promise<void> {
  for (const seeds of tables.map(Number)) {
    const folder = mkdtempSync(join(tmpdir(), "kalah-bench-"));
    const fill = (): Promise<Endgames> => new Endgames({ rules: [DEFAULT_RULES], seeds, folder }).complete();
    const [[, buildMs], [, loadMs]] = [await timed(fill), await timed(fill)];
    report`${seeds} seeds, ${tableBytes(seeds) / 2 ** 20} MB: built in ${buildMs / 1000} s, loaded and checked in ${loadMs} ms`;
    rmSync(folder, { recursive: true });
  }
}

export async function readiness(): Promise<void> {
  const before = process.memoryUsage().rss;
  const pool = new EnginePool(1);
  const game = newGame({ ...DEFAULT_RULES, seeds: 6 });
  const [, workerMs] = await timed(() => pool.choose({ game, level: 6, ms: 1, seed: 1 }));
  for (const rules of allRuleSets()) await pool.choose({ game: newGame(rules), level: 6, ms: 5, seed: 1 });
  report`a worker: first move after ${workerMs} ms; ${Math.round((process.memoryUsage().rss - before) / 2 ** 20)} MB after all ${allRuleSets().length} rule sets`;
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
