import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { allTiles } from "../../src/discord/ui/art/tiles.js";
import { layerFile } from "../../src/engine/endgames/files.js";
import { pick, seededRandom } from "../../src/engine/random.js";
import { StandIn } from "../../src/sandbox/stand-in.js";
import { Cluster, freePort } from "../../test/support/cluster.js";
import { houses, isFinished, labels, Player } from "../../test/support/player.js";
import { kalah } from "../../test/support/process.js";
import { report } from "../figures.js";
import { Peak } from "./peak.js";

async function until(done: () => boolean): Promise<void> {
  while (!done()) await sleep(25);
}

/** A first start, the emoji upload, a game against the top level, the endgame tables and a review. */
async function firstDay(name: string, given: Record<string, string>): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "kalah-host-"));
  const standIn = await StandIn.start({ rateLimited: false });
  const { world, token, apiUrl } = standIn;
  const settings = { DISCORD_TOKEN: token, DISCORD_API_URL: apiUrl, PORT: await freePort(), ...given };
  const bot = kalah([], settings, folder);
  const peak = new Peak();
  peak.pids.push(bot.child.pid as number);
  try {
    await bot.says(/is ready/);
    const [, tableMb, seeds] = await bot.says(/"tableMb":(\d+),"endgameSeeds":(\d+)/);
    const started = peak.read();
    await until(() => world.emojis.size === allTiles().length);
    const uploaded = peak.read();

    const player = new Player(standIn, world.addUser("Player"), world.addChannel("games", world.addGuild()));
    const random = seededRandom(5);
    // With six seeds the book does not help, so the engine thinks for its full time.
    const board = await player.type("/kalah play level:6 seeds:6 first:me");
    const isOver = (): boolean => isFinished(board);
    while (!isOver()) {
      await player.send(board, pick(houses(board), random).custom_id ?? "");
      await until(() => houses(board).length > 0 || isOver());
    }
    await until(() => existsSync(layerFile(join(folder, "data", "endgames"), 0, Number(seeds))));
    const played = peak.read();
    const review = await player.click(board, "Review");
    while (labels(review).includes("Next")) await player.click(review, "Next");
    if (review.files.length === 0) throw new Error(`The review has no chart: ${review.content}`);
    report`${name}: peak ${peak.read()} MB, with a proof table of ${tableMb} MB and endgames of ${seeds} seeds (${started} when ready, ${uploaded} after the emojis, ${played} after the game)`;
  } finally {
    peak.stop();
    await bot.stop();
    await standIn.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

export async function host(): Promise<void> {
  await firstDay("embedded, MEMORY_MB=512", { MEMORY_MB: "512" });
  const cluster = await Cluster.create();
  await firstDay("Postgres, MEMORY_MB=256", { MEMORY_MB: "256", DATABASE_URL: cluster.url }).finally(() =>
    cluster.remove(),
  );
}
