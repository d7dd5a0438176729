import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import type { Attachment } from "../../ui/message.js";

/** A smaller export is sent as it is, because a phone cannot open a compressed one. */
const COMPRESS_FROM = 8_000_000;
/** Discord's upload limit. */
const MAX_BYTES = 10 * 2 ** 20;

/**
 * Makes a file of a JSON text without ever holding all of a long one. Returns null, and reads no further, once it
 * would be too large for Discord.
 */
export async function exportFile(json: AsyncIterable<string>): Promise<Attachment | null> {
  const plain: string[] = [];
  const compressed: Buffer[] = [];
  const bytes = { plain: 0, compressed: 0 };
  await pipeline(
    async function* () {
      for await (const piece of json) {
        if (bytes.compressed > MAX_BYTES) return;
        bytes.plain += Buffer.byteLength(piece);
        if (bytes.plain < COMPRESS_FROM) plain.push(piece);
        else plain.length = 0;
        yield piece;
      }
    },
    createGzip(),
    async (chunks: AsyncIterable<Buffer>) => {
      for await (const chunk of chunks) {
        bytes.compressed += chunk.length;
        compressed.push(chunk);
      }
    },
  );
  if (bytes.plain >= COMPRESS_FROM)
    return bytes.compressed > MAX_BYTES
      ? null
      : { name: "kalah-data.json.gz", data: Buffer.concat(compressed) };
  const data = Buffer.alloc(bytes.plain);
  plain.reduce((offset, piece) => offset + data.write(piece, offset), 0);
  return { name: "kalah-data.json", data };
}
