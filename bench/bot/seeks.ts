import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import type { Message } from "../../src/sandbox/types.js";
import { controls, type Player } from "../../test/support/player.js";
import { percentile, report, timed } from "../figures.js";
import { Rig } from "./rig.js";

const SAMPLES = 50;
const AT_ONCE = 32;
/** Clicks a second while the first half of the crowd widens its seeks. */
const PACE = 40;

interface Seeker {
  readonly player: Player;
  readonly message: Message;
}

async function inTurns<T>(items: readonly T[], work: (item: T) => Promise<unknown>): Promise<void> {
  const queue = items.values();
  const worker = async (): Promise<void> => {
    for (const item of queue) await work(item);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, worker));
}

function spread(values: readonly number[]): string {
  const [median, p99, slowest] = [0.5, 0.99, 1].map((share) => Math.round(percentile(values, share)));
  return `median ${median} ms, p99 ${p99} ms, slowest ${slowest} ms`;
}

/** People who each seek in a server of their own, so that they all wait, on two processes. */
class Crowd {
  readonly times = { seek: [] as number[], widen: [] as number[], boards: [] as number[] };
  private readonly waiting: Seeker[] = [];
  private readonly newcomers: Player[];
  private readonly db: pg.Pool;

  constructor(
    private readonly rig: Rig,
    readonly size: number,
  ) {
    this.newcomers = Array.from(
      { length: size + 2 * SAMPLES },
      () => rig.pair(rig.standIn.world.addGuild())[0],
    );
    this.db = new pg.Pool({
      connectionString: rig.cluster.url,
      allowExitOnIdle: true,
      idleTimeoutMillis: 100,
    });
  }

  async gather(): Promise<void> {
    await Promise.all(["0", "1"].map((SHARDS) => this.rig.start({ more: { SHARD_COUNT: "2", SHARDS } })));
    await inTurns(this.newcomers.splice(SAMPLES), async (player) =>
      this.waiting.push((await this.seek(player))[0]),
    );
  }

  /** Widens the seeks directly in the database, because seeks that were widened by a click would pair at once. */
  async fillPool(): Promise<void> {
    while ((await this.db.query("select from challenges where search_at is not null limit 1")).rowCount)
      await sleep(1000);
    await this.db.query(
      "select setseed(0.5); update challenges set anywhere_rating = 1000 + 1000 * random(); analyze",
    );
  }

  private async seek(player: Player): Promise<[Seeker, number]> {
    const lobby = await player.type("/kalah lobby");
    const [message, ms] = await timed(() => player.send(lobby, "seek:blitz"));
    if (!message.content.includes("Looking for")) throw new Error(`No seek: ${message.content}`);
    return [{ player, message }, ms];
  }

  /** One newcomer seeks, and then looks anywhere. */
  async sample(): Promise<void> {
    const [{ player, message }, seekMs] = await this.seek(this.newcomers.pop() as Player);
    const start = performance.now();
    await player.click(message, "Look anywhere");
    this.times.widen.push(performance.now() - start);
    this.times.seek.push(seekMs);
    let index = -1;
    for (; index < 0; await sleep(5)) index = this.waiting.findIndex((other) => other.message.v2);
    this.times.boards.push(performance.now() - start);
    this.waiting.splice(index, 1);
  }

  /** Everybody who is left looks anywhere: half at a steady pace, and half as fast as the bot answers. */
  async widenAll(): Promise<void> {
    await this.db.query("update challenges set anywhere_rating = null where state = 'open'");
    const half = this.size / 2;
    await this.widen(`${PACE} clicks a second`, this.waiting.slice(0, half), (seekers, click) =>
      Promise.all(seekers.map((seeker, index) => sleep((index * 1000) / PACE).then(() => click(seeker)))),
    );
    await this.widen(`${AT_ONCE} clicking at once`, this.waiting.slice(half), inTurns);
    const { rows } =
      await this.db.query(`select count(*)::int as people, count(*) filter (where games > 1)::int as twice
      from (select count(*) as games from games, unnest(array[first_id, second_id]) player group by player) played`);
    report`${rows[0].people} of ${this.size + 2 * SAMPLES} people were paired, and ${rows[0].twice} of them more than once`;
    if (rows[0].twice > 0) throw new Error("Somebody was paired twice.");
  }

  private async widen(
    name: string,
    seekers: Seeker[],
    drive: (seekers: Seeker[], click: (seeker: Seeker) => Promise<unknown>) => Promise<unknown>,
  ): Promise<void> {
    const clickedAt = new Map<Message, number>();
    const pairs = new Map<string, { clicked: number; shown: number }>();
    const watch = async (): Promise<void> => {
      for (let shown = 0; shown < seekers.length; await sleep(10)) {
        for (const [message, clicked] of [...clickedAt].filter(([{ v2 }]) => v2)) {
          const gameId = controls(message)[0]?.custom_id?.split(":")[1] ?? "";
          pairs.set(gameId, {
            clicked: Math.max(clicked, pairs.get(gameId)?.clicked ?? 0),
            shown: performance.now(),
          });
          clickedAt.delete(message);
          shown += 1;
        }
      }
    };
    const click = ({ player, message }: Seeker): Promise<unknown> => {
      clickedAt.set(message, performance.now());
      return player.click(message, "Look anywhere");
    };
    const [, ms] = await timed(() => Promise.all([drive(seekers, click), watch()]));
    const waits = [...pairs.values()].map(({ clicked, shown }) => shown - clicked);
    report`${name}: ${pairs.size} pairs in ${ms / 1000} s; both boards after ${spread(waits)}`;
  }
}

export function seeks(): Promise<void> {
  return Rig.use((smallRig) =>
    Rig.use(async (largeRig) => {
      const crowds = [new Crowd(smallRig, 500), new Crowd(largeRig, 5000)] as const;
      const [small, large] = crowds;
      for (const crowd of crowds) await crowd.gather();
      for (const crowd of crowds) await crowd.fillPool();
      // The two crowds take turns, so that a slow spell of the machine affects both.
      for (let sample = 0; sample < SAMPLES; sample++) for (const crowd of crowds) await crowd.sample();
      for (const [key, name] of [
        ["seek", "A seek that waits"],
        ["widen", "A seek that is paired anywhere"],
        ["boards", "Both boards"],
      ] as const) {
        const ratio = percentile(large.times[key], 0.5) / percentile(small.times[key], 0.5);
        report`${name}, with ${large.size} seeking: ${spread(large.times[key])}; ${ratio}× the median with ${small.size}`;
      }
      await smallRig.stopAll();
      await large.widenAll();
    }),
  );
}
