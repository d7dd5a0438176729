import { pipeline, type Readable } from "node:stream";
import { DecodeStream, decodeBuffer } from "encoding-sniffer";
import split from "split2";

/**
 * Text is UTF-8 unless a byte-order mark says UTF-16, as on Windows. `maxBytes` stops the library from also looking for
 * an HTML charset tag.
 */
const ENCODING = { defaultEncoding: "utf-8", maxBytes: 2 };

export function decodeText(bytes: Buffer): string {
  return decodeBuffer(bytes, ENCODING);
}

/** Yields the input's lines. One of more than `limit` characters comes out as null, and is never held whole in memory. */
export async function* readLines(input: Readable, limit: number): AsyncGenerator<string | null> {
  // split2's own limit would end the stream or drop the line silently, but every line needs a response.
  const truncating = {
    [Symbol.split]: (text: string) => text.split(/[\r\n]/).map((line) => line.slice(0, limit + 1)),
  };
  const lines: AsyncIterable<string> = pipeline(
    input,
    new DecodeStream(ENCODING),
    split(truncating),
    () => {},
  );
  for await (const line of lines) yield line.length > limit ? null : line;
}
