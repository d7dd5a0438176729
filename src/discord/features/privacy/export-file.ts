import { pipeline } from "node:stream/promises";
import { promisify } from "node:util";
import { createGzip, gunzip } from "node:zlib";
import type { Attachment } from "../../ui/message.js";

/**
 * A smaller export is sent as plain text, which a phone can open. A larger one would cost a small host too much
 * memory, because an upload makes several copies.
 */
const COMPRESS_FROM = 4_000_000;
/** Discord's upload limit. */
const MAX_BYTES = 10 * 2 ** 20;

/**
 * Makes a file of a JSON text, which is held only in compressed form while it is read. Returns null, and reads no
 * further, once it would be too large for Discord.
 */
export async function exportFile(json: AsyncIterable<string>): Promise<Attachment | null> {
  const gzip = createGzip();
  const chunks: Buffer[] = [];
  let size = 0;
  await pipeline(
    async function* () {
      for await (const piece of json) {
        if (size > MAX_BYTES) return;
        yield piece;
      }
    },
    gzip,
    async (compressed: AsyncIterable<Buffer>) => {
      for await (const chunk of compressed) {
        size += chunk.length;
        chunks.push(chunk);
      }
    },
  );
  if (size > MAX_BYTES) return null;
  const data = Buffer.concat(chunks);
  return gzip.bytesWritten < COMPRESS_FROM
    ? { name: "kalah-data.json", data: await promisify(gunzip)(data) }
    : { name: "kalah-data.json.gz", data };
}
