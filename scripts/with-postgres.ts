// Runs a command with TEST_DATABASE_URL set to a Postgres server that exists only for that long.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { Cluster } from "../test/support/cluster.js";

const [command = "", ...args] = process.argv.slice(2);
// The server is thrown away afterwards, so it need not wait for the disk.
const cluster = await Cluster.create({ "postgresql.auto.conf": "fsync = off\nfull_page_writes = off\n" });
try {
  const child = spawn(command, args, {
    stdio: "inherit",
    env: { ...process.env, TEST_DATABASE_URL: cluster.url },
  });
  process.exitCode = (await once(child, "exit"))[0] ?? 1;
} finally {
  await cluster.remove();
}
