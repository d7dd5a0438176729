import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { backUp } from "../../src/db/backup.js";
import { openDatabase } from "../../src/db/open.js";
import { pick, seededRandom } from "../../src/engine/random.js";
import { DEFAULT_RULES } from "../../src/kalah/rules.js";
import { StandIn } from "../../src/sandbox/stand-in.js";
import { houses, Player } from "../../test/support/player.js";
import { kalah } from "../../test/support/process.js";
import { ADD_BOARDS } from "../bot/rig.js";
import { percentile, report, timed } from "../figures.js";
import { Peak } from "./peak.js";

const PLAYERS = 10_000;
const GAMES = 100_000;

/** Fills an embedded database, and reports how long a backup in one transaction would hold it. */
async function fill(dataDir: string): Promise<void> {
  const { db, close } = await openDatabase({ databaseUrl: null, dataDir });
  for (const statement of [
    "set session_replication_role = replica",
    `insert into players (id, name) select n, 'Player ' || n from generate_series(1, ${PLAYERS}) n`,
    `insert into games (id, server_id, shard_key, locale, rules, clock_ms, first_id, second_id, stakes, moves,
        step, first_ms, second_ms, started_at, turn_started_at, ended_at, end_reason, outcome)
      select lpad(to_hex(n), 12, '0'), '1', 0, 'en-US', '${JSON.stringify(DEFAULT_RULES)}', 60000, 1 + n % ${PLAYERS},
        1 + (n + 1) % ${PLAYERS}, 'rated', 'CFaA', 4, 60000, 60000, at, at, at, 'resignation', 'first'
      from generate_series(1, ${GAMES}) n, lateral (select now() - n * interval '10 s' as at) moment`,
    ADD_BOARDS,
    `insert into rating_changes (pool, period, game_id, player_id, result, edge, before, after, at)
      select '1', 'season-1', id, player, result, 0, 1400 + 200 * random(), 1400 + 200 * random(), ended_at
      from games, lateral (values (first_id, 1), (second_id, 0)) sides(player, result)`,
    "vacuum analyze",
  ])
    await db.execute(sql.raw(statement));
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
  const [rows, ms] = await timed(() => backUp(db, nowhere, () => {}));
  report`${rows} rows; a backup in one transaction holds the database for ${ms / 1000} s`;
  await close();
}

/** Plays rated games until `work` is done, and reports how long the moves took meanwhile. */
async function playDuring(name: string, standIn: StandIn, peak: Peak, work: Promise<unknown>): Promise<void> {
  const { world } = standIn;
  const random = seededRandom(4);
  const latencies: number[] = [];
  let done = false;
  const timedWork = timed(() => work).finally(() => {
    done = true;
  });
  while (!done) {
    const channel = world.addChannel("games", world.addGuild());
    const [one, two] = ["One", "Two"].map((user) => new Player(standIn, world.addUser(user), channel)) as [
      Player,
      Player,
    ];
    const board = await two.click(await one.type("/kalah challenge first:me"), "Accept");
    while (!done && houses(board).length > 0) {
      const { label = "", custom_id = "" } = pick(houses(board), random);
      latencies.push((await timed(() => (label < "a" ? one : two).send(board, custom_id)))[1]);
      await sleep(50);
    }
  }
  const [, ms] = await timedWork;
  report`${name} (${ms / 1000} s): ${latencies.length} moves, median ${percentile(latencies, 0.5)} ms, p99 ${percentile(latencies, 0.99)} ms, slowest ${Math.max(...latencies)} ms; peak so far ${peak.read()} MB`;
}

export async function backup(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "kalah-backup-"));
  await fill(join(folder, "data"));
  const standIn = await StandIn.start({ rateLimited: false });
  const bot = kalah(["bot"], { DISCORD_TOKEN: standIn.token, DISCORD_API_URL: standIn.apiUrl }, folder);
  const peak = new Peak();
  peak.pids.push(bot.child.pid as number);
  try {
    await bot.says(/is ready/);
    await playDuring("the daily backup, as the bot starts", standIn, peak, bot.says(/"Backed up"/));
    // Play the computer first. Its worker stays for ten minutes, so the memory measured below includes the engine's.
    const { world } = standIn;
    const player = new Player(standIn, world.addUser("Player"), world.addChannel("games", world.addGuild()));
    const board = await player.type("/kalah play level:6 seeds:6 first:opponent");
    while (houses(board).length === 0) await sleep(25);
    await playDuring("no backup", standIn, peak, sleep(15_000));
    const command = kalah(["backup", "kalah.gz"], {}, folder);
    peak.pids.push(command.child.pid as number);
    await playDuring("kalah backup, and its own process", standIn, peak, command.says(/Backed up/));
    report`the file: ${statSync(join(folder, "kalah.gz")).size / 2 ** 20} MB`;
  } finally {
    peak.stop();
    await bot.stop();
    await standIn.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
