import { eq } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { DAY, MINUTE, SECOND } from "../../../../src/club/club.js";
import { setBarred } from "../../../../src/club/moderation/moderation.js";
import { setPreferences } from "../../../../src/club/players/preferences.js";
import { deletePerson } from "../../../../src/club/privacy/deletion.js";
import { games, messages, players } from "../../../../src/db/schema.js";
import { gameIdOf, useBot } from "../../../support/harness.js";
import { control, labels } from "../../../support/player.js";

const bot = useBot();
const [END, VOID, LIFT] = ["End a running game…", "Void a rated game…", "Lift a bar…"];
const panelOf = ({ manager }, options = "") => manager.type(`/kalah moderate ${options}`);
const optionsOf = (message, menu) => control(message, menu).options;
const valuesOf = (message, menu) => optionsOf(message, menu).map(({ value }) => value);
const textsOf = (message, menu) =>
  optionsOf(message, menu).map((each) => `${each.label} / ${each.description}`);
const bar = ({ manager }, id) => setBarred(bot.club, manager, id, { barred: true });

/** Stores copies of a game that began at these times, and returns their ids. */
async function copy(board, times) {
  const id = gameIdOf(board);
  const [game] = await bot.db.select().from(games).where(eq(games.id, id));
  const [message] = await bot.db
    .select()
    .from(messages)
    .where(eq(messages.id, `game:${id}`));
  const ids = times.map((_, index) => id.slice(0, 9) + String(index).padStart(3, "0"));
  await bot.db.insert(games).values(ids.map((id, index) => ({ ...game, id, startedAt: times[index] })));
  await bot.db.insert(messages).values(
    ids.map((id) => ({
      ...message,
      id: `game:${id}`,
      subject: `game:${id}`,
      messageId: null,
      dueAt: null,
    })),
  );
  return ids;
}

describe("a game", () => {
  it("is told by who won, how, its moves and its time, in the menu, the question and the log", async () => {
    const table = bot.server();
    const { one, two, manager } = table;
    const began = `<t:${bot.time / 1000}:f>`;
    const resigned = await bot.resign(one, await bot.play(table, await bot.game(table), "AaB"));
    await bot.pass(MINUTE);
    const drawn = await bot.play(table, await bot.game(table), "Aa");
    await one.send(drawn, `draw:${gameIdOf(drawn)}:2`);
    await two.send(drawn, `draw-accept:${gameIdOf(drawn)}:2`);
    await bot.pass(MINUTE);
    await bot.playOut(table, await bot.game(table));
    const panel = await panelOf(table);
    expect(textsOf(panel, VOID)).toEqual([
      "Two beat One / 1 May 12:02 UTC · 38–\u206010 · 23 moves",
      "One drew with Two / 1 May 12:01 UTC · agreed · 2 moves",
      "Two beat One / 1 May 12:00 UTC · resignation · 3 moves",
    ]);
    const told = `**Two** beat **One** · resignation · 3 moves · ${began}`;
    const question = await manager.click(panel, VOID, [gameIdOf(resigned)]);
    expect(question.content).toContain(told);
    expect(question.content).toContain(`/${resigned.id}`);
    expect((await manager.click(question, "Void the game")).content).toContain(told);
  });

  it("has seconds if another reads the same, in the moderator's own time zone", async () => {
    const table = bot.server();
    const at = Date.parse("2029-12-24T18:00:00Z");
    await copy(await bot.win(table), [at, at + 20 * SECOND]);
    await setPreferences(bot.club, table.manager.person, { timeZone: "UTC+2" });
    expect(textsOf(await panelOf(table), VOID).slice(1)).toEqual(
      ["20", "00"].map(
        (seconds) => `One beat Two / 24 Dec 2029 20:00:${seconds} UTC+2 · resignation · 2 moves`,
      ),
    );
  });

  it("says whose turn it waits for before it is ended", async () => {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table), "A");
    const panel = await panelOf(table);
    expect(textsOf(panel, END)).toEqual([expect.stringMatching(/^One vs Two \/ .* UTC · 1 move$/)]);
    expect((await table.manager.click(panel, END, [gameIdOf(board)])).content).toContain(
      `The turn of **Two** began <t:${bot.time / 1000}:R>`,
    );
  });
});

