import { cpus } from "node:os";
import { Argument, Command } from "commander";
import { MOST_SEEDS } from "../src/engine/endgames/endgames.js";
import { gathering } from "./bot/gathering.js";
import { guardCost } from "./bot/guard-cost.js";
import { crowd, memory, throughput, versus } from "./bot/load.js";
import { programmes } from "./bot/programmes.js";
import { scale } from "./bot/scale.js";
import { seeks } from "./bot/seeks.js";
import { guilds, voids } from "./bot/servers.js";
import { shares } from "./bot/shares.js";
import { tournaments } from "./bot/tournaments.js";
import { evidence } from "./engine/evidence.js";
import { firstMove } from "./engine/first-move.js";
import { guard } from "./engine/guard.js";
import { ladder, matches, unbeaten } from "./engine/matches.js";
import { endgames, openings, readiness } from "./engine/proofs.js";
import { reasons } from "./engine/reasons.js";
import { reviews } from "./engine/reviews.js";
import { smallHosts } from "./engine/small-hosts.js";
import { values } from "./engine/values.js";
import { backup } from "./host/backup.js";
import { emojis } from "./host/emojis.js";
import { idle } from "./host/idle.js";
import { host } from "./host/memory.js";
import { pictures } from "./host/pictures.js";

interface Options {
  values?: string;
  against?: string;
  tables: string[];
  engine: string[];
  games: number;
  ms: number;
  seconds: number;
  servers: number;
}

const SUITES: Readonly<Record<string, (options: Options) => Promise<void>>> = {
  readiness,
  endgames,
  values,
  "small-hosts": smallHosts,
  openings,
  reviews,
  reasons,
  evidence,
  unbeaten,
  matches,
  ladder,
  "first-move": firstMove,
  guard,
  "guard-cost": guardCost,
  throughput,
  versus,
  crowd,
  memory,
  scale,
  seeks,
  host,
  backup,
  emojis,
  idle,
  tournaments,
  voids,
  shares,
  guilds,
  programmes,
  gathering,
  pictures,
};

await new Command("npm run bench --")
  .addArgument(new Argument("[suites...]", "which to run; all by default").choices(Object.keys(SUITES)))
  .option("--values <file>", "JSON lines of positions with their known values")
  .option("--against <file>", "dist/cli/main.js of another build, for the suites versus and small-hosts")
  .option("--tables <seeds...>", "sizes of endgame table; 0 is none", [String(MOST_SEEDS)])
  .option("--engine <command...>", "outside engines that speak the analyse protocol", [])
  .option("--games <count>", "games a match; the other suites scale with it", Number, 200)
  .option("--ms <ms>", "time a move in a match", Number, 50)
  .option("--seconds <seconds>", "length of one load measurement", Number, 20)
  .option("--servers <count>", "servers due at once, for the suite programmes", Number, 10_000)
  .action(async (suites: string[], options: Options) => {
    console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
    for (const name of suites.length > 0 ? suites : Object.keys(SUITES)) {
      console.log(`\n== ${name}`);
      await SUITES[name]?.(options);
    }
  })
  .parseAsync();
