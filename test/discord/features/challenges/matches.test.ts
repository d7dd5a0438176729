import { describe, expect, it } from "vitest";
import { DAY, MINUTE } from "../../../../src/club/club.js";
import { runningGames } from "../../../../src/club/games/record.js";
import { PAIR_CAP } from "../../../../src/club/games/stakes.js";
import { deletePerson } from "../../../../src/club/privacy/deletion.js";
import { gameIdOf, privateTo, useBot } from "../../../support/harness.js";
import { houses, labels } from "../../../support/player.js";

const bot = useBot();
const swapped = ({ one, two }) => ({ one: two, two: one });
const latestBoard = ({ channel }) => bot.boards(channel).at(-1);
const lose = async (sides, board, loser) => bot.resign(loser, await bot.play(sides, board, "Aa"));

describe("a match", () => {
  it("exchanges seats, keeps the score, and needs no challenge between its games", async () => {
    const table = bot.server();
    const { one, two } = table;
    const challenge = await one.type(`/kalah challenge opponent:${two.id} first:me games:4`);
    expect(challenge.content).toContain("Match of 4 games · Rated");
    const first = await two.click(challenge, "Accept");
    expect(first.content).toContain("Game 1 of 4 · **One** 0–\u20600 **Two**");
    await lose(table, first, two);
    expect([labels(first)[0], first.content]).toEqual([
      "Next game",
      expect.stringContaining("**One** 1–\u20600 **Two**"),
    ]);

    const second = latestBoard(table);
    expect(second.content).toContain("Game 2 of 4 · **Two** 0–\u20601 **One**");
    expect(bot.posted(table.channel).at(-1)).toMatchObject({
      notified: [one.id, two.id],
      content: expect.stringContaining(second.id),
    });
    await bot.play(swapped(table), second, "Aa");
    await one.more(second, "Offer draw");
    await two.click(second, "Accept draw");
    await bot.settle();
    await lose(table, latestBoard(table), one);
    const last = await lose(swapped(table), latestBoard(table), two);
    expect(last.content).toContain("**One** wins the match 2½–\u20601½.");
    expect([latestBoard(table), await runningGames(bot.db, one.id)]).toEqual([last, []]);
    expect((await one.click(last, "Rematch")).content).toMatch(
      /Match of 4 games · Only the first game is rated/,
    );
  });

  it("can be drawn, and goes on after a restart and a loss on time", async () => {
    const table = bot.server();
    await bot.play(table, await bot.game(table, "games:2 clock:1+0"), "Aa");
    await bot.restart();
    await bot.pass(2 * MINUTE);
    const last = await lose(swapped(table), latestBoard(table), table.two);
    expect(last.content).toContain("The match is drawn: **Two** 1–\u20601 **One**");
  });

  it.each([
    [
      "the leader aborts",
      1,
      ({ one }, board) => one.click(board, "Quit game"),
      "ends unfinished: **Two** 0–\u20601 **One**",
    ],
    [
      "the other aborts",
      1,
      ({ two }, board) => two.click(board, "Quit game"),
      "**One** wins the match 1–\u20600",
    ],
    ["the other stays away", 1, () => bot.pass(DAY), "**One** wins the match 1–\u20600"],
    [
      "the leader aborts out of reach",
      3,
      ({ one }, board) => one.click(board, "Quit game"),
      "**One** wins the match 3–\u20600",
    ],
  ])("ends when %s", async (_name, wins, leave, result) => {
    const table = bot.server();
    await bot.game(table, "games:4");
    for (let game = 0; game < wins; game++)
      await lose(game % 2 === 0 ? table : swapped(table), latestBoard(table), table.two);
    const last = latestBoard(table);
    await leave(table, last);
    expect([last.content, await runningGames(bot.db, table.one.id)]).toEqual([
      expect.stringContaining(result),
      [],
    ]);
  });

  it("goes on by its button where the bot cannot post, and its clock waits for that", async () => {
    const table = bot.server({ restriction: "user-install" });
    const first = await lose(table, await bot.game(table, "games:2 clock:1+0"), table.two);
    await bot.pass(5 * MINUTE);
    const second = await table.one.click(first, "Next game");
    expect([second.onlyFor, houses(second).length]).toEqual([null, 6]);
  });

  it.each([
    ["is not in the server", { restriction: "user-install" }],
    ["may not send messages", { denied: ["SendMessages"] }],
  ])("says why no next board appears where the bot %s", async (_name, traits) => {
    const { guildId, one, two } = bot.server();
    const channel = bot.world.addChannel("quiet", guildId, traits);
    const table = { one: one.in(channel), two: two.in(channel) };
    const first = await lose(table, await bot.game(table, "games:2"), table.two);
    expect(first.content).toContain("I wasn't allowed to post the next game here");
    const second = await table.one.click(first, "Next game");
    expect(second.onlyFor).toBeNull();
    expect((await lose(swapped(table), second, table.two)).content).not.toContain("allowed");
  });

  it("says nothing of posting where the next board has appeared", async () => {
    const table = bot.server();
    expect((await lose(table, await bot.game(table, "games:2"), table.two)).content).not.toContain("allowed");
  });

  it("is over when a player has their data deleted", async () => {
    const table = bot.server();
    await bot.play(table, await bot.game(table, "games:4"), "Aa");
    await deletePerson(bot.club, table.two.id);
    expect(await runningGames(bot.db, table.one.id)).toEqual([]);
  });

  it("goes on unrated after a moderator has voided a player's games", async () => {
    const table = bot.server();
    const { manager, one, two } = table;
    const first = await bot.play(table, await bot.game(table, "games:2"), "Aa");
    await manager.send(await manager.type("/kalah moderate"), `mod-void-all-sure:${one.id}`);
    await bot.resign(two, first);
    expect(latestBoard(table).content).toMatch(/\*\*Two\*\* 0–\u20600 \*\*One\*\*/);
    expect((await bot.record(latestBoard(table))).stakes).toBe("casual");
  });

  it("is not won by games that have been voided", async () => {
    const table = bot.server();
    const { manager, one, two } = table;
    const moderate = async (id) => manager.send(await manager.type("/kalah moderate"), id);
    await lose(table, await bot.game(table, "games:2"), two);
    await moderate(`mod-void-sure:${(await bot.record(latestBoard(table))).series.id}`);
    expect((await lose(swapped(table), latestBoard(table), one)).content).toContain(
      "**Two** wins the match 1–\u20600",
    );

    await lose(table, await bot.game(table, "games:2"), two);
    await moderate(`mod-void-all-sure:${one.id}`);
    const last = await lose(swapped(table), latestBoard(table), one);
    expect(last.content).toContain("No game of the match counts.");
    const replay = await one.send(last, `replay:${(await bot.record(last)).id}:2`);
    expect(replay.content).toMatch(/No game of the match counts.*Voided by a moderator/s);
  });

  it("is refused against the computer, with the reason", async () => {
    const { one } = bot.server();
    const reply = await one.type(`/kalah challenge opponent:${bot.world.bot.id} games:2`);
    expect(reply).toMatchObject(privateTo(one, /needs two people/));
  });
});