describe("games that the menu cannot hold", () => {
  it("are each on one page although they began together, and a month leads to its games", async () => {
    const table = bot.server();
    const { manager, one, two, three } = table;
    const board = await bot.win(table);
    const ids = await copy(board, [...Array(55).fill(bot.time - 20 * DAY), bot.time - 400 * DAY]);
    const others = gameIdOf(await bot.win({ one: two, two: three }));
    for (const [options, more] of [
      ["", [others]],
      [`user:${one.id}`, []],
    ]) {
      const panel = await panelOf(table, options);
      const list = await manager.click(panel, "Older games");
      const seen = [...valuesOf(panel, VOID), ...valuesOf(list, VOID)];
      seen.push(...valuesOf(await manager.click(list, "Next"), VOID));
      expect(seen.sort()).toEqual([gameIdOf(board), ...ids, ...more].sort());
    }
    const list = await manager.click(await panelOf(table), "Older games");
    const months = optionsOf(list, "Go to a month…");
    expect(months.map(({ label }) => label)).toEqual(["May 2030", "April 2030", "March 2029"]);
    await manager.click(list, "Go to a month…", [months[2].value]);
    expect(valuesOf(list, VOID).at(-1)).toBe(ids.at(-1));
  });

  it("can be ended too", async () => {
    const table = bot.server();
    const board = await bot.game(table, "clock:1d");
    expect(labels(await panelOf(table))).not.toContain("More running games");
    const ids = await copy(board, Array(25).fill(bot.time));
    const panel = await panelOf(table);
    const list = await table.manager.click(panel, "More running games");
    expect([...valuesOf(panel, END), ...valuesOf(list, END)].sort()).toEqual(
      [gameIdOf(board), ...ids].sort(),
    );
  });
});

it("the log goes back to its first entry, and a picked player's has only theirs", async () => {
  const table = bot.server();
  const { manager, one } = table;
  const barredIn = ({ content }) => [...content.matchAll(/barred <@(\d+)>/g)].map(([, id]) => id);
  const ids = [one.id, ..."12345678"];
  for (const id of ids) await bar(table, id);
  const panel = await panelOf(table);
  const log = await manager.click(panel, "Whole log");
  const seen = [...barredIn(log), ...barredIn(await manager.click(log, "Next"))];
  expect(seen).toEqual(ids.toReversed());
  expect(control(log, "Next").disabled).toBe(true);
  expect(barredIn(await manager.click(panel, "Check or bar a player…", [one.id]))).toEqual([one.id]);
});

describe("the list of barred players", () => {
  const listOf = async (table) => table.manager.click(await panelOf(table), "Barred players");
  const lift = async ({ manager }, list) =>
    manager.click(await manager.click(list, LIFT, valuesOf(list, LIFT).slice(0, 1)), "Lift the bar");

  it("has pages, and lifts a bar in its own server only", async () => {
    const [table, other] = [bot.server(), bot.server()];
    await bot.win(table);
    for (const each of [table, other]) await bar(each, table.one.id);
    const since = `since <t:${bot.time / 1000}:d>`;
    await bot.pass(MINUTE);
    for (let id = 10; id < 20; id++) await bar(table, String(id));
    const list = await table.manager.click(await listOf(table), "Next");
    expect(list.content).toContain(`11\\. **One** · ${since}`);
    await other.manager.send(await panelOf(other), `mod-lift-sure:0:${valuesOf(list, LIFT)[0]}`);
    expect((await table.one.type("/kalah challenge")).content).toContain("barred");
    expect((await lift(table, list)).content).not.toContain("One");
    expect((await table.one.type("/kalah challenge")).onlyFor).toBeNull();
    expect((await listOf(other)).content).toContain("**One**");
  });

  it("lifts a deleted player's bar, and neither shows nor stores who they were", async () => {
    const table = bot.server();
    const { one } = table;
    await bot.win(table);
    await bar(table, one.id);
    await deletePerson(bot.club, one.id);
    const list = await listOf(table);
    expect(list.content).toContain("**Deleted player** · since");
    const question = await table.manager.click(list, LIFT, valuesOf(list, LIFT));
    expect(JSON.stringify([list, question])).not.toMatch(new RegExp(`${one.id}|One`));
    expect((await table.manager.click(question, "Lift the bar")).content).toContain("Nobody is barred");
    expect((await panelOf(table)).content).toContain("lifted the bar on **Deleted player**");
    expect(await bot.db.$count(players, eq(players.id, one.id))).toBe(0);
    expect((await one.type("/kalah challenge")).onlyFor).toBeNull();
  });
});
