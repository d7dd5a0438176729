import { eq, sql } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { makeMove } from "../../../src/club/games/play.js";
import { changeGames, saveChange } from "../../../src/club/games/writer.js";
import { deletePerson } from "../../../src/club/privacy/deletion.js";
import { games } from "../../../src/db/schema.js";
import { keptOf } from "../../support/delivery.js";
import { gameIdOf, useBot } from "../../support/harness.js";
import { Player } from "../../support/player.js";
import { postgresUrl } from "../../support/storage.js";

const bot = useBot();

/** Starts `count` games, and plays the moves "Aa" in each. */
async function startGames(count) {
  const started = [];
  while (started.length < count) {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table), "Aa");
    const id = gameIdOf(board);
    const move = (house) => makeMove(bot.club, { gameId: id, playerId: table.one.id, step: 2 }, house);
    const stored = async () => {
      const fields = { moves: games.moves, commit: sql`xmin::text` };
      return (await bot.db.select(fields).from(games).where(eq(games.id, id)))[0];
    };
    started.push({ table, board, id, move, stored });
  }
  return started;
}

/** Does the work while another transaction has the game locked. */
function whileLocked(id, work) {
  return bot.db.transaction(async (tx) => {
    await tx.select().from(games).where(eq(games.id, id)).for("update");
    await work();
  });
}

describe("moves that arrive together", () => {
  it("share one commit, and each comes back as it is stored", async () => {
    const started = await startGames(3);
    const moved = await Promise.all(started.map(({ move }, index) => move("DEF"[index])));
    const stored = await Promise.all(started.map((game) => game.stored()));
    expect(stored.map(({ moves }) => moves)).toEqual(["AaD", "AaE", "AaF"]);
    expect(new Set(stored.map(({ commit }) => commit)).size).toBe(1);
    for (const [index, { board }] of started.entries())
      expect(moved[index].value).toEqual(await bot.record(board));
  });

  it("apply only one move to each game, and do not overwrite a change made elsewhere", async () => {
    const [twice, changed, other] = await startGames(3);
    await bot.db.update(games).set({ moves: "AaF", step: 3, version: 9 }).where(eq(games.id, changed.id));
    const moved = await Promise.all([twice.move("D"), twice.move("E"), changed.move("D"), other.move("D")]);
    const { moves } = await twice.stored();
    expect(moves).toMatch(/^Aa[DE]$/);
    expect(moved.map(({ value }) => value.moves)).toEqual([moves, moves, "AaF", "AaD"]);
  });

  it.skipIf(!postgresUrl)("do not wait for a locked game, which moves once it is free", async () => {
    const [locked, free] = await startGames(2);
    let waiting: Promise<unknown> | undefined;
    await whileLocked(locked.id, async () => {
      waiting = locked.move("D");
      expect((await free.move("D")).value.moves).toBe("AaD");
      expect((await locked.stored()).moves).toBe("Aa");
    });
    await waiting;
    expect((await locked.stored()).moves).toBe("AaD");
  });
});

describe("a change", () => {
  it("is not saved if the game has changed since it was read", async () => {
    const [{ board, id }] = await startGames(1);
    const read = await bot.record(board);
    await changeGames(bot.db, eq(games.id, id), { stakes: "barred" });
    expect(await saveChange(bot.db, read, { aided: true }, bot.time)).toBeNull();
    expect(await bot.record(board)).toMatchObject({
      stakes: "barred",
      aided: false,
      version: read.version + 1,
    });
  });

  it("is not saved under the old id of a player who has deleted their data since", async () => {
    const table = bot.server();
    const board = await bot.win(table);
    const read = await bot.record(board);
    await deletePerson(bot.club, table.one.id);
    expect(await saveChange(bot.db, read, { aided: true }, bot.time)).toBeNull();
    expect((await bot.record(board)).firstId).toMatch(/^deleted-/);
  });
});

describe("marking boards as drawn", () => {
  it.skipIf(!postgresUrl)("skips a locked game, and marks it at the next flush", async () => {
    const started = await startGames(2);
    for (const { table, board } of started)
      await new Player(bot.standIn, table.one.user, table.channel).click(board, "D");
    const needRedraw = () =>
      Promise.all(started.map(async ({ id }) => (await keptOf(bot, `game:${id}`))[0].stale));
    await whileLocked(started[0].id, () => bot.bot.drain());
    expect(await needRedraw()).toEqual([true, false]);
    await bot.bot.drain();
    expect(await needRedraw()).toEqual([false, false]);
  });
});
