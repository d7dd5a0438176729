import { existsSync } from "node:fs";
import { Analyst } from "../../../engine/analyst.js";
import { readBook } from "../../../engine/book.js";
import { Endgames, RULES_WITH_TABLES } from "../../../engine/endgames/endgames.js";
import { DEFAULT_DATA_DIR, endgameFolder, readAnalysisConfig } from "../../runtime/config.js";
import { endgameSeedsForAnalysis } from "../../runtime/memory.js";
import { analyseJsonl } from "./jsonl.js";
import type { TextOptions } from "./text.js";

function openEndgames(): Endgames {
  const config = readAnalysisConfig((problem) => console.error(`${problem} The settings are ignored.`));
  // `analyse` may be run in any folder, so it saves its tables only if the data folder exists or was named.
  const isWanted = config.dataDir !== DEFAULT_DATA_DIR || existsSync(config.dataDir);
  return new Endgames({
    rules: RULES_WITH_TABLES,
    seeds: endgameSeedsForAnalysis(config.memoryMb),
    folder: isWanted ? endgameFolder(config) : null,
    onTrouble: (reason) => console.error(`The endgame tables could not be saved: ${reason}`),
  });
}

export async function runAnalyse(words: string[], options: TextOptions): Promise<void> {
  // Exit quietly when the reader closes the pipe, as `head` does.
  process.stdout.on("error", () => process.exit(0));
  const analyst = new Analyst(readBook());
  const endgames = openEndgames();
  analyst.endgames = endgames;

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
