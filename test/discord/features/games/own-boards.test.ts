import { describe, expect, it } from "vitest";
import { HOUR, MINUTE, SECOND } from "../../../../src/club/club.js";
import { MAX_ONLOOKERS } from "../../../../src/club/games/own-boards.js";
import { stopServers } from "../../../../src/club/memberships/removal.js";
import { deletePerson } from "../../../../src/club/privacy/deletion.js";
import { messages } from "../../../../src/db/schema.js";
import { ApiError } from "../../../../src/sandbox/api-error.js";
import { keptOf } from "../../../support/delivery.js";
import { exportPerson } from "../../../support/export.js";
import { gameIdOf, privateTo, useBot } from "../../../support/harness.js";
import { houses, labels } from "../../../support/player.js";

const bot = useBot();
const COUNTDOWN = /<t:\d+:R>/;
const RETIRED = "This board is asleep";
const letters = (board) =>
  labels(board)
    .slice(0, 6)
    .map((label) => label[0])
    .join("");
const kept = (board, view = "own-board") => keptOf(bot, `game:${gameIdOf(board)}`, view);

describe("somebody's own board", () => {
  it("has their seat at the bottom, their language and their style", async () => {
    const table = bot.server();
    const panel = await table.two.click(await table.two.type("/kalah preferences"), "Language", ["de"]);
    await table.two.send(panel, "pref-style:compact");
    const board = await bot.play(table, await bot.game(table), "A");
    const own = await table.two.more(board, "Mein Brett");
    expect(own).toMatchObject(privateTo(table.two, /🔵 \*\*One.*🔴 \*\*Two.*ist dran/s));
    expect([letters(own), letters(board)]).toEqual(["abcdef", "abcdef"]);
    expect(await kept(board)).toMatchObject([
      {
        id: own.id,
        viewerId: table.two.id,
        channelId: table.channel.id,
        options: { language: "de", style: "compact" },
      },
    ]);
  });

  it("follows the game wherever the moves are made, across a restart, and to its end", async () => {
    const table = bot.server();
    const board = await bot.game(table, "clock:10+0");
    const own = await table.one.type("/kalah move a");
    expect([letters(own), houses(own)]).toEqual(["ABCDEF", []]);
    await bot.restart(SECOND);
    await bot.settle();
    await bot.play(table, board, "a");
    await bot.settle();
    expect(own.content).toContain("**One**'s turn\n**Two** played **a**");
    await table.one.click(own, "F");
    await bot.settle();
    expect(board.content).toContain("**One** played **F**");
    await bot.resign(table.one, own);
    expect(own.content).toContain("**One** resigned");
    expect([own.content.match(COUNTDOWN), await kept(board)]).toEqual([null, []]);
  });

  it("costs one edit for each move that was not made on it", async () => {
    const table = bot.server();
    const board = await bot.game(table);
    const own = await table.two.more(board, "My board");
    await bot.settle();
    bot.requests.length = 0;
    for (const [player, message, move] of [
      [table.one, board, "A"],
      [table.two, own, "a"],
    ]) {
      await player.click(message, move);
      await bot.pass(10 * SECOND);
    }
    expect(bot.requests.map(({ method }) => method)).toEqual(["POST", "PATCH", "POST", "PATCH"]);
  });

  it("says when it is no longer updated, shows no countdown then, and comes back at a click", async () => {
    const table = bot.server();
    const board = await bot.game(table);
    const own = await table.two.more(board, "My board");
    await bot.pass(14 * MINUTE - 1);
    expect(own.content).toMatch(COUNTDOWN);
    await bot.pass(1);
    expect(own.content).toContain(RETIRED);
    expect([own.content.match(/<t:|to move/), await kept(board)]).toEqual([null, []]);
    await bot.pass(HOUR);
    await table.two.click(own, "Refresh");
    await bot.play(table, board, "A");
    await bot.settle();
    expect(own.content).toContain("**Two**'s turn");
  });

  it("is tried again if Discord fails", async () => {
    const table = bot.server();
    const board = await bot.game(table);
    const own = await table.two.more(board, "My board");
    bot.standIn.injectFault = ({ method }) =>
      method === "PATCH" ? { refuse: new ApiError(503, 0, "Down") } : undefined;
    await bot.play(table, board, "A");
    await bot.settle();
    expect(own.content).toContain("**One**'s turn");
    bot.standIn.injectFault = () => undefined;
    await bot.pass(10 * SECOND);
    expect(own.content).toContain("**Two**'s turn");
  });

  it("is kept current if Discord took the reply but answered with an error", async () => {
    const table = bot.server();
    const board = await bot.game(table);
    const faults = [{ refuse: new ApiError(500, 0, "Down"), applied: true }];
    bot.standIn.injectFault = () => faults.shift();
    const own = await table.one.type("/kalah move a");
    await bot.settle();
    await bot.play(table, board, "a");
    await bot.settle();
    expect(own.content).toContain("**One**'s turn");
  });

  it("is one of at most three that are kept current for a person", async () => {
    const table = bot.server();
    const board = await bot.game(table);
    const own = [];
    while (own.length < 4) own.push(await table.two.more(board, "My board"));
    await bot.play(table, board, "A");
    await bot.settle();
    expect(own.map(({ content }) => content.includes(RETIRED))).toEqual([true, false, false, false]);
  });

  it("is forgotten if it has no token, as after a restore", async () => {
    const table = bot.server();
    const board = await bot.game(table);
    await table.two.more(board, "My board");
    await bot.db.update(messages).set({ token: null });
    await bot.play(table, board, "A");
    await bot.settle();
    expect(await kept(board)).toEqual([]);
  });

  it("is in its viewer's export without its token, and goes with their data", async () => {
    const table = bot.server();
    const board = await bot.game(table);
    const own = await table.three.more(board, "My board");
    const exported = (await exportPerson(bot.club, table.three.id)).boards;
    expect(exported).toMatchObject([{ id: own.id, style: "grid" }]);
    expect(exported[0]).not.toHaveProperty("token");
    await deletePerson(bot.club, table.three.id);
    await bot.settle();
    expect([own.content.includes(RETIRED), await kept(board)]).toEqual([true, []]);
  });
});

