import { eq } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { SECOND } from "../../../src/club/club.js";
import { boardsArrived, pause, resume, withTimeBack } from "../../../src/club/games/pauses.js";
import { changeGames, saveChange } from "../../../src/club/games/writer.js";
import { at } from "../../../src/db/schema/columns.js";
import { games } from "../../../src/db/schema.js";
import { useBot } from "../../support/harness.js";

const bot = useBot();

/** A running game whose clock was stopped `agoMs` ago, with `leftMs` on it. */
async function stopped(reason, agoMs, leftMs) {
  const table = bot.server();
  const board = await bot.play(table, await bot.game(table, "clock:5+0"), "Aa");
  const where = eq(games.id, (await bot.record(board)).id);
  await changeGames(bot.db, where, { deadline: bot.time - agoMs + leftMs });
  await pause(bot.db, where, reason, at(bot.time - agoMs));
  return { where, load: () => bot.record(board) };
}

describe("a stopped clock", () => {
  it.each([
    ["board", 60, 30, 30],
    ["unreachable", 60, 1, 3],
    ["outage", 60, 30, 30],
    ["outage", 60, 1, 1],
    ["clock-step", -60, 30, 30],
  ])("for the reason %s, %i s ago with %i s left, goes on with %i s", async (reason, ago, left, expected) => {
    const { where, load } = await stopped(reason, ago * SECOND, left * SECOND);
    await resume(bot.db, where, bot.time);
    expect(await load()).toMatchObject({
      deadline: bot.time + expected * SECOND,
      pausedAt: null,
      pauseReason: null,
    });
  });

  it.each([1, 30])("is read with the deadline that resuming gives it, with %i s left", async (left) => {
    const { where, load } = await stopped("board", 60 * SECOND, left * SECOND);
    const read = withTimeBack(await load(), bot.time);
    await resume(bot.db, where, bot.time);
    expect(read.deadline).toBe((await load()).deadline);
  });

  it("keeps the time at which it first stopped when it is paused again", async () => {
    const { where, load } = await stopped("board", 60 * SECOND, 30 * SECOND);
    await pause(bot.db, where, "unreachable", at(bot.time));
    expect(await load()).toMatchObject({ pausedAt: bot.time - 60 * SECOND, pauseReason: "unreachable" });
  });

  it("goes on again if a write that read it as stopped comes after its board", async () => {
    const { load } = await stopped("board", 0, 30 * SECOND);
    const read = await load();
    await boardsArrived(bot.club, [read]);
    await saveChange(bot.db, read, { alertAt: null }, bot.time);
    await bot.pass(5 * SECOND);
    expect((await load()).pausedAt).toBeNull();
  });
});
