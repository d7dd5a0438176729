import { sql } from "drizzle-orm";
import { pino } from "pino";
import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { type Club, HOUR } from "../../../src/club/club.js";
import { claimIdentify } from "../../../src/club/servers/identifies.js";
import type { Database } from "../../../src/db/database.js";
import { openDatabase } from "../../../src/db/open.js";
import { identifies } from "../../../src/db/schema.js";
import { createClient } from "../../../src/discord/gateway/connection.js";
import { SharedIdentifyThrottler } from "../../../src/discord/gateway/identify-throttler.js";
import { StandIn } from "../../../src/sandbox/stand-in.js";
import { freshStorage } from "../../support/storage.js";

let database: Database;
let club: Club;
let logged: string[];
const log = pino({}, { write: (line) => logged.push(JSON.parse(line).msg) });
const never = new AbortController().signal;
const LONG = { gapMs: HOUR, queryMs: HOUR, turnMs: HOUR };
const stampLast = (hours) =>
  club.db.update(identifies).set({ at: sql`clock_timestamp() + ${hours}::int * interval '1 hour'` });

beforeAll(async () => {
  database = await openDatabase(await freshStorage());
  club = { db: database.db };
});
beforeEach(async () => {
  logged = [];
  await club.db.delete(identifies);
});
afterAll(() => database.close());

describe("the identify rate", () => {
  it("gives a bucket's turn to one of those who ask, and again after the gap or a clock set back", async () => {
    const waits = await Promise.all([0, 0, 0, 1].map((bucket) => claimIdentify(club, bucket, HOUR)));
    expect(waits.filter((ms) => ms === 0)).toHaveLength(2);
    expect(waits.filter((ms) => ms > HOUR / 2 && ms <= HOUR)).toHaveLength(2);
    for (const hours of [-2, 2]) {
      await stampLast(hours);
      expect(await claimIdentify(club, 0, HOUR)).toBe(0);
    }
  });

  it("makes only a shard of the same bucket wait, until its connection closes", async () => {
    const [one, two] = [0, 1].map(() => new SharedIdentifyThrottler(club, log, 2, LONG));
    await one.waitForIdentify(0, never);
    await two.waitForIdentify(1, never);
    const closed = new AbortController();
    const waiting = two.waitForIdentify(2, closed.signal);
    await expect.poll(() => logged, { timeout: 20_000 }).toEqual(["A shard waits for its turn to log in"]);
    closed.abort();
    await expect(waiting).rejects.toThrow(/aborted/);
  });

  it("goes ahead when no turn comes", async () => {
    await claimIdentify(club, 0, HOUR);
    await new SharedIdentifyThrottler(club, log, 1, { ...LONG, turnMs: 5 }).waitForIdentify(0, never);
    expect(logged.at(-1)).toMatch(/got no turn/);
  });

  it.each([
    ["refuses", () => Promise.reject(new Error("Down"))],
    ["hangs", () => new Promise(() => {})],
  ])("goes ahead when the database %s", async (_name, returning) => {
    const db = { insert: () => ({ values: () => ({ onConflictDoUpdate: () => ({ returning }) }) }) };
    await new SharedIdentifyThrottler({ db }, log, 1, { ...LONG, queryMs: 5 }).waitForIdentify(0, never);
    expect(logged).toEqual([expect.stringMatching(/without asking the database/)]);
  });

  it("keeps two clients within Discord's limit", async () => {
    const standIn = await StandIn.start();
    const { token, apiUrl, gateway } = standIn;
    Object.assign(gateway, { maxConcurrency: 1, limitsIdentifies: true });
    const clients = [0, 1].map((id) =>
      createClient({ token, apiUrl, club, shards: [id], shardCount: 2 }, log),
    );
    await clients[0].login(token);
    // However slow the first identify was to arrive, the gap now counts from after it.
    await stampLast(0);
    await clients[1].login(token);
    await Promise.all(clients.map((client) => client.destroy()));
    await standIn.close();
    expect([gateway.refusedIdentifies, gateway.loginsLeft]).toEqual([0, 998]);
  });
});
