import { getTableColumns, getTableName, is } from "drizzle-orm";
import { getTableConfig, PgTable } from "drizzle-orm/pg-core";
import { beforeAll, describe, expect, it } from "vitest";
import { DAY, HOUR, MINUTE } from "../../../../src/club/club.js";
import { fingerprintOf } from "../../../../src/club/fingerprint.js";
import { earn } from "../../../../src/club/milestones/milestones.js";
import { setPreferences } from "../../../../src/club/players/preferences.js";
import { extendStreak } from "../../../../src/club/streaks/streaks.js";
import { notify } from "../../../../src/club/tournaments/notices.js";
import { loadTournament } from "../../../../src/club/tournaments/record.js";
import * as schema from "../../../../src/db/schema.js";
import { useBot } from "../../../support/harness.js";
import { houses, type Player } from "../../../support/player.js";
import { serverWithRoles } from "../../../support/roles.js";
import { seek } from "../../../support/seeks.js";
import { solveDaily } from "../daily/support.js";
import { boardOf, gameOf, startEvent } from "../games/events.js";
import { startVotes } from "../votes/support.js";
import { exportOf, leave } from "./support.js";

const bot = useBot();
const TABLES = Object.fromEntries(
  Object.values(schema)
    .filter((each) => is(each, PgTable))
    .map((table) => [getTableName(table), table]),
);

/** Each table that can hold a person's id or name, and its key in their export. */
const PERSONAL = {
  players: "player",
  nicknames: "nicknames",
  blocks: "blocks",
  puzzle_attempts: "puzzles",
  daily_attempts: "dailyPuzzles",
  daily_solvers: "dailySolves",
  bars: "bars",
  moderation_log: "moderation",
  challenges: "challenges",
  games: "games",
  kept_messages: "boards",
  standings: "standings",
  rating_changes: "ratingChanges",
  departures: "deletions",
  role_grants: "roles",
  tournaments: "organised",
  entrants: "tournaments",
  byes: "byes",
  votes: "votes",
  outbox_notices: "notices",
  streaks: "streaks",
  milestones: "milestones",
};
/** A new table goes here only if none of its columns can hold either. */
const IMPERSONAL = [
  ...["servers", "memberships", "shards", "identifies", "troubles", "role_setups"],
  ...[
    "seasons",
    "score_bands",
    "reviews",
    "threads",
    "puzzle_ratings",
    "programmes",
    "daily_days",
    "comeback_checks",
    "vote_games",
  ],
];
/** What docs/privacy.md says stays after a deletion. */
const KEPT = ["bars.userId", "blocks.blockedId", "departures.fingerprint", "tournaments.name"];

let me: Player;

/** Every row that has the person's id, its hash or a name of theirs, with the columns that do. */
async function traces() {
  const theirs = new RegExp(`${me.id}|${fingerprintOf(me.id)}|zebed`, "i");
  const found = [];
  for (const [name, each] of Object.entries(TABLES)) {
    for (const row of await bot.db.select().from(each)) {
      const columns = Object.keys(row).filter((key) => theirs.test(JSON.stringify(row[key])));
      if (columns.length > 0) found.push({ name, row, columns });
    }
  }
  return found;
}