describe("rematches", () => {
  it("show the running score, which an aborted game leaves alone", async () => {
    const table = bot.server();
    const { one, two } = table;
    const offer = await two.click(await bot.win(table), "Rematch");
    expect(offer.content).toContain("Running score: **Two** 0–\u20601 **One**");
    const second = await lose(swapped(table), await one.click(offer, "Accept"), two);
    expect(second.content).toContain("Running score: **Two** 0–\u20602 **One**");
    const third = await one.click(await two.click(await one.click(second, "Rematch"), "Accept"), "Quit game");
    expect((await one.click(third, "Rematch")).content).toContain("Running score: **One** 2–\u20600 **Two**");
  });

  it("leave out a game that is voided, before or after the next has begun", async () => {
    const table = bot.server();
    const { one, two, manager } = table;
    const voidGame = async (id) => manager.send(await manager.type("/kalah moderate"), `mod-void-sure:${id}`);
    const first = await bot.win(table);
    const offer = await two.click(first, "Rematch");
    const ids = [first, offer].map(gameIdOf);
    const third = await one.click(
      await lose(swapped(table), await one.click(offer, "Accept"), one),
      "Rematch",
    );
    await voidGame(ids[0]);
    expect((await two.click(third, "Accept")).content).toContain("Running score: **One** 0–\u20601 **Two**");
    await voidGame(ids[1]);
    await bot.settle();
    expect(third.content).toContain("Running score: **One** 0–\u20600 **Two**");
  });
});

describe("the pair cap", () => {
  async function afterGames(count) {
    const table = bot.server();
    for (let game = 0; game < count; game++) await bot.win(table);
    return table;
  }

  it("is named by a challenge that it will make unrated, which then stays unrated", async () => {
    const { one, two } = await afterGames(PAIR_CAP);
    await bot.pass(DAY - MINUTE);
    const challenge = await one.type(`/kalah challenge opponent:${two.id}`);
    expect(challenge.content).toContain("Unrated: these two have had their 5 rated games");
    await bot.pass(2 * MINUTE);
    expect((await bot.record(await two.click(challenge, "Accept"))).stakes).toBe("pair-cap");
  });

  it("is named to whoever accepts a challenge that says Rated, before the game starts", async () => {
    const table = await afterGames(PAIR_CAP - 1);
    const { one, two } = table;
    const challenges = [
      await one.type(`/kalah challenge opponent:${two.id}`),
      await one.type("/kalah challenge"),
    ];
    await bot.win(table);
    for (const challenge of challenges) {
      const warning = await two.click(challenge, "Accept");
      expect(warning).toMatchObject(privateTo(two, /would be unrated/));
      expect(labels(challenge)).toContain("Accept");
      expect((await two.click(warning, "Play anyway")).content).toContain(challenge.id);
      await bot.settle();
      expect([houses(challenge).length, challenge.content]).toEqual([6, expect.stringContaining("Unrated")]);
    }
  });

  it("rates a match's games while it lasts", async () => {
    const table = await afterGames(PAIR_CAP - 1);
    const first = await bot.game(table, "games:2");
    expect((await bot.record(first)).stakes).toBe("rated");
    await lose(table, first, table.two);
    expect((await bot.record(latestBoard(table))).stakes).toBe("pair-cap");
  });
});

describe("the menu on a member", () => {
  it("challenges them, plays the bot, and refuses oneself", async () => {
    const { one, two } = bot.server();
    const challenge = await one.rightClick(two, "Challenge to Kalah");
    expect(challenge.notified).toEqual([two.id]);
    expect(houses(await two.click(challenge, "Accept"))).toHaveLength(6);
    expect((await one.rightClick({ user: bot.world.bot }, "Challenge to Kalah")).content).toContain(
      "Computer",
    );
    expect(await one.rightClick(one, "Challenge to Kalah")).toMatchObject(privateTo(one, /yourself/));
  });
});
