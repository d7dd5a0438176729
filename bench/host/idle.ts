import { setTimeout as sleep } from "node:timers/promises";
import { TcpProxy } from "../../test/support/proxy.js";
import { addServers, programmesOf } from "../bot/programmes.js";
import { Rig, runStatements } from "../bot/rig.js";
import { report } from "../figures.js";

const SETTLE_MS = 15_000;
const PROGRAMMES = 100;
const WATCH_MS = 60_000;

/** What a lone process sends to Postgres once its last game has ended, while its programmes wait for their hour. */
export function idle(): Promise<void> {
  return Rig.use(async (rig) => {
    const proxy = await TcpProxy.start(rig.cluster.url);
    await runStatements(
      { databaseUrl: rig.cluster.url, dataDir: "" },
      programmesOf(addServers(rig, PROGRAMMES), "1 hour"),
    );
    await rig.start({ databaseUrl: proxy.url });
    await rig.playGame(
      rig.pair(),
      () => true,
      () => {},
    );
    await sleep(SETTLE_MS);
    const before = proxy.received;
    await sleep(WATCH_MS);
    report`${before} bytes for the start and a game; then ${proxy.received - before} in ${WATCH_MS / 1000} s, with ${proxy.open} connections open`;
    await rig.stopAll();
    await proxy.close();
  });
}
