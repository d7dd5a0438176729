import { describe, expect, it } from "vitest";
import { DAY, HOUR, MINUTE } from "../../../../src/club/club.js";
import { privateTo, useBot } from "../../../support/harness.js";
import { control, labels } from "../../../support/player.js";
import { idsOf, organise, pinged, stamp } from "./support.js";

const bot = useBot();

describe("Manage", () => {
  it("is for the organiser and for Manage Server, whatever id is sent", async () => {
    const { one, manager, message, id, players, manage, load } = await organise(bot, "start:1h");
    expect(labels(await manage(manager))).toEqual(["Edit", "Remove a player", "Repeat weekly", "Call off"]);
    const actions = ["manage", "edit", "start", "start-sure", "call-off", "call-off-sure", "call-off-all"];
    const more = [`weekly:${id}:1`, `entrants:${id}:0`, `remove-sure:${id}:${players[0].id}`];
    for (const sent of [...actions.map((action) => `${action}:${id}`), ...more])
      expect(await one.send(message, sent), sent).toMatchObject(privateTo(one, /Only the host/));
    expect(await load()).toMatchObject({ state: "open", weekly: false, excludedIds: [] });
  });

  it("calls off from the button of an older message", async () => {
    const { organiser, message, id, players, load, notices } = await organise(bot, "");
    await organiser.click(await organiser.send(message, `call-off:${id}`), "Call off");
    const told = await notices();
    expect([(await load()).cancelReason, pinged(told)]).toEqual(["called-off", idsOf(players)]);
    expect(told[0].content).not.toContain("series");
  });
});

describe("an edit", () => {
  it("keeps the entrants, and tells them of all its changes in one message", async () => {
    const { message, players, edit, load, notices } = await organise(bot, "format:arena start:1h");
    const typed = { name: "@everyone *cup*", start: "in 3 hours", clock: "5+3", length: "90m" };
    expect((await edit({ ...typed, description: "Bring\nseeds" })).content).toContain("Saved.");
    expect(await load()).toMatchObject({
      ...{ name: typed.name, startsAt: bot.time + 3 * HOUR, clockMs: 5 * MINUTE, lengthMs: 90 * MINUTE },
      ...{ description: "Bring\nseeds", entrants: [{}, {}] },
    });
    const told = await notices();
    expect([told.length, pinged(told)]).toEqual([1, idsOf(players)]);
    for (const part of ["\\*cup\\*", stamp(bot.time + 3 * HOUR), "now 5+3", "90 minutes", message.id])
      expect(told[0].content).toContain(part);
    expect(message.content).toContain("> Bring\n> seeds");
  });

  it("does not undo what somebody else changed while the form was open", async () => {
    const { organiser, manager, manage, edit, load } = await organise(bot, "name:Old start:1h clock:5+3");
    const form = await organiser.openForm(await manage(), "Edit");
    expect(form.values).toMatchObject({ name: "Old", clock: "5+3", description: "" });
    await edit({ name: "New", start: "in 2 hours" }, manager);
    await organiser.submit(form, { clock: "10+0" });
    expect(await load()).toMatchObject({ name: "New", startsAt: bot.time + 2 * HOUR, clockMs: 10 * MINUTE });
  });

  it("changes nothing, and pings nobody, if nothing differs", async () => {
    const { edit, notices } = await organise(bot, "start:1h clock:5+3");
    expect([(await edit({ clock: "blitz" })).content, await notices()]).toEqual([
      expect.stringContaining("Nothing was changed"),
      [],
    ]);
  });

  it("saves the good fields, and repeats each refused one with its cause", async () => {
    const { edit, load } = await organise(bot, "format:arena");
    const reply = await edit({ name: "Cup", start: "soonish", clock: "1d", length: "2h", description: "Hi" });
    expect(reply.content).toContain("· soonish\nI cannot read all of it as a time.\n");
    expect(reply.content).toMatch(
      /Saved: Name, Length, Description.*Clock\*\* · 1d\n.*too slow.*Start\*\* · soonish/s,
    );
    expect(await load()).toMatchObject({
      name: "Cup",
      clockMs: 3 * MINUTE,
      lengthMs: 2 * HOUR,
      startsAt: null,
    });
  });

  it("judges a league's clock and length together", async () => {
    const { edit, load } = await organise(bot, "format:league length:7d");
    expect((await edit({ clock: "5d" })).content).toContain("at least `15d`");
    await edit({ clock: "5d", length: "20d" });
    expect(await load()).toMatchObject({ clockMs: 5 * DAY, lengthMs: 20 * DAY });
  });

  it("takes only the name and the description after the start, even from an older form", async () => {
    const { organiser, message, manage, load } = await organise(bot, "");
    const before = await organiser.openForm(await manage(), "Edit");
    await organiser.click(message, "Start");
    const reply = await organiser.submit(before, { name: "Late", clock: "1+0" });
    expect(reply.content).toMatch(/Saved: Name\n.*Clock.*\nThis tournament has started already/);
    expect(await load()).toMatchObject({ name: "Late", clockMs: DAY });
    expect(Object.keys((await organiser.openForm(await manage(), "Edit")).values)).toEqual([
      "name",
      "description",
    ]);
  });

  it("that clears the start time begins a new wait for Start", async () => {
    const { edit, load } = await organise(bot, "start:20d");
    await bot.pass(10 * DAY);
    await edit({ start: "" });
    await bot.pass(7 * DAY - MINUTE);
    expect((await load()).state).toBe("open");
    await bot.pass(MINUTE);
    expect((await load()).cancelReason).toBe("never-started");
  });
});

