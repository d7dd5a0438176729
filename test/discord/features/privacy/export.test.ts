import { randomBytes } from "node:crypto";
import { gunzipSync } from "node:zlib";
import { eq, getTableColumns, sql } from "drizzle-orm";
import { describe, expect, it, vi } from "vitest";
import { shardKeyOf } from "../../../../src/club/club.js";
import { setBlocked } from "../../../../src/club/players/blocks.js";
import { ROWS_A_STEP } from "../../../../src/club/privacy/steps.js";
import { games, messages, players, ratingChanges, reviews } from "../../../../src/db/schema.js";
import { exportFile } from "../../../../src/discord/features/privacy/export-file.js";
import { exportPerson } from "../../../support/export.js";
import { gameIdOf, useBot } from "../../../support/harness.js";
import { seekAnywhere } from "../../../support/seeks.js";
import { exportOf } from "./support.js";

const bot = useBot();

describe("the export", () => {
  it("has every column of the person's own record", async () => {
    const table = bot.server();
    await bot.game(table);
    const { player } = await exportOf(table.one);
    expect(Object.keys(player).sort()).toEqual(Object.keys(getTableColumns(players)).sort());
  });

  it("has each of many games once, oldest first, and opens no transaction", async () => {
    const table = bot.server();
    const { one, two } = table;
    const gameId = gameIdOf(await bot.win(table));
    const [game] = await bot.db.select().from(games).where(eq(games.id, gameId));
    const [board] = await bot.db
      .select()
      .from(messages)
      .where(eq(messages.id, `game:${gameId}`));
    const [{ id: _, ...change }] = await bot.db
      .select()
      .from(ratingChanges)
      .where(eq(ratingChanges.playerId, one.id));
    const ids = Array.from({ length: 2 * ROWS_A_STEP + 30 }, (_, index) => String(index).padStart(12, "0"));
    await bot.db.insert(games).values(
      ids.map((id, index) => ({
        ...{ ...game, id, ...(index % 10 === 0 && { firstId: two.id, secondId: one.id }) },
        // Times that are equal, or differ by less than the program can tell, must not confuse the steps.
        startedAt: sql`'2020-01-01'::timestamptz + ${index >> 2} * interval '100 microseconds'`,
      })),
    );
    await bot.db
      .insert(messages)
      .values(ids.map((id) => ({ ...board, id: `game:${id}`, subject: `game:${id}` })));
    await bot.db.insert(ratingChanges).values(ids.map((id) => ({ ...change, gameId: id })));
    const transaction = vi.spyOn(bot.db, "transaction");
    const data = await exportPerson(bot.club, one.id);
    expect(transaction).not.toHaveBeenCalled();
    transaction.mockRestore();
    expect(data.games.map(({ id }) => id).sort()).toEqual([...ids, gameId].sort());
    const times = data.games.map(({ startedAt }) => startedAt);
    expect(times).toEqual(times.toSorted((a, b) => a - b));
    const stored = await bot.db.select().from(ratingChanges).where(eq(ratingChanges.playerId, one.id));
    expect(data.ratingChanges.map(({ id }) => id).sort()).toEqual(stored.map(({ id }) => id).sort());
  });

  it("has nothing of an opponent who was found anywhere, or of their server", async () => {
    const ann = bot.server().one;
    await bot.pass(1000);
    const bob = bot.server().one;
    const boards = [await seekAnywhere(ann, "daily"), await seekAnywhere(bob, "daily")];
    await bot.settle();
    const { id, firstId, shardKey } = await bot.record(boards[0]);
    const sides = [ann, bob].map((player, index) => ({ player, board: boards[index] }));
    if (firstId !== ann.id) sides.reverse();
    for (const [index, { player, board }] of sides.entries()) {
      await player.click(board, "Aa"[index]);
      await bot.settle();
    }
    await bot.resign(ann, boards[0]);
    await bot.db.insert(reviews).values({ gameId: id, moves: [], shardKey });
    for (const [me, other] of [
      [ann, bob],
      [bob, ann],
    ]) {
      await me.send(boards[me === ann ? 0 : 1], `block-stranger:${id}:1`);
      for (const known of ["1", "9".repeat(19)])
        await setBlocked(bot.club, me.person, known, { blocked: true });
      const data = await exportPerson(bot.club, me.id);
      expect(data.reviews).toHaveLength(1);
      const { id: channelId, guildId } = other.channel;
      const values = JSON.stringify(data).match(/\d+/g);
      for (const secret of [other.id, channelId, guildId, shardKeyOf(guildId)])
        expect(values).not.toContain(String(secret));
      expect(data.blocks.map(({ blockedId }) => blockedId)).toEqual(["1", "9".repeat(19), "stranger"]);
    }
  });
});

describe("the export's file", () => {
  async function* pieces(count, piece) {
    for (let index = 0; index < count; index++) yield piece();
  }

  it("is plain text while it is small", async () => {
    const { name, data } = await exportFile(pieces(3, () => "ŝ€"));
    expect([name, String(data)]).toEqual(["kalah-data.json", "ŝ€ŝ€ŝ€"]);
  });

  it("is compressed, whole, when it is large", async () => {
    const piece = "a".repeat(100_000);
    const { name, data } = await exportFile(pieces(90, () => piece));
    expect(name).toBe("kalah-data.json.gz");
    expect(String(gunzipSync(data)) === piece.repeat(90)).toBe(true);
  });

  it("is given up once Discord would refuse it", async () => {
    const noise = randomBytes(300_000).toString("base64");
    expect(await exportFile(pieces(Number.POSITIVE_INFINITY, () => noise))).toBeNull();
  });
});
