import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { createServer, get, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { pipeline as pipe } from "node:stream";
import { pipeline } from "node:stream/promises";
import split from "split2";
import type { Batch, Snapshot } from "./backup.js";
import { DatabaseProblem, type Db } from "./database.js";
import { folderProblem } from "./disk.js";
import { withLiveSnapshot } from "./live-snapshot.js";

// Only one process can open the embedded database, so `kalah backup` asks the running bot for a snapshot. The
// bot listens on loopback, and keeps the address, with a secret, in a file that only its own user can read.

const ADDRESS_FILE = "backup-address";
/** After this long without a byte, either side gives up on the other. */
const SILENCE_MS = 60_000;

/** Serves snapshots to `kalah backup`, and returns a function that stops serving. */
export async function serveSnapshots(db: Db, dataDir: string): Promise<() => void> {
  const secretPath = `/${randomBytes(24).toString("hex")}`;
  const server = createServer(({ url }, response) => {
    if (url !== secretPath) response.writeHead(404).end();
    // A failure is not reported here: `kalah backup` reports it, when the snapshot is cut short.
    else send(db, response).catch(() => response.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const file = join(dataDir, ADDRESS_FILE);
  const stop = (): void => {
    rmSync(file, { force: true });
    server.close().closeAllConnections();
  };
  const { port } = server.address() as AddressInfo;
  await writeFile(file, `http://127.0.0.1:${port}${secretPath}`, { mode: 0o600 }).catch((error: unknown) => {
    stop();
    throw folderProblem(dataDir, error);
  });
  return stop;
}

function send(db: Db, response: ServerResponse): Promise<void> {
  const gone = new AbortController();
  response.on("close", () => gone.abort());
  response.writeHead(200, { "kalah-snapshot": "1" }).flushHeaders();
  // Empty lines show that the bot is alive while this backup waits for another to finish.
  const keepAlive = setInterval(() => response.write("\n"), SILENCE_MS / 4);
  response.setTimeout(SILENCE_MS);
  return withLiveSnapshot(db, gone.signal, ({ batches, ...header }) => {
    clearInterval(keepAlive);
    return pipeline(async function* () {
      yield `${JSON.stringify(header)}\n`;
      for await (const batch of batches) yield `${JSON.stringify(batch)}\n`;
    }, response);
  }).finally(() => clearInterval(keepAlive));
}

/** A snapshot from the bot that holds the folder, or null if no bot answers. */
export async function fetchSnapshot(dataDir: string): Promise<Snapshot | null> {
  // A failed request is no error, because a bot that was killed leaves its address file behind.
  const response = await request(join(dataDir, ADDRESS_FILE)).catch(() => null);
  if (!response?.headers["kalah-snapshot"]) return null;
  const lines = linesOf(response);
  const { migrations, rows } = (await lines.next()).value as Snapshot;
  return { migrations, rows, batches: lines as AsyncIterable<Batch> };
}

async function request(addressFile: string): Promise<IncomingMessage> {
  const asked = get(await readFile(addressFile, "utf8"), { timeout: SILENCE_MS });
  asked.on("timeout", () => asked.destroy()).on("error", () => {});
  return (await once(asked, "response"))[0];
}

async function* linesOf(response: IncomingMessage): AsyncGenerator<unknown> {
  try {
    for await (const line of pipe(response, split("\n"), () => {})) if (line) yield JSON.parse(line);
  } catch {
    throw new DatabaseProblem("The bot stopped sending its data, so no backup was written: try again.");
  }
}
