/**
 * Splits a stream into lines without ever holding more than `limit` characters of one.
 * A longer line comes out as null. Reads UTF-8, and the UTF-16 that Windows PowerShell writes.
 */
export async function* readLines(input: AsyncIterable<Buffer>, limit: number): AsyncGenerator<string | null> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let line: string | null = "";
  const grown = (piece: string): string | null =>
    line === null || line.length + piece.length > limit ? null : line + piece;

  for await (const chunk of input) {
    decoder ??= new TextDecoder(encodingOf(chunk));
    const pieces = decoder.decode(chunk, { stream: true }).split(/[\r\n]/);
    const unfinished = pieces.pop() ?? "";
    for (const piece of pieces) {
      yield grown(piece);
      line = "";
    }
    line = grown(unfinished);
  }
  yield line;
}

export function encodingOf(start: Buffer): string {
  if (start[0] === 0xff && start[1] === 0xfe) return "utf-16le";
  return start[0] === 0xfe && start[1] === 0xff ? "utf-16be" : "utf-8";
}
