import { describe, expect, it } from "vitest";
import { changeSettings } from "../../../../src/club/servers/servers.js";
import { formatPosition } from "../../../../src/kalah/notation.js";
import { privateTo } from "../../../support/harness.js";
import { control, labels } from "../../../support/player.js";
import { SMALL, useStudyBot } from "./support.js";

const bot = useStudyBot();

describe("sharing a study board", () => {
  it("posts it once, without values, and gives whoever clicks it a copy of their own", async () => {
    const { one, two, channel } = bot.server();
    const board = await one.type("/kalah analyse moves:CF");
    const preview = await one.click(board, "Share");
    const { custom_id: id } = control(preview, "Share it here");
    await Promise.allSettled([one.send(preview, id), one.send(preview, id)]);
    const [shared, ...others] = bot.posted(channel);
    expect(others).toEqual([]);
    expect(shared.content).toMatch(/4,4,0,5,5,0\/2\/5,5,5,5,4,4\/0 N.*Shared by \*\*One/s);
    expect(shared.content).not.toMatch(/best play|looks|Best line/);
    const copy = await two.click(shared, "Analyse");
    expect(await two.click(copy, "b")).toMatchObject(privateTo(two, /Best line.*CF b/s));
    expect(labels(shared)).toEqual(["Analyse"]);

    await one.click(await one.click(await one.click(board, "a"), "Share"), "Share it here");
    expect(bot.posted(channel)).toHaveLength(2);
  });

  it("keeps to the channels that allow games", async () => {
    const { one, channel, guildId } = bot.server();
    const channelIds = [bot.world.addChannel("kalah", guildId).id];
    await changeSettings(bot.club, one.place, () => ({ channelIds }));
    const preview = await one.click(await one.type("/kalah analyse"), "Share");
    expect((await one.click(preview, "Share it here")).content).toContain(channelIds[0]);
    expect(bot.posted(channel)).toEqual([]);
  });
});

describe("playing on", () => {
  it.each([
    ["Blue", "firstId"],
    ["Red", "secondId"],
  ])("as %s starts a private game from the position, at the level picked", async (seat, key) => {
    const { one } = bot.server();
    const choice = await one.click(await one.type(`/kalah analyse position:${SMALL}`), "Play on");
    expect(choice.content).toMatch(/Blue moves next.*not count as a level/s);
    await one.click(choice, "Level: the next that you have not beaten", ["3"]);
    const game = await one.click(choice, `Play as ${seat}`);
    const record = await bot.record(game);
    expect(game).toBe(choice);
    expect(record).toMatchObject({ [key]: one.id, level: 3, shared: false });
    expect(formatPosition(record.startPosition)).toBe(SMALL);
  });

  it("keeps the pie rule from the start, and says that it is lost later in the first turn", async () => {
    const { one } = bot.server();
    const board = await one.type("/kalah analyse preset:fair moves:C");
    expect((await one.click(board, "Play on")).content).toContain("Nobody can swap");
    const choice = await one.click(await one.click(board, "Back"), "Play on");
    expect(choice.content).not.toContain("swap");
    const record = await bot.record(await one.click(choice, "Play as Blue"));
    expect(record).toMatchObject({ rules: { opening: "pie" }, startPosition: null });
  });

  it("is not offered once the game is over", async () => {
    const board = await bot
      .server()
      .one.type("/kalah analyse position:0,0,0,0,0,1/22/2,0,0,0,0,4/19 S moves:F");
    expect(control(board, "Play on").disabled).toBe(true);
  });
});
