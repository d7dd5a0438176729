import { describe, expect, it } from "vitest";
import { MINUTE, SECOND } from "../../../../src/club/club.js";
import { setBlocked } from "../../../../src/club/players/blocks.js";
import { gameIdOf, privateTo, useBot } from "../../../support/harness.js";
import { houses, labels } from "../../../support/player.js";
import { quietHouse, seek } from "../../../support/seeks.js";
import { seekHelpers } from "./support.js";

const bot = useBot();
const { gamesIn, idsOf, pingsTo, seated } = seekHelpers(bot);
const playersOf = ({ firstId, secondId }) => [firstId, secondId].sort();
const block = (player, other) => setBlocked(bot.club, player.person, other.id, { blocked: true });

describe("pairing", () => {
  it("joins two open challenges, and an open challenge with a seek", async () => {
    const table = bot.server();
    const first = await table.one.type("/kalah challenge clock:5+3");
    await bot.pass(MINUTE);
    const board = await table.two.type("/kalah challenge clock:5+3");
    await bot.settle();
    expect([houses(board).length, labels(first)]).toEqual([6, ["Open board"]]);
    expect(first.content).toContain(board.id);
    expect(pingsTo(table.one)).toHaveLength(1);

    await table.three.type("/kalah challenge clock:10+5");
    expect(houses(await seek(table.manager, "rapid"))).toHaveLength(6);
  });

  it.each([
    ["clock:5+3", "clock:5+2", 0],
    ["clock:10m", "clock:10+0", 0],
    ["rated:false", "", 0],
    ["seeds:5", "", 0],
    ["games:2", "", 0],
    ["first:me", "first:me", 0],
    ["first:me", "", 0],
    ["first:me", "first:opponent", 1],
    ["preset:long games:2", "seeds:6 games:2", 1],
  ])("of %j with %j starts %i games", async (mine, theirs, count) => {
    const table = bot.server();
    await table.one.type(`/kalah challenge ${mine}`);
    await table.two.type(`/kalah challenge ${theirs}`);
    const started = await gamesIn(table);
    expect(started).toHaveLength(count);
    if (mine === "first:me" && count > 0) expect(started[0].firstId).toBe(table.one.id);
  });

  it("stays in its server, and never crosses a block in either direction", async () => {
    const table = bot.server();
    const { one, two, three } = table;
    await Promise.all([block(one, two), block(three, one), block(two, three)]);
    for (const player of [one, two, three, bot.server().one]) await seek(player);
    await bot.pass(MINUTE);
    expect(await gamesIn(table)).toEqual([]);
  });

  it("takes the nearest rating first", async () => {
    const table = bot.server();
    const { one, two, three, channel } = table;
    const [strong, weak] = ["Strong", "Weak"].map((name) => bot.player(name, channel));
    await bot.win({ one, two });
    await bot.win({ one: strong, two: weak });
    await Promise.all([block(one, two), block(one, three), block(two, three)]);
    for (const player of [three, one, two]) await seek(player);
    expect(playersOf(await bot.record(await seek(weak)))).toEqual(idsOf(weak, two));
    expect(playersOf(await bot.record(await seek(strong)))).toEqual(idsOf(strong, one));
  });

  it("gives the first move to whoever has had it less", async () => {
    const table = bot.server();
    await bot.win(table, "rated:false");
    await bot.win(table, "rated:false");
    const starters = [];
    for (let game = 0; game < 2; game++) {
      await seek(table.one);
      const board = await seek(table.two);
      const sides = await seated(board, table.one, table.two);
      starters.push(sides.one.id);
      for (const player of [sides.one, sides.two]) await player.click(board, quietHouse(board));
      await bot.resign(table.one, board);
    }
    expect(starters).toEqual([table.two.id, table.two.id]);
  });

  it("pairs everybody once when many seek together", async () => {
    const table = bot.server();
    const crowd = Array.from({ length: 12 }, (_, index) => bot.player(`P${index}`, table.channel));
    await Promise.all(crowd.flatMap((player) => [seek(player), seek(player, "rapid")]));
    await bot.pass(5 * SECOND);
    expect((await gamesIn(table)).flatMap(playersOf).sort()).toEqual(idsOf(...crowd));
  });

  it("withdraws a player's other fast seeks, keeps their daily one, and starts no second fast game", async () => {
    const table = bot.server();
    const { one, two, three } = table;
    const [rapid, daily] = [await seek(one, "rapid"), await seek(one, "daily")];
    await seek(one);
    await seek(two);
    await bot.settle();
    expect(rapid.content).toContain("began another game");
    expect(daily.content).toContain("Looking for");
    expect(await seek(one, "rapid")).toMatchObject(privateTo(one, /You are in a fast game/));
    const posted = await one.type("/kalah challenge clock:10+5");
    await seek(three, "rapid");
    expect(await three.click(posted, "Accept")).toMatchObject(privateTo(three, /in another fast game/));
    expect(await gamesIn(table)).toHaveLength(1);
  });

  it("starts one game when two take a seek from the lobby together, and leads its author back to it", async () => {
    const table = bot.server();
    const { one, two, three } = table;
    const id = gameIdOf(await seek(one));
    const take = async (player) => player.send(await player.type("/kalah lobby"), `take:${id}`);
    expect(await take(one)).toMatchObject(privateTo(one, /Looking for an opponent/));
    const replies = await Promise.all([two, three].map(take));
    expect(replies.map(({ onlyFor, content }) => onlyFor && content).sort()).toEqual([
      "That challenge is no longer open.",
      null,
    ]);
    expect(await gamesIn(table)).toHaveLength(1);
  });
});