describe("removing an entrant", () => {
  it("reaches all of 128, also one who has left the server, and keeps them out", async () => {
    const { organiser, guildId, message, players, manage, load, notices } = await organise(bot, "", 128);
    const last = players[99];
    bot.world.setMember(guildId, last.id, false);
    const panel = await organiser.click(await manage(), "Remove a player");
    for (let page = 0; page < 5; page++) await organiser.click(panel, "Next");
    expect(control(panel, "Remove a player").options.map(({ label }) => label)).toEqual([
      "P97",
      "P98",
      "P99",
    ]);
    await organiser.click(panel, "Remove a player", [last.id]);
    expect([panel.content, (await load()).entrants.length]).toEqual([
      expect.stringContaining("**P99**?"),
      128,
    ]);
    await organiser.click(panel, "Remove");
    expect((await load()).excludedIds).toEqual([last.id]);
    expect((await notices())[0].content).toContain(`You were removed from this tournament.\n<@${last.id}>`);
    bot.world.setMember(guildId, last.id, true);
    expect((await last.click(message, "Join")).content).toContain("can't rejoin");
  });

  it.each([
    ["round-robin", "Everybody gets a win"],
    ["swiss", "Finished games stand"],
  ])("says what it does to the results of a running %s", async (format, effect) => {
    const { organiser, message, id, players, manage, load } = await organise(bot, `format:${format}`, 4);
    await organiser.click(message, "Start");
    const panel = await organiser.click(await manage(), "Remove a player");
    expect((await organiser.click(panel, "Remove a player", [players[0].id])).content).toContain(effect);
    await organiser.click(panel, "Remove");
    expect((await load()).entrants.filter(({ status }) => status === "removed")).toMatchObject([
      { name: "P0" },
    ]);
    expect((await organiser.send(panel, `remove-sure:${id}:${players[0].id}`)).content).toContain(
      "no longer in",
    );
  });
});

describe("a description", () => {
  it("keeps six lines, each quoted and without markup", async () => {
    const { message, edit } = await organise(bot, "");
    const quotation = "> One\n> \\# 2\n> 3\n> 4\n> 5\n> 6 7\n";
    expect((await edit({ description: "One\r\n\n# 2\n3\n4\n5\n6\n7" })).content).toContain(quotation);
    await bot.settle();
    expect(message.content).toContain(quotation);
  });
});
