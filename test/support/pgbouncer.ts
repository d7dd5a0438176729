import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { freePort, OWNER, serverFolder, untilReady } from "./cluster.js";
import { withParts } from "./postgres.js";

function program(): string {
  const folders = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"];
  const path = folders.map((folder) => join(folder, "pgbouncer")).find(existsSync);
  if (!path) throw new Error("This needs PgBouncer: install it, or put it on PATH.");
  return path;
}

/** The real PgBouncer, in transaction mode, in front of one server. */
export class PgBouncer {
  private constructor(
    private readonly child: ChildProcess,
    private readonly folder: string,
    private readonly port: string,
  ) {}

  /** `users` may log in with no password, as may the user of `serverUrl`. */
  static async start(serverUrl: string, users: readonly string[] = []): Promise<PgBouncer> {
    const [server, port] = [new URL(serverUrl), await freePort()];
    const settings = [
      "[databases]",
      `* = host=${server.hostname} port=${server.port}`,
      "[pgbouncer]",
      "listen_addr = 127.0.0.1",
      `listen_port = ${port}`,
      "unix_socket_dir =",
      "auth_type = trust",
      "auth_file = users.txt",
      "pool_mode = transaction",
      "default_pool_size = 4",
      // A client then meets another session at nearly every transaction.
      "server_round_robin = 1",
    ];
    const folder = serverFolder({
      "pgbouncer.ini": settings.join("\n"),
      "users.txt": [server.username, ...users].map((user) => `"${user}" ""\n`).join(""),
    });
    const child = spawn(program(), ["pgbouncer.ini"], { ...OWNER, cwd: folder, stdio: "ignore" });
    const bouncer = new PgBouncer(child, folder, port);
    await untilReady(child, bouncer.before(serverUrl));
    return bouncer;
  }

  /** The address of a database of that server, by way of the pooler. */
  before(url: string): string {
    return withParts(url, { port: this.port });
  }

  async stop(): Promise<void> {
    if (this.child.kill("SIGKILL")) await once(this.child, "exit");
    rmSync(this.folder, { recursive: true, force: true });
  }
}
