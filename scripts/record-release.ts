// Records a release for test/release: its public interface, and a database in use with the messages that it posted.
// Usage: npm run record-release -- VERSION [path of that release's dist/cli/main.js]
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { StandIn } from "../src/sandbox/stand-in.js";
import type { Message } from "../src/sandbox/types.js";
import { Cluster, freePort, postgresProgram } from "../test/support/cluster.js";
import { houses, Player } from "../test/support/player.js";
import { MAIN, Running } from "../test/support/process.js";
import { cliFacts, commandFacts, httpFacts } from "../test/support/public-interface.js";

const [version, main = MAIN] = process.argv.slice(2);
if (!version) throw new Error("Name the release, as in: npm run record-release -- 0.1.0");
const folder = new URL(`../test/fixtures/releases/${version}/`, import.meta.url);
const [cluster, standIn, port] = [await Cluster.create(), await StandIn.start(), await freePort()];
const { world } = standIn;

type Pair = readonly [first: Player, second: Player];

async function play([first, second]: Pair, board: Message, moves: string): Promise<Message> {
  for (const move of moves) await (move < "a" ? first : second).click(board, move);
  return board;
}

async function startGame([first, second]: Pair, options: string): Promise<Message> {
  return second.click(
    await first.type(`/kalah challenge opponent:${second.id} first:me ${options}`),
    "Accept",
  );
}

async function resign(player: Player, board: Message): Promise<void> {
  await player.click(await player.click(board, "Resign"), "Resign");
}

/** Leaves games of each kind unfinished. Returns the ids of the messages from which the test continues. */
async function useTheBot(): Promise<Record<string, string>> {
  const guildId = world.addGuild();
  const [games, events] = [world.addChannel("games", guildId), world.addChannel("events", guildId)];
  const players = ["One", "Two", "Three", "Four"].map(
    (name) => new Player(standIn, world.addUser(name), games),
  );
  const [one, two, three, four] = players as [Player, Player, Player, Player];

  const finished = await play([one, two], await startGame([one, two], ""), "Aa");
  await resign(two, finished);
  const running = await play([one, two], await startGame([one, two], "opening:pie clock:10+5"), "CF");
  const challenge = await three.type(`/kalah challenge opponent:${four.id} first:me seeds:6`);
  const computer = await three.type("/kalah play level:2 first:me");
  await three.click(computer, "C");
  const puzzle = await four.type("/kalah puzzle");

  const tournament = await one.in(events).type("/kalah tournament name:Cup rounds:2 seeds:3 clock:30+0");
  for (const player of players) await player.click(tournament, "Join");
  await one.click(tournament, "Start");
  const boards = (): Message[] => world.visible(events.id).filter((message) => houses(message).length > 0);
  while (boards().length < 2) await sleep(100);
  const pairAt = ({ notified }: Message): Pair =>
    notified.map((id) => players.find((player) => player.id === id)) as unknown as Pair;
  const [decided, undecided] = boards() as [Message, Message];
  for (const board of [decided, undecided]) await play(pairAt(board), board, "Aa");
  await resign(pairAt(decided)[1], decided);
  while (!tournament.content.includes("1 game")) await sleep(100);

  const named = { finished, running, challenge, computer, puzzle, tournament, tournamentBoard: undecided };
  return Object.fromEntries(Object.entries(named).map(([name, { id }]) => [name, id]));
}

const settings = { DISCORD_TOKEN: standIn.token, DISCORD_API_URL: standIn.apiUrl, DATABASE_URL: cluster.url };
const bot = new Running([main, "bot"], { ...settings, HTTP_PORT: port }, tmpdir());
try {
  await bot.says(/is ready/);
  const named = await useTheBot();
  const facts = {
    commands: commandFacts(world.commands),
    cli: await cliFacts(main),
    http: await httpFacts(port),
  };
  await bot.stop();

  const dump = execFileSync(postgresProgram("pg_dump"), [
    "--inserts",
    "--no-owner",
    "--no-privileges",
    cluster.url,
  ]);
  const discord = {
    stoppedAt: Date.now(),
    named,
    users: [...world.users],
    guilds: [...world.guilds],
    channels: [...world.channels],
    messages: [...world.messages],
  };
  mkdirSync(folder, { recursive: true });
  // The "wx" flag refuses to overwrite, because a recorded release must never change.
  const save = (name: string, data: string | Buffer): void =>
    writeFileSync(new URL(name, folder), data, { flag: "wx" });
  save("interface.json", `${JSON.stringify(facts, null, 2)}\n`);
  // Lines that begin with a backslash are commands for psql, not SQL.
  save("database.sql.gz", gzipSync(String(dump).replace(/^\\.*$/gm, "")));
  save("discord.json.gz", gzipSync(JSON.stringify(discord)));
  console.log(`Recorded ${version} in ${folder.pathname}`);
} finally {
  await bot.stop();
  await Promise.all([standIn.close(), cluster.remove()]);
}
