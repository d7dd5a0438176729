import { describe, expect, it } from "vitest";
import { MINUTE } from "../../../src/club/club.js";
import { players } from "../../../src/db/schema.js";
import { ApiError } from "../../../src/sandbox/api-error.js";
import { useBot } from "../../support/harness.js";

const bot = useBot();
const opening = ({ path }) => path === "/users/@me/channels";
const inbox = (player) => bot.posted(bot.world.directChannel(player.id));

/** A game in which `one`, who is to move, wants alerts by DM. */
async function directGame() {
  const table = bot.server();
  await table.one.click(await table.one.type("/kalah preferences"), "Alerts", ["dm"]);
  return { table, one: table.one, board: await bot.game(table) };
}

describe("an alert by direct message", () => {
  it("is sent later if Discord says that DMs are being opened too fast", async () => {
    const { table, one, board } = await directGame();
    const tooFast = new ApiError(400, 40003, "You are opening direct messages too fast");
    bot.standIn.injectFault = (request) => (opening(request) ? { refuse: tooFast } : undefined);
    await bot.pass(2 * MINUTE);
    expect([inbox(one), bot.posted(table.channel)]).toEqual([[], [board]]);
    bot.standIn.injectFault = () => undefined;
    await bot.pass(2 * MINUTE);
    expect(inbox(one)).toMatchObject([{ notified: [one.id] }]);
    expect(bot.logs.filter(({ msg }) => msg === "A notice could not be sent")).toMatchObject([
      { err: { code: 40003 } },
    ]);
  });

  it("opens the channel once, even across a restart", async () => {
    const { table, one, board } = await directGame();
    await bot.pass(2 * MINUTE);
    const [first] = inbox(one);
    await bot.restart();
    await bot.play(table, board, "Aa");
    await bot.pass(2 * MINUTE);
    expect(inbox(one).map(({ id }) => id === first.id)).toEqual([false]);
    expect(bot.requests.filter(opening)).toHaveLength(1);
  });

  it.each([
    ["is gone", (channel) => bot.world.channels.delete(channel.id)],
    [
      "is another bot's",
      (channel) => Object.assign(channel, { recipientId: "1", restriction: "user-install" }),
    ],
  ])("opens another channel if the kept one %s, and keeps that", async (_name, spoil) => {
    const { table, one, board } = await directGame();
    await bot.pass(2 * MINUTE);
    spoil(bot.world.directChannel(one.id));
    for (const moves of ["Aa", "Fb"]) {
      await bot.play(table, board, moves);
      await bot.pass(2 * MINUTE);
      expect(inbox(one)).toHaveLength(1);
    }
    expect(bot.requests.filter(opening)).toHaveLength(2);
  });

  it("has its channel's id exported, and deleted", async () => {
    const { one } = await directGame();
    await bot.pass(2 * MINUTE);
    const { id } = bot.world.directChannel(one.id);
    const privacy = await one.type("/kalah privacy");
    const [file] = (await one.click(privacy, "Export my data")).files;
    expect(JSON.parse(Buffer.from(file.base64, "base64")).player.dmChannelId).toBe(id);
    await one.click(await one.click(privacy, "Delete my data"), "Delete my data");
    expect(JSON.stringify(await bot.db.select().from(players))).not.toContain(id);
  });
});
