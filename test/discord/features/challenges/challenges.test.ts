import { REST } from "discord.js";
import { eq } from "drizzle-orm";
import { describe, expect, it, vi } from "vitest";
import { acceptChallenge } from "../../../../src/club/challenges/challenges.js";
import { DAY, MINUTE } from "../../../../src/club/club.js";
import { challenges, games } from "../../../../src/db/schema.js";
import { ApiError } from "../../../../src/sandbox/api-error.js";
import { gameIdOf, privateTo, useBot } from "../../../support/harness.js";
import { control, houses, labels, Player } from "../../../support/player.js";

const bot = useBot();

describe("a challenge", () => {
  it("shows its terms and pings only the opponent", async () => {
    const { one } = bot.server();
    const opponent = bot.player("Guest", one.channel);
    const message = await one.type(
      "/kalah challenge @Guest seeds:6 capture:empty opening:pie rated:false first:opponent",
    );
    expect(message).toMatchObject({ onlyFor: null, notified: [opponent.id] });
    expect(message.content).toContain(
      "Unrated · 1\u00a0day a move · 6\u00a0seeds · Empty capture · Pie rule",
    );
    expect(message.content).toContain("**Guest** moves first");
    expect(labels(message)).toEqual(["Accept", "Decline", "Rules", "Cancel"]);
    expect((await opponent.click(message, "Rules")).content).toMatch(
      /nothing opposite.*swap sides.*starts with 6 seeds/s,
    );
    expect((await opponent.click(message, "Accept")).content).toContain("**Guest**'s turn");
  });

  it("takes a preset, and lets single options change it", async () => {
    const { one } = bot.server();
    expect((await one.type("/kalah challenge preset:fair seeds:5")).content).toContain(
      "5\u00a0seeds · Pie rule",
    );
    expect((await one.type("/kalah challenge preset:quick")).content).toContain("3\u00a0seeds\n");
  });

  it("is accepted, declined or cancelled only by the right people", async () => {
    const { one, two, three } = bot.server();
    const message = await one.type(`/kalah challenge opponent:${two.id}`);
    expect(await three.click(message, "Accept")).toMatchObject(privateTo(three, /for somebody else/));
    expect(await three.click(message, "Decline")).toMatchObject(privateTo(three, /for somebody else/));
    expect(await one.click(message, "Accept")).toMatchObject(privateTo(one, /your own challenge/));
    expect(await two.click(message, "Cancel")).toMatchObject(privateTo(two, /Only the challenger/));
    await two.click(message, "Decline");
    expect([message.content, labels(message)]).toEqual([
      expect.stringContaining("declined"),
      ["Open the lobby"],
    ]);
  });

  it("cannot be accepted once it is cancelled", async () => {
    const { one, two } = bot.server();
    const message = await one.type("/kalah challenge");
    const accept = control(message, "Accept").custom_id;
    await one.click(message, "Cancel");
    expect((await two.send(message, accept)).content).toContain("cancelled");
  });

  it("goes to one of two people who accept together", async () => {
    const { one, two, three } = bot.server();
    const before = await bot.db.$count(games);
    const message = await one.type("/kalah challenge");
    const replies = await Promise.all([two.click(message, "Accept"), three.click(message, "Accept")]);
    expect(replies.filter(({ onlyFor }) => onlyFor).map(({ content }) => content)).toEqual([
      expect.stringContaining("got there first"),
    ]);
    expect(houses(message)).toHaveLength(6);
    expect(await bot.db.$count(games)).toBe(before + 1);
  });

  it("returns a new player's name to each of their concurrent accepts", async () => {
    const { one, two } = bot.server();
    const id = gameIdOf(await one.type("/kalah challenge"));
    const newcomer = { id: two.id, name: "Two", nickname: null };
    const replies = await Promise.all(
      [1, 2, 3].map(() => acceptChallenge(bot.club, id, { person: newcomer })),
    );
    expect(replies.map(({ value }) => value.opponentName)).toEqual(["Two", "Two", "Two"]);
  });

  it("refuses oneself, another bot and a flood, in private", async () => {
    const { one, two, three } = bot.server();
    const robot = bot.world.addUser("Robot", { bot: true });
    expect(await one.type(`/kalah challenge opponent:${one.id}`)).toMatchObject(privateTo(one, /yourself/));
    expect(await one.type(`/kalah challenge opponent:${robot.id}`)).toMatchObject(privateTo(one, /That bot/));
    const five = () =>
      Promise.all(Array.from({ length: 5 }, () => one.type(`/kalah challenge opponent:${two.id}`)));
    const flood = [...(await five()), ...(await five())];
    expect(flood.filter(({ notified }) => notified.length > 0)).toHaveLength(2);
    expect(flood.filter(({ onlyFor }) => onlyFor)).toMatchObject(
      Array(2).fill(privateTo(one, /lot of challenges/)),
    );
    // The flood limit does not apply to the person who was challenged.
    expect(houses(await bot.game({ one: two, two: three }))).toHaveLength(6);
    await bot.pass(10 * MINUTE);
    expect((await one.type(`/kalah challenge opponent:${two.id}`)).onlyFor).toBeNull();
  });

  it("expires by itself, also across a restart, and is deleted a week later", async () => {
    const { one } = bot.server();
    const message = await one.type("/kalah challenge");
    await bot.restart(DAY);
    await bot.settle();
    expect([message.content, labels(message)]).toEqual([
      expect.stringContaining("has expired"),
      ["Open the lobby"],
    ]);
    await bot.pass(7 * DAY);
    expect(await bot.db.$count(challenges, eq(challenges.challengerId, one.id))).toBe(0);
  });

  it("is posted after all if the reply to the command was lost", async () => {
    const { one, two, channel } = bot.server();
    bot.standIn.injectFault = ({ path }) =>
      path.endsWith("/callback") ? { refuse: new ApiError(404, 10062, "Unknown interaction") } : undefined;
    await expect(one.type(`/kalah challenge opponent:${two.id}`)).rejects.toThrow("failed");
    bot.standIn.injectFault = () => undefined;
    await bot.settle();
    expect(houses(await two.click(bot.posted(channel)[0], "Accept"))).toHaveLength(6);
  });

  it("cannot be sent to somebody who has blocked the challenger", async () => {
    const { one, two } = bot.server();
    await two.click(await two.type(`/kalah profile user:${one.id}`), "Block challenges");
    expect(await one.type(`/kalah challenge opponent:${two.id}`)).toMatchObject(privateTo(one, /blocked/));
    expect(await one.click(await two.type("/kalah challenge"), "Accept")).toMatchObject(
      privateTo(one, /blocked/),
    );
    await two.click(await two.type("/kalah preferences"), "Block or unblock somebody", [one.id]);
    expect((await one.type(`/kalah challenge opponent:${two.id}`)).notified).toEqual([two.id]);
  });
});

