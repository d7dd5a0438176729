import { beforeAll, describe, expect, it } from "vitest";
import { MINUTE } from "../../../../src/club/club.js";
import { moreView } from "../../../../src/discord/features/games/more-view.js";
import { TRANSLATORS } from "../../../../src/i18n/translate.js";
import { exportPerson } from "../../../support/export.js";
import { gameIdOf, privateTo, useBot } from "../../../support/harness.js";
import { seekAnywhere } from "../../../support/seeks.js";

const bot = useBot();
beforeAll(() => bot.bot.provideTiles());

const pictured = (...boards) => boards.map(({ files }) => files.length > 0);
const prefer = async (player, style) =>
  player.send(await player.type("/kalah preferences"), `pref-style:${style}`);
const ownBoard = (player, board) => player.send(board, `own:${gameIdOf(board)}`);

/** Sends the button's id from a private message, as More does. */
async function choose(player, board, on) {
  const panel = await player.type("/kalah help");
  const reply = await player.send(panel, `picture:${gameIdOf(board)}:${Number(on)}`);
  await bot.settle();
  return Object.assign(reply, { replacedPanel: reply.id === panel.id });
}

async function labelFor(player, board, options = {}) {
  const render = { t: TRANSLATORS.en, painter: bot.painter, style: "grid", ...options };
  const { rows } = moreView(render, await bot.record(board), { viewerId: player.id, isOwn: false });
  return rows.flat().find((button) => button?.custom_id?.startsWith("picture:"))?.label;
}

describe("switching a game to the picture", () => {
  it("is up to either player, and changes no other game", async () => {
    const table = bot.server();
    const { one, two, three } = table;
    const [board, other] = [await bot.game(table), await bot.game(table)];
    await choose(three, board, true);
    expect([...pictured(board), await labelFor(two, board)]).toEqual([false, "Picture board"]);
    expect(await choose(two, board, true)).toMatchObject({
      ...privateTo(two, /^This game now has the picture board\.$/),
      replacedPanel: true,
      components: [],
    });
    expect(pictured(board, other)).toEqual([true, false]);
    expect(pictured(await bot.play(table, board, "A"))).toEqual([true]);
    expect(await labelFor(one, board)).toBe("Emoji board");
    await choose(one, board, false);
    expect(pictured(board)).toEqual([false]);
  });

  it("can be undone where the server chose the picture", async () => {
    const table = bot.server();
    await table.manager.send(await table.manager.type("/kalah settings"), "set-style:picture");
    const board = await bot.game(table);
    expect(await labelFor(table.one, board)).toBe("Emoji board");
    await choose(table.one, board, false);
    expect(pictured(board)).toEqual([false]);
  });

  it.each([
    ["auto", true],
    ["compact", false],
  ])("reaches the own board of an opponent whose style is %s: %s", async (style, follows) => {
    const table = bot.server();
    const { one, two } = table;
    const board = await bot.game(table);
    await prefer(one, "upright");
    await prefer(two, style);
    const own = [await ownBoard(one, board), await ownBoard(two, board)];
    await choose(one, board, true);
    expect(pictured(board, ...own)).toEqual([true, true, follows]);
  });

  it("leaves a stranger's board alone, and out of the export", async () => {
    const [ann, bob] = [bot.server().one, bot.server().one];
    const boards = [await seekAnywhere(ann), await seekAnywhere(bob)];
    await bot.settle();
    await choose(ann, boards[0], true);
    expect(pictured(...boards)).toEqual([true, false]);
    expect([await labelFor(ann, boards[0]), await labelFor(bob, boards[1])]).toEqual([
      "Emoji board",
      "Picture board",
    ]);
    const exported = await Promise.all([ann, bob].map(({ id }) => exportPerson(bot.club, id)));
    expect(exported.map(({ games }) => games[0].picture)).toEqual([true, null]);
    await choose(bob, boards[1], false);
    expect(pictured(...boards)).toEqual([true, false]);
  });

  it.each([true, false])("lasts through a rematch and the next level (private: %s)", async (isPrivate) => {
    const { one } = bot.server();
    await prefer(one, "compact");
    const board = await one.type(`/kalah play level:1 first:me private:${isPrivate}`);
    const id = gameIdOf(board);
    await choose(one, board, true);
    await one.click(board, "A");
    await bot.pass(MINUTE);
    await one.send(await one.type("/kalah help"), `resign-sure:${id}`);
    const next = await one.send(board, `level:${id}:2`);
    const rematch = await one.send(board, `rematch:${id}`);
    expect(pictured(board, next, rematch, await one.type("/kalah play"))).toEqual([true, true, true, false]);
  });

  it.each(["games:2", ""])("stays with its chooser in the game that follows (%s)", async (options) => {
    const table = bot.server();
    const { one, two } = table;
    const board = await bot.play(table, await bot.game(table, options), "Aa");
    await choose(one, board, true);
    await bot.resign(two, board);
    if (!options) await two.click(await one.click(board, "Rematch"), "Accept");
    const next = bot.boards(table.channel).findLast(({ files }) => files.length > 0);
    const { secondId, pictures } = await bot.record(next);
    expect([secondId, pictures]).toEqual([one.id, { second: true }]);
  });

  it("is not offered where it would do nothing", async () => {
    const table = bot.server();
    const { one, three } = table;
    const [board, finished] = [await bot.game(table), await bot.win(table)];
    expect([
      await labelFor(one, board, { textMode: true }),
      await labelFor(one, board, { painter: null }),
      await labelFor(three, board),
      await labelFor(one, finished),
    ]).toEqual(Array(4).fill(undefined));
    expect((await choose(one, finished, true)).content).toBe(TRANSLATORS.en("refusal.game-over"));
  });

  it("names the permission that a shared board lacks, wherever it is asked for", async () => {
    const table = bot.server();
    const { one, channel, guildId } = table;
    const [board, practice] = [await bot.game(table), await one.type("/kalah play private:true")];
    channel.denied = ["AttachFiles"];
    for (const player of [one, one.in(bot.world.addChannel("other", guildId))])
      expect((await choose(player, board, true)).content).toMatch(
        new RegExp(`can't.*${channel.id}.*Attach Files`),
      );
    await choose(one, practice, true);
    expect(pictured(board, practice)).toEqual([false, true]);
  });

  it("says so on a host with no memory for it", async () => {
    await bot.bot.stop();
    await bot.connect({ painter: null });
    const table = bot.server();
    const board = await bot.game(table);
    expect((await choose(table.one, board, true)).content).toBe(TRANSLATORS.en("notice.no-pictures"));
    expect((await bot.record(board)).pictures).toBeNull();
  });
});
