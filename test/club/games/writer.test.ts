import { eq, sql } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { makeMove } from "../../../src/club/games/play.js";
import { changeGames, saveChange } from "../../../src/club/games/writer.js";
import { deletePerson } from "../../../src/club/players/privacy.js";
import { games } from "../../../src/db/schema.js";
import { gameIdOf, useBot } from "../../support/harness.js";
import { Player } from "../../support/player.js";
import { postgresUrl } from "../../support/storage.js";

const bot = useBot();

/** Games after "Aa". */
async function tables(count) {
  const begun = [];
  while (begun.length < count) {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table), "Aa");
    const id = gameIdOf(board);
    const move = (house) => makeMove(bot.club, { gameId: id, playerId: table.one.id, step: 2 }, house);
    const stored = async () => {
      const fields = { moves: games.moves, redrawAt: games.redrawAt, commit: sql`xmin::text` };
      return (await bot.db.select(fields).from(games).where(eq(games.id, id)))[0];
    };
    begun.push({ table, board, id, move, stored });
  }
  return begun;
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
    const begun = await tables(3);
    const moved = await Promise.all(begun.map(({ move }, index) => move("DEF"[index])));
    const stored = await Promise.all(begun.map((game) => game.stored()));
    expect(stored.map(({ moves }) => moves)).toEqual(["AaD", "AaE", "AaF"]);
    expect(new Set(stored.map(({ commit }) => commit)).size).toBe(1);
    for (const [index, { board }] of begun.entries())
      expect(moved[index].value).toEqual(await bot.record(board));
  });

  it("play once in one game, and lose to a change made elsewhere", async () => {
    const [twice, changed, other] = await tables(3);
    await bot.db.update(games).set({ moves: "AaF", step: 3, version: 9 }).where(eq(games.id, changed.id));
    const moved = await Promise.all([twice.move("D"), twice.move("E"), changed.move("D"), other.move("D")]);
    const { moves } = await twice.stored();
    expect(moves).toMatch(/^Aa[DE]$/);
    expect(moved.map(({ value }) => value.moves)).toEqual([moves, moves, "AaF", "AaD"]);
  });

  it.skipIf(!postgresUrl)("do not wait for a locked game, which moves once it is free", async () => {
    const [locked, free] = await tables(2);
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
    const [{ board, id }] = await tables(1);
    const read = await bot.record(board);
    await changeGames(bot.db, eq(games.id, id), { stakes: "barred" });
    expect(await saveChange(bot.db, read, { aided: true })).toBeNull();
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
    expect(await saveChange(bot.db, read, { aided: true })).toBeNull();
    expect((await bot.record(board)).firstId).toMatch(/^deleted-/);
  });
});

describe("the note that boards are up to date", () => {
  it.skipIf(!postgresUrl)("passes over a locked game, and is written the next time", async () => {
    const begun = await tables(2);
    for (const { table, board } of begun)
      await new Player(bot.standIn, table.one.user, table.channel).click(board, "D");
    const behind = () => Promise.all(begun.map(async ({ stored }) => (await stored()).redrawAt !== null));
    await whileLocked(begun[0].id, () => bot.bot.drain());
    expect(await behind()).toEqual([true, false]);
    await bot.bot.drain();
    expect(await behind()).toEqual([false, false]);
  });
});