describe("a rematch", () => {
  it("exchanges the seats and keeps the terms", async () => {
    const table = bot.server();
    const board = await bot.win(table, "seeds:3 clock:5+3");
    expect(await table.three.click(board, "Rematch")).toMatchObject(privateTo(table.three, /not playing/));
    const offer = await table.one.click(board, "Rematch");
    expect(offer.notified).toEqual([table.two.id]);
    expect(await table.one.click(board, "Rematch")).toMatchObject(privateTo(table.one, /already/));
    expect((await table.two.click(offer, "Accept")).content).toContain("🔵 **Two**");
    expect((await table.two.click(offer, "More")).content).toMatch(/5\+3 · 3\sseeds/);
  });

  it("uses the challenge's message for its board, even if accepted before that was posted", async () => {
    const table = bot.server();
    const board = await bot.win(table);
    const { two, channel } = table;
    const { post } = REST.prototype;
    const slow = vi.spyOn(REST.prototype, "post").mockImplementationOnce(async function (...request) {
      await new Player(bot.standIn, two.user, channel).click(board, "Rematch");
      await bot.bot.scheduler.round();
      await bot.bot.scheduler.idle();
      return post.apply(this, request);
    });
    const challenge = await table.one.click(board, "Rematch");
    slow.mockRestore();
    await bot.pass(6000);
    expect(bot.boards(channel)).toEqual([board, challenge]);
    expect(houses(challenge)).toHaveLength(6);
  });

  it("starts once when both ask together", async () => {
    const table = bot.server();
    const board = await bot.win(table);
    await Promise.all([table.one.click(board, "Rematch"), table.two.click(board, "Rematch")]);
    await bot.pass(6000);
    expect(bot.boards(table.channel).map((message) => houses(message).length)).toEqual([0, 6]);
  });
});
