// What the guard adds to a computer's move or a click on a study board.
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { inArray, sql } from "drizzle-orm";
import { newGameRow } from "../../src/club/games/start.js";
import { changeGames, insertGames } from "../../src/club/games/writer.js";
import { guardFor } from "../../src/club/study/guard.js";
import type { Db } from "../../src/db/database.js";
import { openDatabase } from "../../src/db/open.js";
import { games, players } from "../../src/db/schema.js";
import { pick, seededRandom } from "../../src/engine/random.js";
import type { Game } from "../../src/kalah/game.js";
import { formatMoves } from "../../src/kalah/notation.js";
import { runningGame } from "../engine/guard.js";
import { percentile, report, timed } from "../figures.js";
import { onBothDatabases } from "./rig.js";

const SAMPLES = 100;
/** This many games move between two questions. */
const MOVING = 10;
const REVIEW_POSITIONS = 40;

function heapMb(): number {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
  return process.memoryUsage().heapUsed / 2 ** 20;
}

async function addGames(db: Db, running: readonly Game[]): Promise<string[]> {
  const site = { serverId: null, shardKey: 0, channelId: "1", locale: "en-US", canPost: false };
  const terms = { firstId: "1", secondId: "2", stakes: "rated", clockMs: 60_000, incrementMs: null } as const;
  const rows = running.map((game) => ({
    ...newGameRow({ ...site, ...terms, rules: game.rules, startPosition: game.startPosition }, Date.now()),
    ...{ moves: formatMoves(game), step: game.history.length },
  }));
  for (let from = 0; from < rows.length; from += 500) await insertGames(db, rows.slice(from, from + 500));
  await db.execute(sql`vacuum analyze`);
  return rows.map(({ id }) => id);
}

export function guardCost(): Promise<void> {
  const random = seededRandom(4);
  const running = Array.from({ length: 10_000 }, () => runningGame(random));
  const asked = Array.from({ length: 1000 }, () => runningGame(random));
  return onBothDatabases(async (_rig, storage) => {
    const { db, close } = await openDatabase(storage);
    await db.insert(players).values(["1", "2"].map((id) => ({ id, name: id })));
    const ids: string[] = [];
    for (const size of [1000, 10_000]) {
      ids.push(...(await addGames(db, running.slice(ids.length, size))));
      // Another handle on the database has a copy of its own, as a new process would.
      const club = { db: Object.create(db) as Db, now: Date.now };
      const ask = async (positions: number): Promise<void> => {
        const guard = await guardFor(club, "3");
        for (let each = 0; each < positions; each++) guard(pick(asked, random), "values");
      };
      const before = heapMb();
      const delay = monitorEventLoopDelay({ resolution: 1 });
      delay.enable();
      await sleep(5);
      const [, firstMs] = await timed(() => ask(1));
      await sleep(5);
      delay.disable();
      const mb = heapMb() - before;
      const median = async (positions: number): Promise<number> => {
        const times: number[] = [];
        while (times.length < SAMPLES) {
          const moving = Array.from({ length: MOVING }, () => pick(ids, random));
          await changeGames(db, inArray(games.id, moving), { step: sql`${games.step} + 1` });
          times.push((await timed(() => ask(positions)))[1]);
        }
        return percentile(times, 0.5);
      };
      report`${size} running: median ${await median(1)} ms for a position, and ${await median(REVIEW_POSITIONS)} ms for a review; the first takes ${firstMs} ms, in steps of at most ${delay.max / 1e6} ms; ${mb} MB`;
    }
    await close();
  });
}
