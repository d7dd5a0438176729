import { REST } from "discord.js";
import { sql } from "drizzle-orm";
import { describe, expect, it, vi } from "vitest";
import { DAY, HOUR, MINUTE } from "../../../src/club/club.js";
import { ApiError } from "../../../src/sandbox/api-error.js";
import { gameIdOf, privateTo, useBot } from "../../support/harness.js";
import { control, houses, labels, Player } from "../../support/player.js";

const bot = useBot();
const refusing = (pattern, refuse) => (request) =>
  pattern.test(`${request.method} ${request.path}`) ? { refuse } : undefined;
const tooLateToReply = refusing(/callback$/, new ApiError(404, 10062, "Unknown interaction"));

describe("when the reply to a click fails", () => {
  it("shows the current board at the next click, and plays no move from the stale one", async () => {
    const table = bot.server();
    const board = await bot.game(table);
    bot.standIn.injectFault = tooLateToReply;
    await expect(table.one.click(board, "C")).rejects.toThrow("failed");
    bot.standIn.injectFault = () => undefined;
    expect(labels(board)).toContain("C · 4");
    await table.one.click(board, "A");
    expect(labels(board)).toContain("C · 0");
    expect((await bot.record(board)).moves).toBe("C");
  });

  it("redraws the board by itself, trying again after a server error, and logs no token", async () => {
    const table = bot.server();
    const board = await bot.game(table);
    bot.standIn.injectFault = refusing(/callback$|^PATCH/, new ApiError(500, 0, "Internal Server Error"));
    await expect(table.one.click(board, "C")).rejects.toThrow("failed");
    await bot.settle();
    bot.standIn.injectFault = () => undefined;
    await bot.pass(1000);
    expect(labels(board)).toContain("C · 0");
    expect(bot.logs.map(({ msg }) => msg)).toContain("A message could not be redrawn");
    expect(JSON.stringify(bot.logs)).not.toMatch(new RegExp(`aW50ZXJhY3Rpb2|${bot.standIn.token}`));
  });

  it("redraws a board whose older edit arrived last", async () => {
    const table = bot.server();
    const board = await bot.game(table);
    const { post } = REST.prototype;
    const slow = vi.spyOn(REST.prototype, "post").mockImplementationOnce(async function (...request) {
      await new Player(bot.standIn, table.one.user, table.channel).send(board, `sow:${gameIdOf(board)}:1:F`);
      return post.apply(this, request);
    });
    await table.one.click(board, "C");
    slow.mockRestore();
    expect(board.content).toContain("again!");
    await bot.pass(5000);
    expect(board.content).toContain("**Two**'s turn");
  });
});

describe("a redraw", () => {
  const editsSince = (count) => bot.requests.slice(count).filter(({ method }) => method === "PATCH");

  it("does not wait for a reply to an earlier click that has yet to be recorded", async () => {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table), "A");
    // These two do not wait for the bot to record its replies.
    const [one, two] = [table.one, table.two].map(({ user }) => new Player(bot.standIn, user, table.channel));
    await two.click(board, "a");
    await one.type("/kalah move f");
    await bot.settle();
    expect(board.content).toContain("** played **F**");
  });

  it("leaves a deleted board alone once it has been posted again", async () => {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table), "Aa");
    await bot.pass(20 * MINUTE);
    bot.world.remove(board.id);
    const [requests, logs] = [bot.requests.length, bot.logs.length];
    await table.one.type("/kalah move f");
    await bot.settle();
    expect(editsSince(requests).filter(({ path }) => path.endsWith(board.id))).toHaveLength(1);
    expect(bot.logs.slice(logs).filter(({ level }) => level === "warn")).toEqual([]);
  });

  it("edits a board once when it gets through after a failure", async () => {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table), "Aa");
    await bot.pass(20 * MINUTE);
    bot.standIn.injectFault = refusing(/^PATCH .channels/, new ApiError(500, 0, "Internal Server Error"));
    await table.one.type("/kalah move f");
    await bot.settle();
    bot.standIn.injectFault = () => undefined;
    const requests = bot.requests.length;
    await bot.pass(5000);
    expect(editsSince(requests).filter(({ path }) => path.endsWith(board.id))).toHaveLength(1);
    expect((await bot.record(board)).pausedAt).toBeNull();
  });
});

