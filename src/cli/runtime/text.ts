import { pipeline, type Readable } from "node:stream";
import { DecodeStream, decodeBuffer } from "encoding-sniffer";
import split from "split2";

/** UTF-8, unless the first bytes mark it as the UTF-16 that Windows writes. Further on, the library would look for HTML. */
const ENCODING = { defaultEncoding: "utf-8", maxBytes: 2 };

export function decodeText(bytes: Buffer): string {
  return decodeBuffer(bytes, ENCODING);
}

/** A line of more than `limit` characters comes out as null, and is never held whole. */
export async function* readLines(input: Readable, limit: number): AsyncGenerator<string | null> {
  // split2's own limit would end the stream or drop the line unseen, and every line needs its answer.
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
