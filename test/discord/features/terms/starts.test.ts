import { describe, expect, it } from "vitest";
import { HOUR, MINUTE, SECOND } from "../../../../src/club/club.js";
import { setBarred } from "../../../../src/club/moderation/moderation.js";
import { profileOf } from "../../../../src/club/profiles/profile.js";
import { tournamentView } from "../../../../src/discord/features/tournaments/views.js";
import { allTiles, tileName } from "../../../../src/discord/ui/art/tiles.js";
import { TRANSLATORS } from "../../../../src/i18n/translate.js";
import { STORE } from "../../../../src/kalah/board.js";
import { seatOf } from "../../../../src/kalah/sides.js";
import { gameResults } from "../../../../src/pairing/results.js";
import { exportPerson } from "../../../support/export.js";
import { gameIdOf, privateTo, useBot } from "../../../support/harness.js";
import { houses, labels } from "../../../support/player.js";
import { quietHouse } from "../../../support/seeks.js";
import { organise } from "../organising/support.js";
import { started } from "../tournaments/started.js";
import { allRulesOf, loseSoon, rowOf } from "./support.js";

const bot = useBot();
const NORTH_BEGINS = "2,2,3,4,5,5/3/1,5,4,3,2,6/3 N";

/** What each of two players began with in their store. */
function storesOf({ game, startPosition, firstId }, ...players) {
  return players.map(
    ({ id }) => startPosition.pits[STORE[seatOf(game, id === firstId ? "first" : "second")]],
  );
}

