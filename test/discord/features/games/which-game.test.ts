import { describe, expect, it } from "vitest";
import { HOUR, SECOND } from "../../../../src/club/club.js";
import { privateTo, useBot } from "../../../support/harness.js";

const bot = useBot();
const movesOf = async (board) => (await bot.record(board)).moves;
const inDm = (player) => player.in(bot.world.directChannel(player.id));
const OVER = /against .* is over/;

/** One plays Two in the first channel and Three in a second, and is to move in both. */
async function twoGames() {
  const table = bot.server();
  const side = bot.world.addChannel("side", table.guildId);
  const first = await bot.play(table, await bot.game(table), "Aa");
  await bot.pass(SECOND);
  const second = await bot.game({ one: table.one.in(side), two: table.three.in(side) });
  await bot.pass(SECOND);
  return { ...table, first, second };
}

describe("a typed move", () => {
  it("is refused where a game has ended, for as long as its clock, unless it names its game", async () => {
    const { one, two, first, second } = await twoGames();
    await bot.resign(two, first);
    expect(await one.type("/kalah move b")).toMatchObject(privateTo(one, /against \*\*Two\*\* is over/));
    await bot.pass(20 * HOUR);
    expect(await one.type("/kalah move b")).toMatchObject(privateTo(one, OVER));
    expect(await one.suggestions("/kalah move house:")).toEqual([]);
    expect(await movesOf(second)).toBe("");
    await one.type("/kalah move house:b game:three");
    expect(await movesOf(second)).toBe("B");
  });

  it("forgets an ended game in its channel after its clock's time, but still knows it by name", async () => {
    const table = bot.server();
    const side = bot.world.addChannel("side", table.guildId);
    await bot.win(table);
    await bot.pass(23 * HOUR);
    const next = await bot.game({ one: table.one.in(side), two: table.three.in(side) });
    expect(await table.one.type("/kalah move b")).toMatchObject(privateTo(table.one, OVER));
    await bot.pass(2 * HOUR);
    expect(await table.one.type("/kalah move house:b game:two")).toMatchObject(privateTo(table.one, OVER));
    expect(await movesOf(next)).toBe("");
    await table.one.type("/kalah move b");
    expect(await movesOf(next)).toBe("B");
  });

  it("is refused after one of two games in a channel has ended, but not in a rematch", async () => {
    const table = bot.server();
    const other = await bot.game({ one: table.one, two: table.three });
    await bot.pass(SECOND);
    await bot.win(table);
    await bot.pass(HOUR);
    expect(await table.one.type("/kalah move b")).toMatchObject(privateTo(table.one, OVER));
    await table.one.click(other, "Quit game");
    await bot.pass(SECOND);
    const next = await bot.game(table);
    await table.one.type("/kalah move b");
    expect([await movesOf(other), await movesOf(next)]).toEqual(["", "B"]);
  });

  it("goes to the only game in the bot's DM, and to none of several", async () => {
    const { one, two, first, second } = await twoGames();
    await bot.resign(two, first);
    await inDm(one).type("/kalah move b");
    expect(await movesOf(second)).toBe("B");
    await inDm(one).type("/kalah play first:me");
    expect(await inDm(one).type("/kalah move b")).toMatchObject(privateTo(one, /Which game/));
  });

  it("does not go to the channel's game when the one before was for another", async () => {
    const { one, first } = await twoGames();
    await one.type("/kalah move house:c game:Three");
    expect(await one.type("/kalah move d")).toMatchObject(privateTo(one, /Which game/));
    expect(await movesOf(first)).toBe("Aa");
  });

  it("keeps a number's meaning even if the games were never listed", async () => {
    const { one, two, first, second } = await twoGames();
    await one.type("/kalah move house:f game:1");
    await bot.settle();
    await two.click(first, "b");
    await one.type("/kalah move house:d game:1");
    expect([await movesOf(first), await movesOf(second)]).toEqual(["AaFbD", ""]);
  });

  it.each([
    "2",
    " ２ ",
    "#2",
    "2.",
    "2 · Three · Your move",
    "three",
    "@THREE",
    "2)",
    "thrée 🎲",
    "mention",
    "username",
  ])("finds its game from %j", async (typed) => {
    const { one, three, first, second } = await twoGames();
    const text =
      { mention: `<@${three.id}>`, username: bot.world.userJson(three.user).username }[typed] ?? typed;
    await one.type("/kalah games");
    await one.type(`/kalah move house:b game:${text}`);
    expect([await movesOf(first), await movesOf(second)]).toEqual(["Aa", "B"]);
  });

  it.each(["thr", "3", "0", "?"])("finds none from %j", async (typed) => {
    const { one } = await twoGames();
    expect(await one.type(`/kalah move house:b game:${typed}`)).toMatchObject(
      privateTo(one, /none of your running games/),
    );
  });

  it("keeps to the numbers that were shown, while the list changes its order and games end", async () => {
    const { one, two, first, second } = await twoGames();
    await one.type("/kalah games");
    await one.type("/kalah move house:f game:1");
    expect((await one.type("/kalah games")).content).toMatch(/2\\\. \*\*Three.*1\\\. \*\*Two/s);
    expect(await one.suggestions("/kalah move house:a game:1")).toEqual([expect.stringMatching(/^1 · Two/)]);
    await bot.resign(two, first);
    expect(await one.type("/kalah move house:b game:1")).toMatchObject(privateTo(one, OVER));
    expect((await one.type("/kalah games")).content).toContain("2\\. **Three**");
    expect([await movesOf(first), await movesOf(second)]).toEqual(["AaF", ""]);
  });

  it("asks again when a name fits two games, which the list tells apart", async () => {
    const table = bot.server();
    await bot.game(table);
    await bot.game(table);
    expect(await table.one.type("/kalah move house:b game:Two")).toMatchObject(
      privateTo(table.one, /Which game/),
    );
    expect(new Set(await table.one.suggestions("/kalah move house:a game:")).size).toBe(2);
  });
});

describe("a rematch", () => {
  it("is offered only in the game's own server, and can be accepted from anywhere", async () => {
    const table = bot.server();
    const elsewhere = bot.server().channel;
    const away = table.one.in(elsewhere);
    const board = await bot.play(table, await bot.game(table), "Aa");
    const own = await bot.resign(away, await away.type("/kalah move house:f game:Two"));
    expect(await away.click(own, "Rematch")).toMatchObject(
      privateTo(away, `where you played.*/${board.id}$`),
    );
    const challenge = await table.two.click(board, "Rematch");
    await away.click(own, "Rematch");
    await bot.settle();
    expect(await bot.record(challenge)).toMatchObject({ serverId: table.guildId, endedAt: null });
    expect(bot.posted(elsewhere)).toEqual([]);
  });
});
