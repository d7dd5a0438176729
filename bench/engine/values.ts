import { existsSync, readFileSync } from "node:fs";
import { fullEndgames } from "../../scripts/endgames.js";
import { readRequest } from "../../src/cli/commands/analyse/request.js";
import { Analyst } from "../../src/engine/analyst.js";
import { RULES_WITH_TABLES } from "../../src/engine/endgames/endgames.js";
import { housesOf, seedsInPlay } from "../../src/engine/houses.js";
import type { Value } from "../../src/engine/opening.js";
import { type Game, newGame } from "../../src/kalah/game.js";
import { formatPosition } from "../../src/kalah/notation.js";
import { DEFAULT_RULES } from "../../src/kalah/rules.js";
import { percentile, report, timed } from "../figures.js";
import { AnalyseProcess } from "./protocol.js";

interface Known {
  readonly game: Game;
  readonly value: number;
}

const LIMIT_MS = 60_000;

export function seedsOf({ position }: Game): number {
  return seedsInPlay(housesOf(position, "south"));
}

export function readGroups(file: string): Map<string, Known[]> {
  const groups = new Map<string, Known[]>();
  for (const line of readFileSync(file, "utf8").trim().split("\n")) {
    const expected = JSON.parse(line);
    const request = readRequest(expected);
    if (!request.ok) throw new Error(request.error);
    const { game } = request.value;
    const size = seedsOf(game) <= 28 ? "up to 28" : "over 28";
    const name = `${size} seeds, ${game.rules.capture} capture`;
    groups.set(name, [...(groups.get(name) ?? []), { game, value: expected.value }]);
  }
  return groups;
}

async function measure(
  name: string,
  positions: readonly Known[],
  solve: (game: Game) => Value | Promise<Value>,
): Promise<void> {
  const times: number[] = [];
  let wrong = 0;
  for (const { game, value } of positions) {
    const [answer, ms] = await timed(() => solve(game));
    if (!answer.exact || answer.value !== value) wrong += 1;
    times.push(ms);
  }
  const seconds = times.reduce((sum, ms) => sum + ms, 0) / 1000;
  report`${name}: ${times.length} in ${seconds} s, median ${percentile(times, 0.5)} ms, slowest ${Math.max(...times)} ms; unproven or wrong: ${wrong}`;
}

/**
 * `file` holds requests with a `value` from another solver. We prove them one after another, with endgame
 * tables of each size in `tables`. Then each outside engine does, if it plays those rules.
 */
export async function values(options: {
  values?: string;
  tables: string[];
  engine: string[];
}): Promise<void> {
  if (!options.values || !existsSync(options.values)) return console.log("skipped: give --values FILE");
  const groups = readGroups(options.values);
  const analyst = new Analyst(new Map());
  analyst.warmUp();
  for (const seeds of options.tables) {
    analyst.endgames = await fullEndgames(RULES_WITH_TABLES, Number(seeds));
    analyst.prover.table.clear();
    const solve = (game: Game): Value => analyst.analyse(game, { ms: LIMIT_MS });
    for (const [name, positions] of groups)
      await measure(`tables of ${seeds} seeds, ${name}`, positions, solve);
  }
  for (const command of options.engine) {
    const engine = new AnalyseProcess(command);
    const ask = ({ rules, position }: Game, ms = LIMIT_MS): Promise<Value> =>
      engine.ask({ rules, position: formatPosition(position), ms });
    await ask(newGame({ ...DEFAULT_RULES, seeds: 3 }));
    for (const [name, positions] of groups)
      await measure(`${command}, ${name}`, positions, ask).catch(
        (error) => report`${command}, ${name}: ${error}`,
      );
    engine.close();
  }
}