describe("when the message is out of reach", () => {
  it("edits through the channel once the token has expired", async () => {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table), "Aa");
    await bot.pass(16 * MINUTE);
    await bot.resign(table.one, board);
    expect(board.content).toContain("resigned");
    expect(bot.requests.filter(({ refused }) => refused)).toEqual([]);
  });

  it.each(["no-permission", "no-access", "locked"])(
    "plays on with %s, and stops using the channel after one refused edit and one refused post",
    async (restriction) => {
      const table = bot.server();
      const board = await bot.play(table, await bot.game(table), "Aa");
      table.channel.restriction = restriction;
      await bot.pass(HOUR);
      await table.one.type("/kalah move f");
      await bot.pass(HOUR);
      await table.two.click(board, "C");
      await bot.play(table, board, "b");
      expect((await bot.record(board)).moves).toBe("AaFb");
      expect(
        bot.requests
          .filter(({ refused, path }) => refused && path.includes(table.channel.id))
          .map(({ method }) => method),
      ).toEqual(["PATCH", "POST"]);
    },
  );

  it("posts again once a lost permission is back", async () => {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table), "Aa");
    table.channel.restriction = "no-permission";
    await bot.pass(HOUR);
    table.channel.restriction = undefined;
    await bot.play(table, board, "F");
    await bot.pass(DAY);
    expect(board.content).toContain("ran out of time");
  });

  it("reopens an archived thread with a new board", async () => {
    const table = bot.server();
    const board = await bot.play(table, await bot.game(table, "clock:30+0"), "Aa");
    table.channel.restriction = "archived";
    await bot.pass(30 * MINUTE);
    expect(bot.posted(table.channel).at(-1).content).toContain("ran out of time");
    expect(bot.posted(table.channel).at(-1)).not.toBe(board);
    expect(board.content).toContain("This board has moved");
  });

  it("lists a person's games and reposts one", async () => {
    const table = bot.server();
    const [first, second] = [await bot.play(table, await bot.game(table), "A"), await bot.game(table)];
    bot.world.remove(second.id);
    const list = await table.one.type("/kalah games");
    expect(list).toMatchObject(
      privateTo(table.one, /1\\\. \*\*Two\*\* · Your move.*\n.*Time's up.*\n2\\\. \*\*Two\*\* · Their move/),
    );
    const reposted = await table.one.click(list, "1");
    expect(reposted.onlyFor).toBeNull();
    expect((await bot.play(table, reposted, "C")).content).toContain("again!");
    await table.one.click(list, "2");
    await bot.settle();
    expect(first.content).toContain("has moved");
  });

  it("shows a game from another server only in private, and keeps its board up to date", async () => {
    const table = bot.server();
    const board = await bot.game(table);
    const away = table.one.in(bot.server().channel);
    const copy = await away.click(await away.type("/kalah games"), "1");
    expect(await away.click(copy, "C")).toMatchObject(privateTo(away, /again!/));
    await bot.settle();
    expect(board.content).toContain("again!");
  });
});

describe("when the bot restarts, fails or is overloaded", () => {
  it("keeps buttons and challenges working across a restart, and registers nothing twice", async () => {
    const table = bot.server();
    const [board, challenge] = [await bot.game(table), await table.one.type("/kalah challenge")];
    await bot.restart();
    expect((await bot.play(table, board, "C")).content).toContain("again!");
    expect(houses(await table.three.click(challenge, "Accept"))).toHaveLength(6);
    expect(bot.requests.filter(({ method }) => method === "PUT")).toEqual([]);
  });

  it("says so if the database fails, and loses nothing", async () => {
    const table = bot.server();
    const board = await bot.game(table);
    await bot.db.execute(sql`alter table games add constraint broken check (moves <> 'C') not valid`);
    expect(await table.one.click(board, "C")).toMatchObject(privateTo(table.one, /went wrong/));
    await bot.db.execute(sql`alter table games drop constraint broken`);
    expect(bot.errors()).toMatchObject([{ err: { code: "23514" } }]);
    expect((await table.one.click(board, "C")).content).toContain("again!");
  });

  it("defers when slow, and replies that it is busy to one who has had their share, or when the queue is full", async () => {
    const table = bot.server();
    const board = await bot.game(table);
    const stalled = {};
    stalled.promise = new Promise((resolve) => Object.assign(stalled, { resolve }));
    const spy = vi.spyOn(bot.bot.heartbeat, "beforeServing").mockReturnValue(stalled.promise);
    const { interactions } = bot.standIn;
    const challenge = interactions.command(table.two.user, table.channel, "kalah", "challenge", []);
    const onlookers = Array.from({ length: 60 }, () => bot.player("Onlooker", table.channel));
    const clicks = [...Array(10).fill(table.one), ...onlookers].map(({ user }) =>
      interactions.component(user, board, control(board, "C").custom_id),
    );
    const callbackTypes = await Promise.all([challenge, ...clicks].map(({ answered }) => answered));
    spy.mockRestore();
    stalled.resolve();
    await bot.settle();
    expect(callbackTypes).toEqual([5, ...Array(8).fill(6), 4, 4, ...Array(55).fill(6), ...Array(5).fill(4)]);
    expect(bot.world.message(clicks.at(-1).originalId).content).toContain("busy");
    expect(labels(board)).toContain("C · 0");
    expect(houses(await table.three.click(bot.posted(table.channel).at(-1), "Accept"))).toHaveLength(6);
  });
});
