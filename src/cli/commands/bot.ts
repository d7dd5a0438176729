import { setFlagsFromString } from "node:v8";
import { Events, GatewayCloseCodes } from "discord.js";
import type { Club } from "../../club/club.js";
import { openDatabase } from "../../db/open.js";
import { tlsWarning } from "../../db/postgres/tls.js";
import { type Bot, prepareBot } from "../../discord/bot.js";
import { inviteLink } from "../../discord/setup/invite.js";
import { EnginePool } from "../../engine/pool.js";
import { WRONG_TOKEN } from "../runtime/advice.js";
import { type Config, NO_TOKEN } from "../runtime/config.js";
import { untilStopped } from "../runtime/lifetime.js";
import { createLog } from "../runtime/log.js";
import { Problem } from "../runtime/problem.js";

/** Opens everything, and returns the bot once it is serving. */
export async function startBot(config: Config, onStop: (cleanup: () => unknown) => void): Promise<Bot> {
  const { token } = config;
  if (!token) throw new Problem(NO_TOKEN);
  // discord.js would read these variables too, and expects a different format.
  for (const name of ["SHARDS", "SHARD_COUNT"]) delete process.env[name];
  const log = createLog(config);
  process.on("unhandledRejection", (error) => log.error({ err: error }, "A failure went unhandled"));
  const database = await openDatabase(config);
  onStop(() => database.close());
  const warning = config.databaseUrl && tlsWarning(config.databaseUrl);
  if (warning) log.warn(warning);
  const engine = new EnginePool(config.engineWorkers);
  onStop(() => engine.close());
  const club: Club = { db: database.db, engine, now: Date.now, random: Math.random };

  const monitor = config.httpPort === null ? null : new (await import("../runtime/monitor.js")).Monitor(club);
  const server = await monitor?.listen(config.httpPort ?? 0, config.httpHost);
  onStop(() => server?.close());
  const bot = await prepareBot({ ...config, token, club, log, observe: monitor?.observe.bind(monitor) });
  onStop(() => bot.stop().then(() => log.info("Stopped")));
  if (monitor) monitor.bot = bot;
  bot.scheduler.start();
  await bot.connect();
  log.info(
    { database: config.databaseUrl ? "postgres" : "embedded", shards: bot.heartbeat.connected().ids },
    "Ready",
  );
  return bot;
}

export function runBot(config: Config): Promise<void> {
  // With memory to spare, V8 lets the heap grow to four times what is live before it collects.
  setFlagsFromString("--heap-growing-percent=60");
  return untilStopped(async (onStop) => {
    const bot = await startBot(config, onStop);
    console.error(`Kalah is ready. Add it to a server: ${inviteLink(bot.applicationId)}`);
    void bot.provideTiles();
    // discord.js reconnects by itself, except after a fatal close code.
    const [{ code }] = (await fatalDisconnect(bot)) as [{ code: number }];
    if (code === GatewayCloseCodes.AuthenticationFailed) throw new Problem(WRONG_TOKEN);
    throw new Problem(
      `Discord closed the connection for good (code ${code}): check SHARDS and SHARD_COUNT, and start again.`,
    );
  });
}

function fatalDisconnect({ client }: Bot): Promise<unknown[]> {
  return new Promise((resolve) => client.once(Events.ShardDisconnect, (...event) => resolve(event)));
}
