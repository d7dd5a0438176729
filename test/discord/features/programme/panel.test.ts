import { describe, expect, it } from "vitest";
import { DAY, HOUR } from "../../../../src/club/club.js";
import { changeSettings } from "../../../../src/club/servers/servers.js";
import { privateTo, useBot } from "../../../support/harness.js";
import { control, labels } from "../../../support/player.js";
import { useProgrammes } from "./support.js";

const bot = useBot();
const { open, start, until, news, stored, heard, parts } = useProgrammes(bot);

describe("Run Kalah here", () => {
  it("is on the welcome, for managers only, and posts nothing before Start", async () => {
    const table = bot.server({ locale: "de" });
    const { guildId, channel, one, manager } = table;
    bot.world.guild(guildId).systemChannelId = channel.id;
    bot.standIn.gateway.addBot(guildId);
    await heard();
    const [welcome] = bot.posted(channel);
    news(channel);
    expect(await one.click(welcome, "Kalah hier starten")).toMatchObject(privateTo(one, /Manage Server/));
    expect(labels(await one.type("/kalah lobby"))).not.toContain("Run Kalah here");

    const panel = await manager.click(welcome, "Kalah hier starten");
    expect(panel).toMatchObject(
      privateTo(
        manager,
        /puzzle.*9:00.*vote.*Monday at 18:00.*Saturday at 19:00.*Europe\/Berlin.*two messages/s,
      ),
    );
    await manager.click(panel, "Recap: on");
    expect(panel.content).not.toContain("Monday");
    await bot.pass(DAY);
    expect(news(channel)).toEqual([]);

    await Promise.all([1, 2].map(() => manager.send(panel, "programme-start")));
    await bot.settle();
    expect(news(channel).sort()).toEqual(["puzzle 05-02", "votes"]);
    const nine = Date.parse("2030-05-03T07:00Z") / 1000;
    expect(panel.content).toMatch(
      new RegExp(`runs in <#${channel.id}>.*Next: \\*\\*Puzzle\\*\\*, <t:${nine}:R>`, "s"),
    );
  });

  it("offers the manager's own zone, and takes a typed one for the server alone", async () => {
    const { manager } = bot.server();
    await manager.send(await manager.type("/kalah preferences"), "pref-zone", ["Asia/Tokyo"]);
    const panel = await manager.click(await manager.type("/kalah settings"), "Run Kalah here");
    expect(panel.content).toContain("Asia/Tokyo");
    await manager.click(panel, "Time zone");
    await manager.submit(await manager.openForm(panel, "Type a place"), { zone: "Qqqqq" });
    expect(panel.content).toContain("I know no time zone");
    await manager.submit(await manager.openForm(panel, "Type a place"), { zone: "Lisbon" });
    expect(panel.content).toMatch(/Run Kalah here.*Europe\/Lisbon/s);
    expect((await manager.type("/kalah preferences")).content).toContain("Asia/Tokyo");
  });

  it("does not start where the bot cannot post, where games are not allowed, or with nothing on", async () => {
    const table = bot.server();
    const { manager, channel, guildId } = table;
    channel.denied = ["SendMessages"];
    const panel = await open(manager);
    expect(panel.content).toMatch(/⚠️.*Send Messages/);
    expect((await manager.click(panel, "Start")).content).toMatch(/cannot post.*Send Messages/);

    channel.denied = [];
    const other = bot.world.addChannel("other", guildId);
    await changeSettings(bot.club, manager.place, () => ({ channelIds: [other.id] }));
    expect((await open(manager)).content).toContain("need a channel that allows games");
    expect((await manager.click(panel, "Start")).content).toContain(`<#${other.id}>`);

    for (const part of ["Puzzle", "Vote game", "Recap", "Arena"]) await manager.click(panel, `${part}: on`);
    expect(control(panel, "Start").disabled).toBe(true);
    await manager.send(panel, "programme-start");
    expect(await stored(table)).toMatchObject({ running: false, dueAt: null });
  });

  it("runs in a forum's post, but is not moved to a forum or a closed channel", async () => {
    const { manager, guildId } = bot.server();
    const forum = bot.world.addChannel("forum", guildId, { kind: "forum" });
    const post = bot.world.addChannel("post", guildId, { parentId: forum.id });
    const closed = bot.world.addChannel("closed", guildId, { denied: ["ViewChannel"] });
    await changeSettings(bot.club, manager.place, () => ({ channelIds: [forum.id, closed.id] }));
    const inPost = manager.in(post);
    const panel = await inPost.click(await open(inPost), "Start");
    await bot.settle();
    expect(news(post)).toHaveLength(2);
    expect((await inPost.click(panel, "Move to…", [forum.id])).content).toContain("That is a forum");
    expect((await inPost.click(panel, "Move to…", [closed.id])).content).toContain("View Channel");
    expect((await open(manager)).content).toContain(`runs in <#${post.id}>`);
  });

  it("moves, switches parts and stops, and repeats no puzzle when it is started again", async () => {
    const table = await start("2030-05-13T12:00Z", { off: ["Recap"] });
    const { manager, channel, guildId, panel } = table;
    const other = bot.world.addChannel("other", guildId);
    news(channel);
    await manager.in(other).click(await open(manager.in(other)), "Move here");
    await until("2030-05-14T12:00Z");
    expect([news(channel), news(other)]).toEqual([[], ["puzzle 05-13", "votes", "puzzle 05-14"]]);

    await manager.click(panel, "Vote game: on");
    expect(parts.stopVotes).toHaveBeenCalledOnce();
    await manager.click(panel, "Stop");
    expect(await stored(table)).toMatchObject({ running: false, dueAt: null });
    await manager.in(other).click(await open(manager.in(other)), "Start");
    await until("2030-05-15T09:00Z");
    expect([news(channel), news(other)]).toEqual([[], ["puzzle 05-15"]]);
  });

  it("takes the released menu for the puzzle's channel as a programme of only the puzzle", async () => {
    const table = bot.server();
    const { manager, channel } = table;
    const panel = await manager.send(await manager.type("/kalah settings"), "set-puzzle", [channel.id]);
    await bot.pass(12 * HOUR);
    expect(news(channel)).toEqual(["puzzle 05-15"]);
    expect(labels(panel)).toEqual(expect.arrayContaining(["Puzzle: on", "Vote game: off", "Arena: off"]));
    await manager.send(panel, "set-puzzle", []);
    expect(await stored(table)).toMatchObject({ running: false, dueAt: null });
  });
});