describe("terms that cannot be had", () => {
  it.each([
    ["preset:shuffled seeds:6", /needs the standard rules/],
    ["preset:shuffled opening:pie", /needs the standard rules/],
    ["preset:shuffled capture:empty", /needs the standard rules/],
    ["preset:avalanche capture:empty", /no captures/],
    ["preset:avalanche ending:feeding", /Leave out `ending`/],
    ["preset:fair capture:avalanche", /no opening rule/],
    ["preset:avalanche rated:true", /never rated/],
    ["headstart:3 rated:true", /head start cannot be rated/],
    ["headstart:3 preset:fair", /need the normal start/],
    ["headstart:1 seeds:7", /84 seeds.*leave out `headstart`/],
    ["headstart:13 preset:long", /84 seeds.*smaller `headstart`/],
    ["weaker:me", /Add `headstart`/],
    [`position:${NORTH_BEGINS} rated:true`, /unfair, so it can't be rated/],
    [`position:${NORTH_BEGINS} opening:pie`, /need the normal start/],
    [`position:${NORTH_BEGINS} seeds:4`, /already places the seeds/],
    [`position:${NORTH_BEGINS} preset:shuffled`, /already places the seeds/],
    [`position:${NORTH_BEGINS} headstart:2`, /its own stores/],
    ["position:0,0,0,0,0,0/3/1,5,4,3,2,6/3 N", /already over: a row is empty\./],
    ["position:1,0,0,0,0,0/9/1,0,0,0,0,0/3 S", /already over: a store has over half the seeds\./],
    ["position:1,1,1,1,1,1/0/1,1,1,1,1,1/0 -", /Whose turn is it/],
    ["position:7,7,7,7,7,7/1/7,7,7,7,7,7/0 S", /holds 84/],
    ["position:700,7,7,7,7,7/1/7,7,7,7,7,7/0 S", /holds 84/],
    ["position:4,4,4,4,4/0/4,4,4,4,4,4/0 S", /South.* 5/],
  ])("refuse %s with the cause", async (typed, cause) => {
    const { one } = bot.server();
    expect(await one.type(`/kalah challenge ${typed}`)).toMatchObject(privateTo(one, cause));
  });
});

describe("a game from a position", () => {
  it("shows the position before anybody can accept, also from the lobby", async () => {
    const { one, two } = bot.server();
    const challenge = await one.type(`/kalah challenge first:me position:${NORTH_BEGINS}`);
    const shown = `\`${NORTH_BEGINS}\` · Whoever starts is Red.`;
    expect(challenge.content).toContain(shown);
    expect(challenge.content).toMatch(/Unrated.*Custom start/s);
    const rules = await allRulesOf(two, gameIdOf(challenge));
    expect(rules).toMatch(/Red starts with 1, 5, 4, 3, 2, 6 in houses A to F, and 3 .* Red goes first/);
    expect(rules).not.toMatch(/Each house starts|first move/);

    const preview = await two.send(await two.type("/kalah lobby"), `take:${gameIdOf(challenge)}`);
    expect([preview.content.includes(shown), houses(preview)]).toEqual([true, []]);
    const board = await two.click(preview, "Accept");
    expect(board.content).toMatch(/🔴 \*\*One\*\*.*\*\*One\*\*'s turn/s);
    expect((await bot.record(board)).stakes).toBe("casual");
  });

  it("may hold all 84 seeds, and is open to somebody who is barred from rated play", async () => {
    const table = bot.server();
    await setBarred(bot.club, table.manager, table.one.id, { barred: true });
    expect(houses(await bot.game(table, "position:83,0,0,0,0,0/0/0,0,0,0,0,1/0 S"))).toHaveLength(1);
  });

  it("is aborted if South never answers North's first turn", async () => {
    const table = bot.server();
    const board = await bot.game(table, `clock:1h position:${NORTH_BEGINS}`);
    await table.one.click(board, "a");
    expect(labels(board)).toContain("Quit game");
    await bot.pass(HOUR);
    expect(await bot.record(board)).toMatchObject({ endReason: "idle", outcome: null });
  });

  it("is a forfeit by South in a tournament, if only North has moved", async () => {
    const event = await started(bot, "AB", `position:${NORTH_BEGINS}`);
    const [{ one, two, board }] = await event.boards();
    await one.click(board, "a");
    await event.wait(2 * 24 * HOUR);
    expect((await event.load()).games).toMatchObject([{ movers: 1, noShowId: two.id, stakes: "casual" }]);
  });

  it("is drawn on a tournament's card with the board's own emoji", async () => {
    const event = await organise(bot, `position:${NORTH_BEGINS}`, 0);
    const tiles = new Map(allTiles().map((tile) => [tileName(tile), "<:tile:1>"]));
    const render = { t: TRANSLATORS.en, tiles, textMode: false, style: "grid", now: bot.time };
    expect(tournamentView(render, await event.load()).content).toContain("<:tile:1>".repeat(10));
  });

  it("is a win and no walkover in a tournament, if the first turn ends it", async () => {
    const event = await started(bot, "AB", "position:0,0,0,0,0,1/3/1,0,0,0,0,0/2 S");
    const [{ one, two, board }] = await event.boards();
    await one.click(board, "F");
    const results = gameResults(await event.load());
    expect([one, two].map(({ id }) => results.get(id)[0].kind)).toEqual(["win", "loss"]);
  });

  it("is no way to ask the computer about one's running game", async () => {
    const table = bot.server();
    await bot.game(table, `position:${NORTH_BEGINS}`);
    expect(houses(await table.one.type(`/kalah play first:me position:${NORTH_BEGINS}`))).toEqual([]);
    expect(houses(await table.three.type(`/kalah play first:me position:${NORTH_BEGINS}`))).toHaveLength(6);
  });

  it("earns no level, and so does not warn that a hint would cost one", async () => {
    const { one, guildId } = bot.server();
    const board = await one.type("/kalah play level:6 first:me position:0,0,0,0,0,1/3/1,0,0,0,0,0/2 S");
    expect((await one.click(board, "F")).content).toContain("**One** beat Oracle");
    expect((await profileOf(bot.club, guildId, one.id, one.id)).bestLevel).toBeNull();
    const next = await one.type("/kalah play level:6 first:me headstart:9");
    expect((await one.click(next, "Hint")).content).toContain("💡");
  });
});

describe("a weekly tournament", () => {
  it.each([
    ["preset:shuffled", { deal: "new", startPosition: null, rated: true }],
    ["preset:avalanche", { deal: "new", startPosition: null, rated: false }],
    [`position:${NORTH_BEGINS}`, { deal: null, startPosition: { turn: "north" }, rated: false }],
  ])("with %s keeps its start through an edit and into the next week", async (typed, terms) => {
    const event = await organise(bot, `start:in 2 hours ${typed}`, 0);
    await event.edit({ clock: "5+3" });
    await event.organiser.send(await event.manage(), `weekly:${event.id}:1`);
    await bot.pass(2 * HOUR);
    await bot.pass(MINUTE);
    expect(await event.all()).toMatchObject([terms, { ...terms, state: "open" }]);
  });
});

describe("a head start", () => {
  it.each(["games:2", ""])("follows the person to the other seat (%s)", async (match) => {
    const table = bot.server();
    const { one, two } = table;
    const challenge = await one.type(`/kalah challenge opponent:${two.id} first:me headstart:3 ${match}`);
    expect(challenge.content).toMatch(/Unrated.*\+3\sseeds for \*\*Two/s);
    const rule = "Head start: +3 seeds for **Two**. They start in that player's store";
    expect(await allRulesOf(one, gameIdOf(challenge))).toContain(rule);
    const board = await two.click(challenge, "Accept");
    expect(await allRulesOf(one, gameIdOf(board))).toContain(rule);
    expect(await exportPerson(bot.club, two.id)).toMatchObject({ games: [{ headStart: -3 }] });
    expect(storesOf(await loseSoon(bot, table, board, one), one, two)).toEqual([0, 3]);

    if (!match) await one.click(await two.click(board, "Rematch"), "Accept");
    const next = await bot.record(bot.boards(table.channel).at(-1));
    expect([next.firstId, next.stakes, storesOf(next, one, two)]).toEqual([two.id, "casual", [0, 3]]);
  });

  it("goes to the lower rated, unless the challenger says", async () => {
    const table = bot.server();
    const { one, two } = table;
    await bot.win(table);
    const storesAfter = async (sides, typed) =>
      storesOf(await bot.record(await bot.game(sides, typed)), one, two);
    expect(await storesAfter({ one: two, two: one }, "headstart:2")).toEqual([0, 2]);
    expect(await storesAfter(table, "headstart:2")).toEqual([0, 2]);
    expect(await storesAfter(table, "headstart:2 weaker:me")).toEqual([2, 0]);
  });

  it("pairs an open challenge that gives one only with one that asks for it", async () => {
    const { one, two, three } = bot.server();
    expect((await one.type("/kalah challenge headstart:4")).content).toContain("for whoever accepts");
    expect((await two.type("/kalah lobby")).content).toMatch(/\+4\sseeds for whoever accepts/);
    expect(houses(await two.type("/kalah challenge headstart:4"))).toEqual([]);
    const record = await bot.record(await three.type("/kalah challenge headstart:4 weaker:me"));
    expect([record.headStart === 0, storesOf(record, three)]).toEqual([false, [4]]);
  });

  it("stays with the person against the computer, on the same deal", async () => {
    const { one } = bot.server();
    const board = await one.type("/kalah play first:me preset:shuffled headstart:5");
    await one.click(board, quietHouse(board));
    await bot.pass(2 * SECOND);
    const first = await bot.record(await bot.resign(one, board));
    const second = await bot.record(await one.click(board, "Rematch"));
    expect([storesOf(first, one), storesOf(second, one), second.secondId]).toEqual([[5], [5], one.id]);
    expect([rowOf(second), second.startPosition.pits[STORE.south]]).toEqual([rowOf(first), 0]);
  });
});
