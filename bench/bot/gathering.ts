// A thousand people vote in one channel within a minute, and then a thousand others solve its daily puzzle.

import { setTimeout as sleep } from "node:timers/promises";
import { dailyPuzzle } from "../../src/club/puzzles/schedule.js";
import type { Storage } from "../../src/db/open.js";
import { pick } from "../../src/engine/random.js";
import type { Message } from "../../src/sandbox/types.js";
import { control, houses, labels, Player } from "../../test/support/player.js";
import { percentile, report, timed } from "../figures.js";
import { onBothDatabases, type Rig } from "./rig.js";

const PEOPLE = 1000;
const WITHIN_MS = 60_000;
const THINK_MS = 1000;
/** Long enough for the last edit. */
const AFTER_MS = 25_000;

type Tap = (message: Message, customId?: string) => Promise<Message>;

function rightHouse(puzzle: Message): string | undefined {
  const [, day, step] = houses(puzzle)[0]?.custom_id?.split(":") ?? [];
  return control(puzzle, dailyPuzzle(Number(day)).steps[Number(step)]?.move ?? "").custom_id;
}

async function measure(rig: Rig, storage: Storage): Promise<void> {
  const { standIn } = rig;
  const { world } = standIn;
  const channel = world.addChannel("kalah", world.addGuild());
  await rig.start(storage);
  const manager = new Player(standIn, world.addUser("Manager", { manages: true }), channel);
  await manager.click(await manager.click(await manager.type("/kalah lobby"), "Run Kalah here"), "Start");
  while (world.visible(channel.id).length < 2) await sleep(100);
  const posts = world.visible(channel.id);

  /** `act` says whether the person got what they came for. */
  const gather = async (name: string, post: Message, act: (tap: Tap) => Promise<boolean>): Promise<void> => {
    const [times, edits]: [number[], number[]] = [[], []];
    standIn.observe = ({ method, path }) => {
      if (method === "PATCH" && path.endsWith(`/messages/${post.id}`)) edits.push(performance.now());
    };
    const visit = async (): Promise<boolean> => {
      await sleep(rig.random() * WITHIN_MS);
      const person = new Player(standIn, world.addUser("Member"), channel);
      return act(async (message, customId = "") => {
        const [reply, ms] = await timed(() => person.send(message, customId));
        times.push(ms);
        return reply;
      });
    };
    const served = (await Promise.all(Array.from({ length: PEOPLE }, visit))).filter(Boolean).length;
    await sleep(AFTER_MS);
    const gaps = edits.slice(1).map((at, index) => at - (edits[index] ?? 0));
    report`  ${served} of ${PEOPLE} ${name} in ${times.length} taps: median ${percentile(times, 0.5)} ms, p99 ${percentile(times, 0.99)} ms`;
    report`  ${edits.length} edits, at least ${Math.min(...gaps) / 1000} s apart, ending in: ${post.content.split("\n").at(-1)}`;
  };

  const board = posts.find((post) => houses(post).length > 0) as Message;
  await gather("voted", board, async (tap) => {
    const ballot = await tap(board, pick(houses(board), rig.random).custom_id);
    return ballot.content.includes("You voted for");
  });
  const puzzle = posts.find((post) => post !== board) as Message;
  await gather("solved", puzzle, async (tap) => {
    const own = await tap(puzzle, control(puzzle, labels(puzzle)[0] ?? "").custom_id);
    while (houses(own).length > 0) {
      await sleep(THINK_MS);
      await tap(own, rightHouse(own));
    }
    return own.content.includes("Solved");
  });
}

export function gathering(): Promise<void> {
  return onBothDatabases(measure);
}
