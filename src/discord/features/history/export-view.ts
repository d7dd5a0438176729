import type { GameRecord } from "../../../club/games/record.js";
import { formatPosition } from "../../../kalah/notation.js";
import type { Message } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { lines } from "../../ui/text.js";

/** The file is a request that `kalah analyse` reads. */
export function exportView({ t }: RenderOptions, { id, rules, startPosition, moves }: GameRecord): Message {
  const line = JSON.stringify({
    rules,
    position: startPosition ? formatPosition(startPosition) : undefined,
    moves,
  });
  const name = `kalah-${id}.jsonl`;
  return {
    content: lines(t("replay.export", { file: name }), `\`\`\`json\n${line}\n\`\`\``),
    files: [{ name, data: Buffer.from(`${line}\n`) }],
  };
}
