import { Analyst } from "../../../engine/analyst.js";
import { readBook } from "../../../engine/book.js";
import { analyseJsonl } from "./jsonl.js";
import { analyseText, type TextOptions } from "./text.js";

export async function runAnalyse(words: string[], options: TextOptions): Promise<void> {
  // Exit quietly when the reader closes the pipe, as `head` does.
  process.stdout.on("error", () => process.exit(0));
  const analyst = new Analyst(readBook());

  if (!options.jsonl) return console.log(await analyseText(words, options, analyst));

  analyst.warmUp();
  await analyseJsonl(process.stdin, process.stdout, analyst);
}
