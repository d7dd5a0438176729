// Plays games on two real processes and one Postgres while injecting faults, then audits the database.
// The seed fixes the players' choices and the order of the faults; the machine decides how they interleave.
import { tmpdir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { Command } from "commander";
import { openDatabase } from "../../src/db/open.js";
import { pick, seededRandom } from "../../src/engine/random.js";
import { ApiError } from "../../src/sandbox/api-error.js";
import { type Fault, StandIn } from "../../src/sandbox/stand-in.js";
import { Cluster } from "../../test/support/cluster.js";
import { Player } from "../../test/support/player.js";
import { kalah, type Running } from "../../test/support/process.js";
import { TcpProxy } from "../../test/support/proxy.js";
import { audit } from "./audit.js";
import { PLANS, Table } from "./table.js";

const CONCURRENCY = 60;
const LONG_OUTAGE_MS = 35_000;
const SERVER_OUTAGE_MS = 10_000;
const WRONG_CLOCK = new URL("wrong-clock.js", import.meta.url);

const { games, seed } = new Command("npm run faults --")
  .option("--games <count>", "games to play", Number, 300)
  .option("--seed <seed>", "for every choice", Number, 1)
  .parse()
  .opts<{ games: number; seed: number }>();

const [cluster, standIn] = [await Cluster.create(), await StandIn.start()];
const proxy = await TcpProxy.start(cluster.url);
const { world } = standIn;
const bots: Running[] = [];
const faultCounts = new Map<string, number>();
const count = (name: string): unknown => faultCounts.set(name, (faultCounts.get(name) ?? 0) + 1);
let running = true;
let playing = true;
let uploadDelayedUntil = 0;
/** While set, every request gets this answer. */
let refusal: ApiError | null = null;
/** Emoji uploads still in flight when their process was killed. The next process cannot know of them. */
let orphanedUploads = 0;

/** Restarts a shard's process whenever it ends, as an owner's supervisor would. */
async function supervise(shard: number): Promise<void> {
  const settings = {
    DISCORD_TOKEN: standIn.token,
    DISCORD_API_URL: standIn.apiUrl,
    DATABASE_URL: proxy.url,
    NODE_OPTIONS: `--import=${WRONG_CLOCK}`,
  };
  while (running) {
    const bot = kalah(["bot"], { ...settings, SHARDS: String(shard), SHARD_COUNT: "2" }, tmpdir());
    bots[shard] = bot;
    const code = await bot.exited;
    if (bot.output.includes(standIn.token) || bot.output.includes("aW50ZXJhY3Rpb2"))
      throw new Error("A token reached a log.");
    // A process may exit with an error only while it is starting.
    if (code && bot.output.includes("is ready"))
      throw new Error(`A process crashed:\n${bot.output.slice(-3000)}`);
    await sleep(200);
  }
}

async function killUploader(): Promise<void> {
  await bots[0]?.stop("SIGKILL");
  if (Date.now() < uploadDelayedUntil) orphanedUploads += 1;
}

/** Allows one "name already taken" error per orphaned upload: that error is what prevents a duplicate emoji. */
function checkMistakes(): void {
  const excused = standIn.invalidRequests
    .filter((text) => text.includes("NAME_ALREADY_TAKEN"))
    .slice(0, orphanedUploads);
  if (standIn.invalidRequests.length > excused.length)
    throw new Error(`Discord would have refused: ${standIn.invalidRequests.join("; ")}`);
}

async function refuseAll(error: ApiError, ms: number): Promise<void> {
  refusal = error;
  await sleep(ms);
  refusal = null;
}

async function silenceGateway(): Promise<void> {
  standIn.gateway.silence();
  await sleep(LONG_OUTAGE_MS);
  standIn.gateway.drop();
}

/** Kills a process without Postgres hearing of it, so that its transactions stay open. */
async function vanish(): Promise<void> {
  proxy.freeze();
  await bots[1]?.stop("SIGKILL");
}

/** Discord reports one server as down. */
async function takeServerDown(guildId: string): Promise<void> {
  standIn.gateway.beginOutage(guildId);
  await sleep(SERVER_OUTAGE_MS);
  standIn.gateway.addBot(guildId);
}

async function causeOutages(): Promise<void> {
  const random = seededRandom(seed);
  const outages: [string, () => unknown][] = [
    ["REST outage", () => refuseAll(new ApiError(503, 0, "Service Unavailable"), LONG_OUTAGE_MS)],
    ["frozen Postgres connections", () => proxy.freeze()],
    ["kill -9", killUploader],
    ["silent gateway", silenceGateway],
    ["clock set back", () => pick(bots, random).child.kill("SIGURG")],
    [
      "Postgres crash",
      () =>
        cluster
          .stop()
          .then(() => sleep(random() * 4000))
          .then(() => cluster.start()),
    ],
    ["vanished host", vanish],
    ["server down", () => takeServerDown(pick([...world.guilds.keys()], random))],
    ["gateway drop", () => standIn.gateway.drop(pick([undefined, 4000, 4009], random))],
    ["429 with no Retry-After", () => refuseAll(new ApiError(429, 0, "You are being blocked."), 10_000)],
  ];
  for (let turn = seed - 1; playing; turn++) {
    await sleep(2000 + random() * 5000);
    const [name, cause] = outages.at(turn % outages.length) as (typeof outages)[number];
    count(name);
    await cause();
  }
}

function injectFault(): void {
  const random = seededRandom(seed + 1);
  const faults: [string, Fault][] = [
    ["late", { delayMs: 3200 }],
    ["429", { refuse: new ApiError(429, 0, "You are being rate limited.", 0.3) }],
    ["500", { refuse: new ApiError(500, 0, "Internal Server Error") }],
    ["500 after taking effect", { refuse: new ApiError(500, 0, "Internal Server Error"), applied: true }],
  ];
  standIn.injectFault = ({ method, path }) => {
    if (refusal) return { refuse: refusal };
    const [name, fault] = faults[Math.floor(random() * 70)] ?? [];
    if (name) count(name);
    if (fault?.delayMs && method === "POST" && path.endsWith("/emojis"))
      uploadDelayedUntil = Date.now() + fault.delayMs;
    return fault;
  };
}

function createTables(): Table[] {
  const random = seededRandom(seed + 2);
  const guildIds = Array.from({ length: 4 }, () => world.addGuild());
  // Few enough people that games ending together compete for the same ratings.
  const people = Array.from({ length: Math.max(10, games / 3) }, (_, index) =>
    world.addUser(`Player ${index}`),
  );
  return Array.from({ length: games }, (_, index) => {
    const channel = world.addChannel("games", pick(guildIds, random));
    const plan = pick(PLANS, random);
    const one =
      plan === "computer"
        ? world.addUser("Loner")
        : (people[index % people.length] as (typeof people)[number]);
    const two = pick(
      people.filter((person) => person !== one),
      random,
    );
    return new Table(
      [new Player(standIn, one, channel), new Player(standIn, two, channel)],
      plan,
      seed * 100_000 + index,
    );
  });
}

async function playAllTables(tables: readonly Table[]): Promise<void> {
  const waiting = [...tables];
  const playQueuedTables = async (): Promise<void> => {
    for (let table = waiting.shift(); table; table = waiting.shift()) {
      await table.play();
    }
  };
  await Promise.all(Array.from({ length: CONCURRENCY }, playQueuedTables));
}

const tables = createTables();
const supervisors = Promise.all([0, 1].map(supervise));
try {
  await Promise.all(bots.map((bot) => bot.says(/is ready/)));
  injectFault();
  const played = playAllTables(tables).finally(() => {
    playing = false;
  });
  await Promise.race([Promise.all([played, causeOutages()]), supervisors]);
  checkMistakes();
  const database = await openDatabase({ databaseUrl: cluster.url, dataDir: "" });
  console.log(
    `${await audit(database.db, tables).finally(() => database.close())}, after:`,
    Object.fromEntries(faultCounts),
  );
} catch (error) {
  console.error(error);
  process.exitCode = 1;
}
running = false;
await Promise.all(bots.map((bot) => bot.stop("SIGKILL")));
await cluster.remove();
process.exit();
