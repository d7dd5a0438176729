import { describe, expect, it } from "vitest";
import { MINUTE, SECOND } from "../../../../src/club/club.js";
import { privateTo, useBot } from "../../../support/harness.js";
import { houses, labels } from "../../../support/player.js";

const bot = useBot();

async function playTurn(player, board) {
  await player.click(board, houses(board)[0].label[0]);
  for (let moves = 0; moves < 20 && houses(board).length === 0; moves++) await bot.pass(2 * SECOND);
}

describe("private practice", () => {
  it("posts nothing, from its first move to its rematch, which keeps the score", async () => {
    const { one, two, channel } = bot.server();
    const board = await one.type("/kalah play private:true first:me level:1");
    await playTurn(one, board);
    expect(board).toMatchObject(privateTo(one, /Seedling\*\* played/));
    await bot.resign(one, board);
    const rematch = await one.click(board, "Rematch");
    await bot.pass(5 * SECOND);
    expect(rematch).toMatchObject(privateTo(one, /Running score: \*\*Seedling\*\* 1–\u20600/));
    expect(bot.posted(channel)).toEqual([]);
    expect((await two.type(`/kalah history user:${one.id}`)).content).toContain("no finished games");
  });

  it("says when its board has stopped, and is found again in the list", async () => {
    const { one } = bot.server();
    const board = await one.type("/kalah play private:true first:me level:1");
    await bot.pass(14 * MINUTE);
    expect([board.content, labels(board)]).toEqual([
      expect.stringContaining("board is asleep"),
      expect.arrayContaining(["Refresh"]),
    ]);
    const again = await one.click(await one.type("/kalah games"), "1");
    await playTurn(one, again);
    expect(again).toMatchObject(privateTo(one, /Seedling\*\* played/));
  });

  it("is allowed outside a server's channels for games, and gets no thread", async () => {
    const { one, manager, guildId } = bot.server();
    const settings = await manager.type("/kalah settings");
    await manager.send(settings, "set-threads:1");
    await manager.send(settings, "set-channels", [bot.world.addChannel("only", guildId).id]);
    expect((await one.type("/kalah play")).content).toContain("games are played in");
    expect(houses(await one.type("/kalah play private:true first:me"))).toHaveLength(6);
  });
});
