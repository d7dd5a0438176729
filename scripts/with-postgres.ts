// Runs a command with TEST_DATABASE_URL set to a Postgres server that exists only for that long.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { Cluster } from "../test/support/cluster.js";

const [command = "", ...args] = process.argv.slice(2);
const cluster = await Cluster.create();
try {
  const child = spawn(command, args, {
    stdio: "inherit",
    env: { ...process.env, TEST_DATABASE_URL: cluster.url },
  });
  process.exitCode = (await once(child, "exit"))[0] ?? 1;
} finally {
  await cluster.remove();
}
