import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  chownSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { closeServer, listenOnLoopback } from "../../src/sandbox/loopback.js";

const DEBIAN = "/usr/lib/postgresql";
/** Postgres refuses to run as root. */
export const OWNER = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : null;

export function postgresProgram(name: string): string {
  const debian = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, "bin")) : [];
  const folder = [...(process.env.PATH ?? "").split(delimiter), ...debian.reverse()].find((each) =>
    existsSync(join(each, "initdb")),
  );
  if (!folder)
    throw new Error("This needs Postgres's own programs: install it, or put the folder of initdb on PATH.");
  // PATH may hold links to only some of the programs, so look beside the real initdb.
  return join(dirname(realpathSync(join(folder, "initdb"))), name);
}

export async function freePort(): Promise<string> {
  const server = createServer();
  const address = await listenOnLoopback(server, 0);
  await closeServer(server);
  return address.split(":")[1] as string;
}

/** A temporary folder with these files, which the unprivileged user of a server may read. */
export function serverFolder(files: Readonly<Record<string, string>> = {}): string {
  const folder = mkdtempSync(join(tmpdir(), "kalah-postgres-"));
  if (OWNER) chownSync(folder, OWNER.uid, OWNER.gid);
  writeFiles(folder, files);
  return folder;
}

function writeFiles(folder: string, files: Readonly<Record<string, string>>): void {
  for (const [name, text] of Object.entries(files)) {
    writeFileSync(join(folder, name), text, { mode: 0o600 });
    if (OWNER) chownSync(join(folder, name), OWNER.uid, OWNER.gid);
  }
}

/** Resolves once `server` accepts a login at `url`. */
export async function untilReady(server: ChildProcess, url: string): Promise<void> {
  while (server.exitCode === null) {
    const client = new pg.Client(url);
    const isUp = await client.connect().then(
      () => client.end().then(() => true),
      () => false,
    );
    if (isUp) return;
    await sleep(50);
  }
  throw new Error(`${server.spawnfile} did not start.`);
}

/** A Postgres server of its own, with default settings, in a temporary folder. */
export class Cluster {
  private readonly folder = serverFolder();
  private server: ChildProcess | null = null;

  private constructor(private readonly port: string) {}

  /** `files` go into the data folder, as pg_hba.conf or postgresql.auto.conf. `url` must stay open. */
  static async create(files: Readonly<Record<string, string>> = {}): Promise<Cluster> {
    const cluster = new Cluster(await freePort());
    const { folder } = cluster;
    execFileSync(
      postgresProgram("initdb"),
      ["-D", folder, "-U", "kalah", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"],
      { ...OWNER, cwd: folder },
    );
    writeFiles(folder, files);
    await cluster.start();
    return cluster;
  }

  get url(): string {
    return `postgres://kalah@127.0.0.1:${this.port}/postgres`;
  }

  async start(): Promise<void> {
    const { folder, port } = this;
    const server = spawn(
      postgresProgram("postgres"),
      ["-D", folder, "-p", port, "-h", "127.0.0.1", "-k", ""],
      {
        ...OWNER,
        cwd: folder,
        stdio: "ignore",
      },
    );
    this.server = server;
    await untilReady(server, this.url);
  }

  /** Shuts down immediately, with no checkpoint, so that the next start is a crash recovery. */
  async stop(): Promise<void> {
    const { server } = this;
    this.server = null;
    if (server?.kill("SIGQUIT")) await once(server, "exit");
  }

  async remove(): Promise<void> {
    await this.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }
}
