// Many servers' daily puzzles fall due in the same second, while people in other servers play.

import { setTimeout as sleep } from "node:timers/promises";
import type { Storage } from "../../src/db/open.js";
import type { Channel } from "../../src/sandbox/types.js";
import { percentile, report, timed } from "../figures.js";
import { onBothDatabases, type Rig, runStatements } from "./rig.js";

/** How many games are played at a time, and the pause before each of their moves. */
const TABLES = 4;
const THINK_MS = 50;
const WARM_UP_MS = 10_000;
/** The measurement ends if no server gets its post for this long. */
const STALLED_MS = 60_000;

/** Returns each new server's one channel. */
export function addServers({ standIn: { world } }: Rig, count: number): Channel[] {
  return Array.from({ length: count }, () => world.addChannel("kalah", world.addGuild()));
}

/** The SQL for a programme in each channel, due after the interval `wait`. It is about noon in their zone. */
export function programmesOf(channels: readonly Channel[], wait: string): string {
  const offset = 12 - new Date().getUTCHours();
  const zone = `UTC${offset < 0 ? "" : "+"}${offset}`;
  return `
    insert into programmes (id, shard_key, channel_id, locale, time_zone, puzzle, votes, recap, arena, active_at, due_at)
      select id, id::bigint >> 22, channel_id, 'en-US', '${zone}', true, true, true, true, now(), now() + interval '${wait}'
      from (values ${channels.map(({ guildId, id }) => `('${guildId}', '${id}')`)}) given (id, channel_id);
    insert into servers (id, shard_key, locale) select id, shard_key, locale from programmes`;
}

/** The times of the moves that are made elsewhere during `work`. */
async function movesDuring(rig: Rig, work: Promise<unknown>): Promise<number[]> {
  const times: number[] = [];
  let done = false;
  const play = async (): Promise<void> => {
    while (!done)
      await rig.playGame(
        rig.pair(),
        () => sleep(THINK_MS).then(() => !done),
        (ms) => times.push(ms),
      );
  };
  const working = work.finally(() => {
    done = true;
  });
  await Promise.all([working, ...Array.from({ length: TABLES }, play)]);
  return times;
}

async function measure(rig: Rig, storage: Storage, count: number, seconds: number): Promise<void> {
  const { standIn } = rig;
  const channels = addServers(rig, count);
  const channelIds = new Set(channels.map(({ id }) => id));
  const served = new Set<string>();
  const seen = { limited: 0, busiest: 0, lastAt: 0, recent: [] as number[] };
  standIn.observe = ({ method, path }, error) => {
    const now = performance.now();
    if (error?.status === 429) seen.limited++;
    if (!path.startsWith("/channels/")) return;
    seen.recent = [...seen.recent.filter((at) => now - at < 1000), now];
    seen.busiest = Math.max(seen.busiest, seen.recent.length);
    const [, , channelId = ""] = path.split("/");
    if (error || method !== "POST" || !channelIds.has(channelId)) return;
    served.add(channelId);
    seen.lastAt = now;
  };

  // The embedded database cannot be written to from outside, so the hour is set beforehand, with time for the start.
  const waitMs = 30_000 + 3 * count + WARM_UP_MS + seconds * 1000;
  await runStatements(storage, programmesOf(channels, `${waitMs} ms`));
  const dueAt = performance.now() + waitMs;
  await rig.start(storage);
  await movesDuring(rig, sleep(dueAt - performance.now() - (seconds + 5) * 1000));
  const usual = await movesDuring(rig, sleep(seconds * 1000));
  if (served.size > 0) throw new Error("The posts began before the usual latency had been measured.");
  const isStalled = (): boolean => performance.now() - Math.max(dueAt, seen.lastAt) > STALLED_MS;
  const until = async (wanted: number): Promise<void> => {
    while (served.size < wanted && !isStalled()) await sleep(20);
  };
  await until(1);
  const [during, ms] = await timed(() => movesDuring(rig, until(count)));
  await sleep(5000);

  const repeats = channels.filter(({ id }) => standIn.world.visible(id).length > 1).length;
  report`  ${served.size} of ${count} servers got their post in ${ms / 1000} s, and ${repeats} got it twice`;
  report`  ${seen.limited} answers of 429; at most ${seen.busiest} requests in a second`;
  for (const [name, share] of Object.entries({ median: 0.5, p95: 0.95, p99: 0.99 })) {
    const [before, now] = [percentile(usual, share), percentile(during, share)];
    report`  moves elsewhere, ${name}: ${now} ms against ${before} ms, or ${now / before} times`;
  }
  report`  of ${during.length} and ${usual.length} moves`;
  for (const { guildId } of channels) standIn.world.guilds.delete(guildId ?? "");
}

export function programmes({ servers, seconds }: { servers: number; seconds: number }): Promise<void> {
  return onBothDatabases((rig, storage) => measure(rig, storage, servers, seconds));
}
