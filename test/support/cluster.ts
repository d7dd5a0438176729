import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { closeServer, listenOnLoopback } from "../../src/sandbox/loopback.js";

const DEBIAN = "/usr/lib/postgresql";
/** Postgres refuses to run as root. */
const OWNER = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : null;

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

/** A Postgres server of its own, with default settings, in a temporary folder. */
export class Cluster {
  private readonly folder = mkdtempSync(join(tmpdir(), "kalah-postgres-"));
  private server: ChildProcess | null = null;

  private constructor(private readonly port: string) {}

  static async create(): Promise<Cluster> {
    const cluster = new Cluster(await freePort());
    const { folder } = cluster;
    if (OWNER) chownSync(folder, OWNER.uid, OWNER.gid);
    execFileSync(
      postgresProgram("initdb"),
      ["-D", folder, "-U", "kalah", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"],
      { ...OWNER, cwd: folder },
    );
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
    while (server.exitCode === null) {
      const client = new pg.Client(this.url);
      if (
        await client.connect().then(
          () => client.end().then(() => true),
          () => false,
        )
      )
        return;
      await sleep(50);
    }
    throw new Error("Postgres did not start.");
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
