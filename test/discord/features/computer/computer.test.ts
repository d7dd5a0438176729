import { eq } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { MINUTE, SECOND } from "../../../../src/club/club.js";
import { players } from "../../../../src/db/schema.js";
import { Analyst } from "../../../../src/engine/analyst.js";
import { chooseMove } from "../../../../src/engine/levels.js";
import { seededRandom } from "../../../../src/engine/random.js";
import { gameIdOf, privateTo, useBot } from "../../../support/harness.js";
import { control, houses, labels } from "../../../support/player.js";

const bot = useBot();
const coach = new Analyst(new Map());

async function computersTurn(board) {
  while (board.content.includes("is thinking")) await bot.pass(2 * SECOND);
  return board;
}

async function playWell(player, board) {
  const random = seededRandom(1);
  while (houses(await computersTurn(board)).length > 0)
    await player.click(board, chooseMove(coach, (await bot.record(board)).game, 5, 0, random));
  return board;
}

describe("playing the computer", () => {
  it("shows one's own move at once, and then the computer's moves one at a time", async () => {
    const { one } = bot.server();
    const board = await one.type("/kalah play level:6 first:opponent");
    expect([board.content, houses(board)]).toEqual([expect.stringMatching(/Oracle.*is thinking/s), []]);
    await bot.pass(SECOND);
    expect(board.content).toMatch(/is thinking.*\n\*\*Oracle\*\* played \*\*C\*\*$/);
    await bot.pass(2 * SECOND);
    expect(board.content).toMatch(/\*\*One\*\*'s turn\n\*\*Oracle\*\* played \*\*C, F\*\*/);
    expect((await one.click(board, "a")).content).toMatch(/is thinking.*\n\*\*One\*\* played \*\*a\*\*/);
  });

  it("works in a DM by challenging the bot, stays off the leaderboard, and records the level beaten", async () => {
    const { one } = bot.server();
    const inDm = one.in(bot.world.directChannel(one.id));
    expect(await inDm.type("/kalah challenge")).toMatchObject(privateTo(one, /two of us/));
    const board = await playWell(
      inDm,
      await inDm.type(`/kalah challenge opponent:${bot.world.bot.id} first:me`),
    );
    expect(board.content).toMatch(/🎉 \*\*One\*\* beat Seedling/s);
    expect((await one.type("/kalah profile")).content).toMatch(
      /No rated games.*level beaten: \*\*1\sSeedling/s,
    );
    expect((await inDm.more(board, "Rematch")).content).toMatch(/Seedling.*🔴 \*\*One\*\*/s);
    expect(await inDm.more(board, "Rematch")).toMatchObject(privateTo(one, /already/));
    expect((await one.type("/kalah play")).content).toContain("**Sprout**");
  });

  it.each(["Hint", "Undo"])("warns before %s, and then does not count the win", async (aid) => {
    const { one } = bot.server();
    // In a DM no chat buries a board, so Undo has the place of Bring down.
    const board = await one.click(
      await one.in(bot.world.directChannel(one.id)).type("/kalah play level:1 first:me"),
      "C",
    );
    const first = control(board, aid).custom_id;
    await Promise.all([one.send(board, first), one.send(board, first)]);
    expect(board.content).toContain("won't earn this level");
    expect(await bot.record(board)).toMatchObject({ aided: false, moves: "C" });
    const aidReply = await one.click(board, aid);
    expect(aidReply).toBe(board);
    expect(aidReply.content).toMatch(aid === "Hint" ? /💡.*F/ : /\*\*One\*\*'s turn/);
    expect(
      (await one.send(board, `hint:${gameIdOf(board)}:${(await bot.record(board)).step}`)).content,
    ).not.toContain("⚠️");
    expect((await playWell(one, board)).content).toContain("**One** beat Seedling");
    expect((await one.type("/kalah profile")).content).not.toContain("level beaten");
  });

  it("takes back one move and its reply, once for a double click", async () => {
    const { one } = bot.server();
    const board = await computersTurn(
      await one.click(await one.click(await one.type("/kalah play level:2 first:me"), "C"), "F"),
    );
    const panel = await one.more(board, "Undo");
    const undo = control(panel, "Undo").custom_id;
    await Promise.all([one.send(panel, undo), one.send(panel, undo)]);
    expect((await bot.record(board)).moves).toBe("C");
  });

  it("shows its move on the private board too, and uses the player's language in a DM", async () => {
    const { one } = bot.server();
    const inDm = one.in(bot.world.directChannel(one.id));
    await inDm.click(await inDm.type("/kalah preferences"), "Language", ["eo"]);
    const board = await inDm.type("/kalah play first:me");
    const reply = await inDm.type("/kalah move a");
    for (let move = 0; move < 6; move++) await bot.pass(2 * SECOND);
    expect(board.content).toContain("Vicas **One**");
    expect(reply).toMatchObject(privateTo(one, /Vicas \*\*One.*Ĝermo\*\* ludis/s));
  });

  it("swaps a strong opening under the pie rule", async () => {
    const { one } = bot.server();
    const board = await one.click(
      await one.click(await one.type("/kalah play level:6 first:me opening:pie"), "C"),
      "F",
    );
    expect((await computersTurn(board)).content).toMatch(
      /🔴 \*\*One\*\*.*\*\*One\*\*'s turn.*Oracle\*\* swapped sides/s,
    );
  });

  it("still moves after its worker is killed during a search, and after a restart", async () => {
    const { one } = bot.server();
    const board = await one.type("/kalah play level:6 seeds:7 first:opponent");
    const thinking = bot.pass(SECOND);
    await expect.poll(() => bot.club.engine.load, { interval: 5 }).toBe(1);
    await Promise.all(bot.club.engine.workers.threads.map((thread) => thread.terminate()));
    await thinking;
    expect((await bot.record(board)).moves).toHaveLength(1);
    await bot.restart(MINUTE);
    expect(houses(await computersTurn(board))).not.toEqual([]);
  });

  it("limits one person's running games and search time", async () => {
    const { one } = bot.server();
    const boards = await Promise.all(Array.from({ length: 6 }, () => one.type("/kalah play first:me")));
    expect(boards.filter(({ onlyFor }) => onlyFor)).toMatchObject([privateTo(one, /5 games running/)]);
    const board = boards.find(({ onlyFor }) => !onlyFor);
    // A hint is kept with its step, so each further one needs a new step.
    const hinted = async () => {
      await one.more(await one.click(board, "C"), "Undo");
      return (await one.click(board, "Hint")).content.includes("💡");
    };
    await one.click(board, "Hint");
    await one.click(board, "Hint");
    await bot.db
      .update(players)
      .set({ searchRepaidAt: bot.time + 20 * MINUTE })
      .where(eq(players.id, one.id));
    expect([await hinted(), await hinted()]).toEqual([true, false]);
    await bot.pass(MINUTE);
    expect(await hinted()).toBe(true);
  });

  it("shows a hint on the board until the next move, and lights its house", async () => {
    const { one } = bot.server();
    const board = await one.type("/kalah play first:me");
    await one.click(await one.click(board, "Hint"), "Hint");
    expect(board.content).toMatch(/💡.*C/);
    expect(houses(board).map(({ style }) => style)).toEqual([1, 1, 3, 1, 1, 1]);
    expect(bot.world.visible(one.channel.id, one.id)).toEqual([board]);
    expect((await one.click(board, "C")).content).not.toContain("💡");
  });

  it("does not warn about a level that has been beaten", async () => {
    const { one } = bot.server();
    await playWell(one, await one.type("/kalah play level:1 first:me"));
    const board = await one.type("/kalah play level:1 first:me");
    expect((await one.click(board, "Hint")).content).toContain("💡");
  });

  it("starts avalanche right after a usual game, and says why its houses are uneven", async () => {
    const { one } = bot.server();
    const lobby = await one.type("/kalah lobby");
    await one.click(lobby, "Computer");
    expect((await one.send(lobby, "avalanche-practice")).content).toContain("Avalanche, with shuffled seeds");
    expect(await one.send(lobby, "avalanche-practice")).toMatchObject(privateTo(one, /just started/));
  });

  it("starts one game for a double tap on Play", async () => {
    const { one, channel } = bot.server();
    const help = await one.type("/kalah help");
    const replies = await Promise.all([0, 1].map(() => one.click(help, "Play the computer")));
    expect(replies.filter((reply) => houses(reply).length === 0)).toMatchObject([
      privateTo(one, /just started/),
    ]);
    expect(bot.posted(channel)).toEqual([]);
    await bot.pass(MINUTE);
    expect((await one.send(help, "computer")).onlyFor).toBeNull();
  });

  it("seats its player at the bottom and speaks their language, in a server that has another", async () => {
    const { channel } = bot.server({ locale: "de" });
    const board = await computersTurn(
      await bot.player("One", channel, { locale: "fr" }).type("/kalah play first:opponent"),
    );
    expect(board.content).toMatch(/· Ordinateur.*🔴 \*\*One/s);
    expect(
      labels(board)
        .slice(0, 6)
        .map((label) => label[0]),
    ).toEqual([..."abcdef"]);
  });
});
