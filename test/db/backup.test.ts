import { createReadStream } from "node:fs";
import { PassThrough, Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { gunzipSync, gzipSync } from "node:zlib";
import { sql } from "drizzle-orm";
import { beforeAll, describe, expect, it } from "vitest";
import { HOUR } from "../../src/club/club.js";
import { loadGame } from "../../src/club/games/record.js";
import { noteThread } from "../../src/club/games/threads.js";
import { earn } from "../../src/club/milestones/milestones.js";
import { leaderboard } from "../../src/club/ratings/leaderboard.js";
import { recordTrouble } from "../../src/club/servers/troubles.js";
import { notify } from "../../src/club/tournaments/notices.js";
import { loadTournament } from "../../src/club/tournaments/record.js";
import { BACKED_UP, backUp, restore } from "../../src/db/backup.js";
import { rowsOf } from "../../src/db/database.js";
import { openDatabase } from "../../src/db/open.js";
import {
  comebackChecks,
  games,
  moderationLog,
  players,
  puzzleRatings,
  servers,
} from "../../src/db/schema.js";
import { solveDaily } from "../discord/features/daily/support.js";
import { startVotes } from "../discord/features/votes/support.js";
import { gameIdOf, useBot } from "../support/harness.js";
import { houses } from "../support/player.js";
import { serverWithRoles } from "../support/roles.js";
import { embeddedStorage, freshStorage } from "../support/storage.js";

const bot = useBot();
const FIXTURES = new URL("../fixtures/", import.meta.url);
const ignoreProgress = () => {};
let backup: Buffer;

async function contents(db) {
  const rows = (name) =>
    sql`select (to_jsonb(t) - 'token')::text as row from ${sql.identifier(name)} t where to_jsonb(t) ->> 'players' is distinct from '0' order by 1`;
  return db.transaction(async (tx) => {
    await tx.execute(sql`set local timezone = 'UTC'`);
    const all = {};
    for (const name of [...BACKED_UP, "score_bands"])
      all[name] = (await rowsOf(tx, rows(name))).map(({ row }) => row).sort();
    return all;
  });
}

/** Leaves a row in every table. */
beforeAll(async () => {
  const table = serverWithRoles(bot);
  const { one, two, three, manager } = table;
  bot.standIn.gateway.addBot(table.guildId);
  one.user.nickname = 'Ĉu "\\\u2028🌱';
  await one.click(await bot.playOut(table, await bot.game(table, "seeds:3")), "Review");
  const running = await bot.play(table, await bot.game(table, "opening:pie"), "CF");
  const puzzle = await one.type("/kalah puzzle");
  await one.send(puzzle, houses(puzzle)[0].custom_id);
  await bot.db.insert(puzzleRatings).values({ puzzleId: "11f7265794af", rating: 612.5, tries: 1 });
  await one.send(puzzle, "block:42:1");
  await manager.send(await manager.type("/kalah moderate"), "mod-bar:42:1");
  const leaver = bot.player("Leaver", table.channel);
  await bot.win({ one, two: leaver });
  await table.rate(three, 1750);
  await manager.send(await manager.type("/kalah moderate"), "mod-season-sure:1");
  await leaver.send(await leaver.type("/kalah privacy"), "data-delete-sure");
  await manager.click(await manager.type("/kalah lobby"), "Post it here for everybody");
  await two.click(await startVotes(bot, table, { puzzle: true }), "A");
  await solveDaily(two, await two.type("/kalah puzzle daily:true"), 1);
  await earn(bot.db, two.id, "chain", gameIdOf(running));
  await bot.db
    .insert(comebackChecks)
    .values({ id: gameIdOf(running), shardKey: 0, dueAt: bot.time + 2 * HOUR });
  const tournament = await one.type("/kalah tournament");
  const tournamentId = gameIdOf(tournament);
  for (const player of [one, two, three]) await player.click(tournament, "Join");
  await one.click(tournament, "Start");
  await table.name("champion", table.gold);
  await bot.pass(HOUR);
  await two.more(running, "My board");
  await recordTrouble(bot.club, one.place, "alert", 50013);
  await noteThread(bot.club, await bot.record(running), "43");
  await notify(bot.club, await loadTournament(bot.db, tournamentId), "absent", [two.id]);

  const output = new PassThrough();
  [backup] = await Promise.all([buffer(output), backUp(bot.db, output, ignoreProgress)]);
});

describe("a backup", () => {
  it("covers every table, and holds no token", async () => {
    const tables = await rowsOf(bot.db, sql`select tablename from pg_tables where schemaname = 'public'`);
    expect(tables.map(({ tablename }) => tablename).sort()).toEqual(
      [...BACKED_UP, "score_bands", "identifies"].sort(),
    );
    expect(Object.entries(await contents(bot.db)).filter(([, rows]) => rows.length === 0)).toEqual([]);
    expect(String(gunzipSync(backup))).not.toContain("aW50ZXJhY3Rpb2");
  });

  it("restores every row into the embedded database, whichever it came from, and only into an empty one", async () => {
    const { db, close } = await openDatabase(embeddedStorage());
    const steps = [];
    const rows = await restore(db, Readable.from([backup]), (done, total) => steps.push([done, total]));
    expect(steps.at(-1)).toEqual([rows, rows]);
    expect(await contents(db)).toEqual(await contents(bot.db));
    await expect(restore(db, Readable.from([backup]), ignoreProgress)).rejects.toThrow("not empty");
    await close();
  });

  it("restores nothing from a damaged or newer file", async () => {
    const { db, close } = await openDatabase(await freshStorage());
    const text = String(gunzipSync(backup));
    const bad = [
      [backup.subarray(0, backup.length - 30), /damaged/],
      [Buffer.from("hello"), /no Kalah backup/],
      [Buffer.alloc(0), /damaged/],
      [gzipSync(text.replace('"Two"', '"Too"')), /checksum is wrong/],
      [gzipSync(text.slice(0, text.lastIndexOf('{"sha256"'))), /cut short/],
      [gzipSync(text.replace(/"migrations":\d+/, '"migrations":999')), /newer release/],
    ];
    for (const [bytes, reason] of bad) {
      await expect(restore(db, Readable.from([bytes]), ignoreProgress)).rejects.toThrow(reason);
      expect(await db.$count(players)).toBe(0);
    }
    await close();
  });

  it("is not called damaged when the disk that it is read from fails", async () => {
    const { db, close } = await openDatabase(await freshStorage());
    const failing = new PassThrough().on("error", () => {});
    failing.destroy(Object.assign(new Error("i/o error"), { code: "EIO" }));
    await expect(restore(db, failing, ignoreProgress).finally(close)).rejects.toThrow(
      /^The restore failed .*keep the file/,
    );
  });

  it.each(["backup-0.1.0.jsonl.gz"])("opens %s, from an earlier release", async (name) => {
    const { db, close } = await openDatabase(await freshStorage());
    await restore(db, createReadStream(new URL(name, FIXTURES)), ignoreProgress);
    const records = await Promise.all((await db.select().from(games)).map(({ id }) => loadGame(db, id)));
    expect(records.map(({ endReason, game }) => [endReason, game.stage]).sort()).toEqual([
      [null, "first-move"],
      [null, "swap-offered"],
      ["board", "open"],
    ]);
    const [{ id: serverId }] = await db.select().from(servers);
    const { entries } = await leaderboard(
      { db, now: () => 0 },
      { serverId, kind: "rating", season: 0, page: 0 },
      "0",
    );
    expect(entries.map(({ rank, won }) => [rank, won])).toEqual([
      [null, 1],
      [null, 0],
    ]);
    const [entry] = await db.select().from(moderationLog);
    expect(
      await db
        .insert(moderationLog)
        .values({ ...entry, id: undefined })
        .returning(),
    ).toMatchObject([{ id: entry.id + 1 }]);
    await close();
  });
});

it("backs up tables that lie further along the search path than the current schema", async () => {
  const { db, close } = await openDatabase(await freshStorage());
  await db.insert(players).values({ id: "1" });
  // Postgres puts a schema that is named after the user before "public".
  await db.execute(sql`create schema authorization current_user`);
  await db.execute(sql`set search_path = "$user", public`);
  const rows = await backUp(db, new PassThrough().resume(), () => {}).finally(close);
  expect(rows).toBe(1);
});