describe("an onlooker's board", () => {
  it("follows the game, and has nothing to play with", async () => {
    const table = bot.server();
    const board = await bot.game(table);
    const own = await table.three.more(board, "My board");
    await bot.play(table, board, "A");
    await bot.settle();
    expect(own).toMatchObject(privateTo(table.three, /One\*\* played \*\*A\*\*/));
    expect(labels(await table.three.click(own, "Refresh"))).toEqual(["Last turn", "Refresh", "More"]);
  });

  it("is refused past the limit, which players are not", async () => {
    const table = bot.server();
    const board = await bot.game(table);
    for (let count = 0; count < MAX_ONLOOKERS; count++)
      await bot.player("Fan", table.channel).more(board, "My board");
    expect(await table.three.more(board, "My board")).toMatchObject(privateTo(table.three, /50 people/));
    expect(houses(await table.one.more(board, "My board"))).toHaveLength(6);
    await table.one.click(board, "Quit game");
    await bot.settle();
  });
});

describe("a shared board", () => {
  it.each(["user-install", "no-access"])(
    "says when it is no longer updated, with %s",
    async (restriction) => {
      const table = bot.server({ restriction });
      const board = await bot.play(table, await bot.game(table), "Aa");
      await bot.pass(14 * MINUTE);
      expect([board.content.includes(RETIRED), board.content.match(COUNTDOWN)]).toEqual([true, null]);
      await bot.pass(HOUR);
      expect((await table.three.click(board, "Refresh")).content).toMatch(COUNTDOWN);
      await bot.pass(14 * MINUTE);
      expect(board.content).toContain(RETIRED);
      expect((await table.one.click(board, "F")).content).toContain("**Two**'s turn");
    },
  );

  it("stays current after its token, where the bot may edit but not send", async () => {
    const table = bot.server();
    table.channel.denied = ["SendMessages"];
    const board = await bot.play(table, await bot.game(table), "Aa");
    await bot.pass(HOUR);
    expect(board.content).not.toContain(RETIRED);
    await table.one.type("/kalah move f");
    await bot.settle();
    expect(board.content).toContain("**One** played **F**");
  });

  it("that is out of reach leaves the clock stopped, until the player to move has a board", async () => {
    const table = bot.server({ restriction: "user-install" });
    const board = await bot.play(table, await bot.game(table), "Aa");
    await bot.pass(14 * MINUTE);
    const own = await table.one.type("/kalah move f");
    await bot.settle();
    expect(own.content).toContain("Clock stopped");
    for (const shown of [await table.one.click(own, "Refresh"), await table.one.type("/kalah games")])
      expect(shown.content).not.toMatch(COUNTDOWN);
    await table.two.type("/kalah move b");
    await bot.settle();
    expect([own.content.includes("**One**'s turn"), (await bot.record(board)).pausedAt]).toEqual([
      true,
      null,
    ]);
    expect(own.content).toMatch(COUNTDOWN);
  });

  it("becomes a link when it is posted again, even if that edit fails at first", async () => {
    const table = bot.server();
    const board = await bot.game(table);
    bot.standIn.injectFault = ({ method }) =>
      method === "PATCH" ? { refuse: new ApiError(503, 0, "Down") } : undefined;
    await table.one.click(await table.one.type("/kalah games"), "1");
    await bot.settle();
    expect(await kept(board, "moved-board")).toHaveLength(1);
    bot.standIn.injectFault = () => undefined;
    await bot.pass(SECOND);
    expect(board.content).toContain("This board has moved");
  });

  it("shows the end by its token when the bot is removed", async () => {
    const table = bot.server();
    const board = await bot.game(table);
    await bot.settle();
    await stopServers(bot.club, [table.guildId]);
    await bot.settle();
    expect(board.content).toContain("Game cancelled");
  });
});
