import { existsSync } from "node:fs";
import { Analyst } from "../../../engine/analyst.js";
import { readBook } from "../../../engine/book.js";
import { Budget } from "../../../engine/budget.js";
import { Endgames, RULES_WITH_TABLES } from "../../../engine/endgames/endgames.js";
import { DEFAULT_DATA_DIR, endgameFolder, readAnalysisConfig } from "../../runtime/config.js";
import { planAnalysis } from "../../runtime/memory.js";
import { analyseJsonl } from "./jsonl.js";
import type { TextOptions } from "./text.js";

function openEngine(): { analyst: Analyst; endgames: Endgames } {
  const config = readAnalysisConfig((problem) => console.error(`${problem} The settings are ignored.`));
  // `analyse` may be run in any folder, so it saves its tables only if the data folder exists or was named.
  const isWanted = config.dataDir !== DEFAULT_DATA_DIR || existsSync(config.dataDir);
  const { tableMb, endgameSeeds } = planAnalysis(config.memoryMb);
  const endgames = new Endgames({
    rules: RULES_WITH_TABLES,
    seeds: endgameSeeds,
    folder: isWanted ? endgameFolder(config) : null,
    onTrouble: (reason) => console.error(`The endgame tables could not be saved: ${reason}`),
  });
  const analyst = new Analyst(readBook(), new Budget(), tableMb);
  analyst.endgames = endgames;
  return { analyst, endgames };
}

export async function runAnalyse(words: string[], options: TextOptions): Promise<void> {
  // Exit quietly when the reader closes the pipe, as `head` does.
  process.stdout.on("error", () => process.exit(0));
  const { analyst, endgames } = openEngine();

  if (options.jsonl) {
    analyst.warmUp();
    await analyseJsonl(process.stdin, process.stdout, analyst);
  } else {
    // Loaded only here, because the protocol starts sooner without the sentences.
    const { analyseText } = await import("./text.js");
    console.log(await analyseText(words, options, analyst));
  }
  // Waiting here also gives a warning that arose during a search the chance to be printed.
  await endgames.close();
}