/** One person does everything. */
beforeAll(async () => {
  const table = serverWithRoles(bot);
  const { channel, guildId, one, two, three, manager } = table;
  bot.standIn.gateway.addBot(guildId);
  me = bot.player("Zebedee", channel, { manages: true, nickname: "Zebedee the Great" });
  const moderate = async (by, id) => by.send(await by.type("/kalah moderate"), id);
  await bot.win({ one: me, two: three });
  await leave(me);

  await startEvent(bot, me, [one, two, me], "format:swiss rounds:1 clock:5+3 name:Zebedee-Cup");
  const pair = await gameOf(bot, [one, two]);
  await bot.resign(pair.two, await bot.play(pair, pair.board, "Aa"));
  await me.click(pair.board, "Review");
  await me.click(await bot.win({ one: me, two }), "Review");
  await earn(bot.db, me.id, "chain", (await bot.record(await bot.win({ one: me, two }))).id);
  await extendStreak(bot.club, me.id, me.place);
  await table.rate(me, 1750);
  await moderate(me, "mod-season-sure:1");
  await table.name("champion", table.gold);
  await moderate(me, `mod-bar:${three.id}:0`);
  await me.click(await startVotes(bot, table, { puzzle: true }), "A");
  await solveDaily(me, await me.type("/kalah puzzle daily:true"));
  const puzzle = await me.type("/kalah puzzle");
  await me.send(puzzle, houses(puzzle)[0].custom_id);
  await me.send(puzzle, `block:${three.id}:1`);
  await one.send(await one.type("/kalah puzzle"), `block:${me.id}:1`);
  await setPreferences(bot.club, me.person, { alerts: "dm", timeZone: "Asia/Tokyo", listedGlobally: true });

  await manager.click(await manager.type("/kalah settings"), "Give each game a thread");
  const league = await startEvent(bot, three, [me, two], "format:league clock:7d");
  await bot.pass(2 * HOUR);
  await me.more(boardOf(bot, (await gameOf(bot, [me, two])).record), "My board");
  await me.type("/kalah challenge");
  await seek(me, "daily");
  const elsewhere = bot.server();
  await moderate(elsewhere.manager, `mod-bar:${me.id}:1`);
  await notify({ db: bot.db, now: () => bot.time + DAY }, await loadTournament(bot.db, league.id), "absent", [
    me.id,
  ]);
});

describe("every table", () => {
  it("is known to be personal or not", () => {
    expect(Object.keys(TABLES).sort()).toEqual([...Object.keys(PERSONAL), ...IMPERSONAL].sort());
    const personal = (name) =>
      getTableConfig(TABLES[name]).foreignKeys.some(
        (key) => key.reference().foreignTable === schema.players,
      ) ||
      Object.keys(getTableColumns(TABLES[name])).some((key) => /(user|player|viewer|person)Ids?$/i.test(key));
    expect(IMPERSONAL.filter(personal)).toEqual([]);
  });

  it("has a row about somebody who did everything, if and only if it is personal", async () => {
    const names = new Set((await traces()).map(({ name }) => name));
    expect([...names].sort()).toEqual(Object.keys(PERSONAL).sort());
  });

  it("has each of those rows in their export, but for another person's block", async () => {
    const data = await exportOf(me);
    const found = (await traces()).filter(({ name, columns }) => `${name}.${columns}` !== "blocks.blockedId");
    for (const [name, key] of Object.entries(PERSONAL))
      expect([data[key]].flat(), name).toHaveLength(found.filter((trace) => trace.name === name).length);
    expect(data).toMatchObject({
      player: { timeZone: "Asia/Tokyo" },
      organised: [{ name: "Zebedee-Cup" }],
      byes: [{ round: 1, points: 1 }],
      tournaments: Array(2).fill({ status: "playing", withdrawn: false }),
      reviews: [{ moves: [{ side: "first" }, { side: "second" }] }],
    });
    expect(data.threads).toHaveLength(1);
    expect(JSON.stringify(data)).not.toContain("aW50ZXJhY3Rpb2");
  });

  it("has neither their id nor a name after deletion, but for what is said to stay", async () => {
    await leave(me);
    await bot.pass(MINUTE);
    const left = (await traces()).flatMap(({ name, columns }) => columns.map((key) => `${name}.${key}`));
    expect([...new Set(left)].sort()).toEqual(KEPT);
  });

  it("keeps no setting of theirs on the anonymous record", async () => {
    const columns = getTableColumns(schema.players);
    const blank = Object.fromEntries(
      Object.entries(columns).map(([key, column]) => [key, column.default ?? null]),
    );
    const rows = (await bot.db.select().from(schema.players)).filter(({ name }) => name === null);
    // What they owed of their allowance stays for as long as the link to their account.
    const anonymous = { ...blank, alerts: "none", id: expect.stringMatching(/^deleted-/) };
    expect(rows.map((row) => ({ ...row, searchRepaidAt: null }))).toEqual(Array(2).fill(anonymous));
  });
});
