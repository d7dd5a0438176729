import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { createServer, get, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { pipeline as pipe } from "node:stream";
import split from "split2";
import type { Batch, Snapshot } from "./backup.js";
import { Damage, DatabaseProblem, driverError } from "./database.js";
import { folderProblem } from "./disk.js";
import type { EmbeddedDatabase } from "./embedded.js";
import { withLiveSnapshot } from "./live-snapshot.js";

// Only one process can open the embedded database, so `kalah backup` asks the running bot for a snapshot, and
// `kalah doctor` for a check. The bot listens on loopback, and keeps the address, with a secret, in a file that only
// its own user can read. It answers in JSON lines, of which the last may be a report of damage.

const CHECK_PATH = "/check";
const ADDRESS_FILE = "backup-address";
/** After this long without a byte, either side gives up on the other. */
const SILENCE_MS = 60_000;

/** Serves `kalah backup` and `kalah doctor`, and returns a function that stops serving. */
export async function serveSnapshots(database: EmbeddedDatabase, dataDir: string): Promise<() => void> {
  const secretPath = `/${randomBytes(24).toString("hex")}`;
  const server = createServer(({ url }, response) => {
    if (url === secretPath) void answer(response, (write, gone) => sendSnapshot(database, write, gone));
    else if (url === secretPath + CHECK_PATH) void answer(response, () => database.check());
    else response.writeHead(404).end();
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

type Write = (line: object) => Promise<void>;

async function answer(
  response: ServerResponse,
  work: (write: Write, gone: AbortSignal) => Promise<void>,
): Promise<void> {
  const gone = new AbortController();
  response.on("close", () => gone.abort());
  response.writeHead(200, { "kalah-snapshot": "1" }).flushHeaders();
  // Empty lines show that the bot is alive while it checks its files, or waits for another backup to finish.
  const keepAlive = setInterval(() => response.writableNeedDrain || response.write("\n"), SILENCE_MS / 4);
  response.setTimeout(SILENCE_MS);
  const write: Write = async (line) => {
    if (!response.write(`${JSON.stringify(line)}\n`)) await once(response, "drain", { signal: gone.signal });
  };
  try {
    await work(write, gone.signal);
    response.end();
  } catch (error) {
    const damage = driverError(error);
    // The other side reports any other failure, when the answer is cut short.
    if (damage instanceof Damage) response.end(`${JSON.stringify({ damage })}\n`);
    else response.destroy();
  } finally {
    clearInterval(keepAlive);
  }
}

function sendSnapshot(database: EmbeddedDatabase, write: Write, gone: AbortSignal): Promise<void> {
  return withLiveSnapshot(database, gone, async ({ batches, ...header }) => {
    await write(header);
    for await (const batch of batches) await write(batch);
  });
}

/** A snapshot from the bot that holds the folder, or null if no bot answers. */
export async function fetchSnapshot(dataDir: string): Promise<Snapshot | null> {
  const lines = await ask(dataDir, "");
  return lines && { ...((await lines.next()).value as Snapshot), batches: lines as AsyncIterable<Batch> };
}

/** Has the bot that holds the folder check its database. Throws `Damage`, or returns whether a bot answered. */
export async function askForCheck(dataDir: string): Promise<boolean> {
  const lines = await ask(dataDir, CHECK_PATH);
  await lines?.next();
  return lines !== null;
}

async function ask(dataDir: string, path: string): Promise<AsyncGenerator<unknown> | null> {
  // A failed request is no error, because a bot that was killed leaves its address file behind.
  const response = await request(join(dataDir, ADDRESS_FILE), path).catch(() => null);
  return response?.headers["kalah-snapshot"] ? linesOf(response) : null;
}

async function request(addressFile: string, path: string): Promise<IncomingMessage> {
  const asked = get((await readFile(addressFile, "utf8")) + path, { timeout: SILENCE_MS });
  asked.on("timeout", () => asked.destroy()).on("error", () => {});
  return (await once(asked, "response"))[0];
}

async function* linesOf(response: IncomingMessage): AsyncGenerator<unknown> {
  try {
    for await (const line of pipe(response, split("\n"), () => {})) {
      if (!line) continue;
      const read = JSON.parse(line) as { damage?: Damage };
      if (read.damage) throw new Damage(read.damage.folder, read.damage.finding, read.damage.table);
      yield read;
    }
  } catch (error) {
    if (error instanceof Damage) throw error;
    throw new DatabaseProblem("The bot stopped sending its answer: read its log, and try again.");
  }
}
