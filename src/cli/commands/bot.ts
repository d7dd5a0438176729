import { Events, GatewayCloseCodes } from "discord.js";
import type { Club } from "../../club/club.js";
import { LISTENERS } from "../../club/listeners.js";
import { AutomaticBackups } from "../../db/automatic-backups.js";
import { openDatabase } from "../../db/open.js";
import { tlsWarning } from "../../db/postgres/tls.js";
import { serveSnapshots } from "../../db/snapshot-server.js";
import { type Bot, type BotOptions, prepareBot } from "../../discord/bot.js";
import { inviteLink } from "../../discord/ui/invite.js";
import { Painter } from "../../discord/ui/picture/painter.js";
import { AVALANCHE_RULES, Endgames } from "../../engine/endgames/endgames.js";
import { EnginePool } from "../../engine/pool.js";
import { DEFAULT_RULES } from "../../kalah/rules.js";
import { WRONG_TOKEN } from "../runtime/advice.js";
import { type Config, endgameFolder, NO_TOKEN } from "../runtime/config.js";
import { type Lifetime, untilStopped } from "../runtime/lifetime.js";
import { createLog } from "../runtime/log.js";
import { growHeapWhenBusy, planMemory } from "../runtime/memory.js";
import { Problem } from "../runtime/problem.js";

/** Opens everything, and returns the bot once it is serving. */
export async function startBot(
  config: Config,
  { onStop, fail }: Lifetime,
  now: () => number = Date.now,
): Promise<Bot> {
  const { token } = config;
  if (!token) throw new Problem(NO_TOKEN);
  // discord.js would read these variables too, and expects a different format.
  for (const name of ["SHARDS", "SHARD_COUNT"]) delete process.env[name];
  const log = createLog(config);
  process.on("unhandledRejection", (error) => log.error({ err: error }, "A failure went unhandled"));
  const memory = planMemory(config);
  if (memory.isShort) log.warn({ limitMb: memory.limitMb }, "There may be too little memory for the bot");
  const database = await openDatabase(config);
  onStop(() => database.close());
  const warning = config.databaseUrl && tlsWarning(config.databaseUrl);
  if (warning) log.warn(warning);
  const embedded = "failed" in database ? database : null;
  void embedded?.failed.then(fail);
  if (embedded) onStop(await serveSnapshots(embedded, config.dataDir));
  const endgames = new Endgames({
    rules: [DEFAULT_RULES, AVALANCHE_RULES],
    seeds: memory.endgameSeeds,
    folder: endgameFolder(config),
    onTrouble: (reason) =>
      log.warn({ reason }, "The endgame tables could not be saved, and will be built again after a restart"),
  });
  const engine = new EnginePool(memory.workers, memory.tableMb, endgames);
  onStop(() => engine.close());
  const painter = memory.pictures ? new Painter() : null;
  onStop(() => painter?.close());
  const club: Club = { db: database.db, engine, listeners: LISTENERS, now, random: Math.random };

  const monitor =
    (config.httpPort ?? config.healthPort) === null
      ? null
      : new (await import("../runtime/monitor.js")).Monitor(club);
  onStop(() => monitor?.close());
  await monitor?.listen(config);
  const countInteraction = memory.isTight ? null : growHeapWhenBusy();
  const observe: BotOptions["observe"] = (status, seconds) => {
    countInteraction?.();
    monitor?.observe(status, seconds);
  };
  // The embedded database runs on the thread that answers the players.
  const slowdown = embedded ? 5 : 1;
  const bot = await prepareBot({ ...config, token, club, log, observe, painter, slowdown });
  onStop(() => bot.stop().then(() => log.info("Stopped")));
  if (monitor) monitor.bot = bot;
  bot.scheduler.start();
  await bot.connect();
  log.info(
    {
      database: config.databaseUrl ? "postgres" : "embedded",
      shards: bot.heartbeat.connected().ids,
      engine: { workers: memory.workers, tableMb: memory.tableMb, endgameSeeds: memory.endgameSeeds },
      pictures: memory.pictures,
    },
    "Ready",
  );
  const backups = new AutomaticBackups({ embedded, dataDir: config.dataDir, log, now: Date.now });
  backups.start();
  onStop(() => backups.stop());
  return bot;
}

export function runBot(config: Config): Promise<void> {
  return untilStopped(async (lifetime) => {
    const bot = await startBot(config, lifetime);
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
