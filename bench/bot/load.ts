import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { pick } from "../../src/engine/random.js";
import { houses, isFinished } from "../../test/support/player.js";
import { residentMegabytes } from "../engine/protocol.js";
import { percentile, report, timed } from "../figures.js";
import { Rig } from "./rig.js";

const FLOOR = fileURLToPath(new URL("floor.js", import.meta.url));
const CONCURRENCY = 32;
const ROUNDS = 7;

interface Load {
  readonly rate: number;
  readonly median: number;
}

type Driver = (client: number, keepGoing: () => boolean, onMove: (ms: number) => void) => Promise<void>;

/** Measures the highest rate of moves: each client moves again as soon as it is answered. */
async function saturate(clients: number, seconds: number, drive: Driver): Promise<Load> {
  const latencies: number[] = [];
  const start = performance.now();
  const keepGoing = (): boolean => performance.now() < start + seconds * 1000;
  const client = async (_: unknown, index: number): Promise<void> => {
    while (keepGoing()) await drive(index, keepGoing, (ms) => latencies.push(ms));
  };
  await Promise.all(Array.from({ length: clients }, client));
  return {
    rate: latencies.length / ((performance.now() - start) / 1000),
    median: percentile(latencies, 0.5),
  };
}

function wholeGames(rig: Rig): Driver {
  return (_client, keepGoing, onMove) => rig.playGame(rig.pair(), keepGoing, onMove);
}

function floorClicks(rig: Rig): Driver {
  return async (client, keepGoing, onMove) => {
    const [player] = rig.pair();
    const message = rig.standIn.world.post(
      player.channel.id,
      { onlyFor: null, askedBy: null },
      { body: { content: "Move 0" }, files: [] },
    );
    while (keepGoing()) onMove((await timed(() => player.send(message, String(client))))[1]);
  };
}

/** The floor and the bot alternate in short rounds, so that a temporary slowdown of the machine affects both. */
async function compare(
  floor: Driver,
  bot: Driver,
  clients: number,
  seconds: number,
  against: string = "the floor",
): Promise<void> {
  const rounds: { floor: Load; bot: Load }[] = [];
  while (rounds.length < ROUNDS)
    rounds.push({
      floor: await saturate(clients, seconds, floor),
      bot: await saturate(clients, seconds, bot),
    });
  for (const [key, name] of [
    ["rate", "moves/s"],
    ["median", "median ms"],
  ] as const) {
    const medianOf = (who: "floor" | "bot"): number =>
      percentile(
        rounds.map((round) => round[who][key]),
        0.5,
      );
    const ratios = rounds.map((round) => round.bot[key] / round.floor[key]);
    report`${clients} at once, ${name}: ${medianOf("bot")} against ${against}'s ${medianOf("floor")}, ${percentile(ratios, 0.5)}× (rounds from ${Math.min(...ratios)} to ${Math.max(...ratios)})`;
  }
}

export function throughput({ seconds }: { seconds: number }): Promise<void> {
  return Rig.use((floorRig) =>
    Rig.use(async (rig) => {
      await Promise.all([floorRig.start({ script: FLOOR }), rig.start()]);
      const calls = { answers: 0, alerts: 0, others: 0 };
      rig.standIn.observe = ({ method, path }) => {
        if (path.endsWith("/callback")) calls.answers += 1;
        else if (method === "POST" && path.endsWith("/messages")) calls.alerts += 1;
        else if (!/^\/(gateway|applications)/.test(path)) calls.others += 1;
      };
      const drivers = [floorClicks(floorRig), wholeGames(rig)] as const;
      for (const drive of drivers) await saturate(CONCURRENCY, seconds / 2, drive);
      await compare(...drivers, CONCURRENCY, seconds / 2);
      await compare(...drivers, 1, seconds / 10);
      report`Discord calls: ${calls.answers} answers to interactions, ${calls.alerts} new messages (the notice of each end, and alerts in games that a round cut short), and ${calls.others} others`;
    }),
  );
}

/** This build and another take turns, each on a Postgres of its own. `against` is the other's dist/cli/main.js. */
export async function versus({ seconds, against }: { seconds: number; against?: string }): Promise<void> {
  if (!against) return report`skipped: name another build with --against`;
  return Rig.use((otherRig) =>
    Rig.use(async (rig) => {
      await Promise.all([otherRig.start({ script: resolve(against) }), rig.start()]);
      const drivers = [wholeGames(otherRig), wholeGames(rig)] as const;
      for (const drive of drivers) await saturate(CONCURRENCY, seconds / 2, drive);
      await compare(...drivers, CONCURRENCY, seconds / 2, "the other build");
    }),
  );
}

/** 1,000 games at a move every 3 s each, and then the same beside 20 games against the top level. */
export function crowd({ seconds }: { seconds: number }): Promise<void> {
  return Rig.use(async (rig) => {
    await rig.start();
    let latencies: number[] = [];
    const waits: number[] = [];
    let keepGoing = true;
    const playPacedGames = async (_: unknown, index: number): Promise<void> => {
      await sleep(index * 30);
      const paced = (): Promise<boolean> => sleep(2000 + rig.random() * 2000).then(() => keepGoing);
      while (keepGoing) await rig.playGame(rig.pair(), paced, (ms) => latencies.push(ms));
    };
    const againstComputer = async (): Promise<void> => {
      while (keepGoing) {
        const [player] = rig.pair();
        const board = await player.type("/kalah play level:6 seeds:6 first:me");
        while (keepGoing && !isFinished(board)) {
          await player.send(board, pick(houses(board), rig.random).custom_id ?? "");
          const [, ms] = await timed(async () => {
            while (houses(board).length === 0 && !isFinished(board)) await sleep(25);
          });
          if (ms > 25) waits.push(ms);
          await sleep(1000);
        }
      }
    };
    const measure = async (name: string): Promise<void> => {
      latencies = [];
      await sleep(seconds * 2000);
      report`${name}: ${latencies.length} moves, median ${percentile(latencies, 0.5)} ms, p99 ${percentile(latencies, 0.99)} ms, slowest ${Math.max(...latencies)} ms`;
    };
    const gameLoops = Array.from({ length: 1000 }, playPacedGames);
    await sleep(35_000);
    await measure("1,000 games");
    gameLoops.push(...Array.from({ length: 20 }, againstComputer));
    await measure("with 20 against the top level");
    keepGoing = false;
    await Promise.all(gameLoops);
    report`the computer's whole turn: median ${percentile(waits, 0.5) / 1000} s, slowest ${Math.max(...waits) / 1000} s`;
  });
}

export function memory({ seconds }: { seconds: number }): Promise<void> {
  return Rig.use(async (rig) => {
    const { child } = await rig.start();
    const samples = [residentMegabytes(child.pid)];
    let moves = 0;
    for (let part = 0; part < 8; part++) {
      moves += (await saturate(CONCURRENCY, seconds, wholeGames(rig))).rate * seconds;
      samples.push(residentMegabytes(child.pid));
    }
    report`resident MB at the start, then every ${seconds} s at full load (about ${Math.round(moves)} moves): ${samples.join(" ")}`;
  });
}
