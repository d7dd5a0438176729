import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import open from "open";
import type { Person } from "../../club/club.js";
import { languageOf } from "../../discord/ui/language-of.js";
import { Demo } from "../../sandbox/demo.js";
import { StandIn } from "../../sandbox/stand-in.js";
import { readConfig } from "../runtime/config.js";
import { untilStopped } from "../runtime/lifetime.js";
import { startBot } from "./bot.js";
import { DemoClock } from "./demo-clock.js";
import { addPastGames, addRivalry } from "./demo-games.js";

/** Runs the demo. It reads none of the owner's settings, so it can touch neither their database nor Discord. */
export function runDemo({ port, browser }: { port: number; browser: boolean }): Promise<void> {
  return untilStopped(async (lifetime) => {
    const { onStop } = lifetime;
    const dataDir = mkdtempSync(join(tmpdir(), "kalah-demo-"));
    onStop(() => rmSync(dataDir, { recursive: true, force: true }));
    const clock = new DemoClock();
    const standIn = await StandIn.start({ now: clock.now, rateLimited: false });
    onStop(() => standIn.close());
    const demo = await Demo.start(standIn, port, languageOf);
    onStop(() => demo.close());
    const settings = {
      DISCORD_TOKEN: standIn.token,
      DISCORD_API_URL: standIn.apiUrl,
      DATA_DIR: dataDir,
      LOG_LEVEL: "warn",
    };
    const bot = await startBot(readConfig(settings, {}), lifetime, clock.now);
    demo.addBot();
    await bot.provideTiles();
    const people = demo.people.map(({ id, name }): Person => ({ id, name, nickname: null }));
    await addRivalry(bot.club, demo.defaultChannel, people.slice(2, 5));
    demo.skipDay = () => clock.skipDay(bot);
    console.log(`The demo is at ${demo.url} (Ctrl+C stops it, and nothing is kept).`);
    addPastGames(bot.club, people.at(-1) as Person).catch(lifetime.fail);
    if (browser && process.stdout.isTTY) await open(demo.url).catch(() => {});
  });
}
