import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sql } from "drizzle-orm";
import { allowLongWork } from "../../src/db/database.js";
import { openDatabase, type Storage } from "../../src/db/open.js";
import { ART_VERSION, allTiles, tileName } from "../../src/discord/ui/art/tiles.js";
import { pick, seededRandom } from "../../src/engine/random.js";
import { StandIn } from "../../src/sandbox/stand-in.js";
import type { Message } from "../../src/sandbox/types.js";
import { Cluster } from "../../test/support/cluster.js";
import { houses, Player } from "../../test/support/player.js";
import { scratchDatabase } from "../../test/support/postgres.js";
import { MAIN, Running } from "../../test/support/process.js";
import { report, timed } from "../figures.js";

const SERVERS = 100;

/** Gives each game that a benchmark has inserted the row of its board, as the bot would have. */
export const ADD_BOARDS = `insert into kept_messages (id, subject, view, options, server_id, shard_key, channel_id, can_post, can_edit, version, stale, failures, refused)
  select 'game:' || id, 'game:' || id, 'board', '{}', server_id, 0, '1', false, false, 0, false, 0, false from games`;

/** Fills a database that no bot is using. Semicolons separate the statements. */
export async function runStatements(storage: Storage, statements: string): Promise<void> {
  const { db, close } = await openDatabase(storage);
  await db.transaction(async (tx) => {
    await allowLongWork(tx);
    for (const statement of statements.split(";")) await tx.execute(sql.raw(statement));
  });
  await db.execute(sql`vacuum analyze`);
  await db.execute(sql`checkpoint`);
  await close();
}

/** Runs the real bot as a child process on its own Postgres. The stand-in and the players run in this process. */
export class Rig {
  readonly random = seededRandom(21);
  private readonly processes: Running[] = [];
  private readonly guildIds: string[];

  private constructor(
    readonly standIn: StandIn,
    readonly cluster: Cluster,
  ) {
    const { world } = standIn;
    this.guildIds = Array.from({ length: SERVERS }, () => world.addGuild());
    // Add the board's emojis in advance, as they would be on any start but the first.
    for (const tile of allTiles()) {
      const id = world.newId();
      world.emojis.set(id, { id, name: `k${ART_VERSION}_${tileName(tile)}`, image: Buffer.alloc(0) });
    }
  }

  static async use(work: (rig: Rig) => Promise<void>): Promise<void> {
    const rig = new Rig(await StandIn.start(), await Cluster.create());
    try {
      await work(rig);
    } finally {
      await rig.stopAll();
      await Promise.all([rig.standIn.close(), rig.cluster.remove()]);
    }
  }

  /** Starts the bot, or `script` if one is given. A null `databaseUrl` means the embedded database. */
  async start({
    script,
    databaseUrl = this.cluster.url,
    dataDir = "",
    more = {},
  }: Partial<Storage> & { script?: string; more?: Record<string, string> } = {}): Promise<Running> {
    const settings = {
      DISCORD_TOKEN: this.standIn.token,
      DISCORD_API_URL: this.standIn.apiUrl,
      DATABASE_URL: databaseUrl ?? "",
      DATA_DIR: dataDir,
      ...more,
    };
    const running = new Running([script ?? MAIN, "bot"], settings, tmpdir());
    this.processes.push(running);
    await running.says(/is ready/);
    return running;
  }

  async stopAll(): Promise<void> {
    await Promise.all(this.processes.splice(0).map((running) => running.stop()));
  }

  /** Two new users, so that no per-user or per-pair limit is reached. */
  pair(guildId: string = pick(this.guildIds, this.random)): [Player, Player] {
    const { world } = this.standIn;
    const channel = world.addChannel("games", guildId);
    return ["First", "Second"].map((name) => new Player(this.standIn, world.addUser(name), channel)) as [
      Player,
      Player,
    ];
  }

  /** One rated game of random moves. `beforeMove` sets the pace, and ends the game early by returning false. */
  async playGame(
    [one, two]: [Player, Player],
    beforeMove: () => Promise<boolean> | boolean,
    onMove: (ms: number) => void,
  ): Promise<void> {
    const { world } = this.standIn;
    const challenge = await one.type(`/kalah challenge first:me`);
    const board = expectPublic(await two.click(expectPublic(challenge), "Accept"));
    while (houses(board).length > 0 && (await beforeMove())) {
      const { label = "", custom_id = "" } = pick(houses(board), this.random);
      const [answer, ms] = await timed(() => (label < "a" ? one : two).send(board, custom_id));
      expectPublic(answer);
      onMove(ms);
    }
    for (const { id } of [one, two]) world.users.delete(id);
  }
}

/** Runs `measure` on each kind of database, empty. */
export function onBothDatabases(measure: (rig: Rig, storage: Storage) => Promise<void>): Promise<void> {
  return Rig.use(async (rig) => {
    const dataDir = mkdtempSync(join(tmpdir(), "kalah-bench-"));
    try {
      report`embedded:`;
      await measure(rig, { databaseUrl: null, dataDir });
      await rig.stopAll();
      report`on Postgres:`;
      await measure(rig, { databaseUrl: (await scratchDatabase(rig.cluster.url)).url, dataDir });
    } finally {
      await rig.stopAll();
      rmSync(dataDir, { recursive: true });
    }
  });
}

function expectPublic(message: Message): Message {
  if (message.onlyFor) throw new Error(`The bot refused: ${message.content}`);
  return message;
}
