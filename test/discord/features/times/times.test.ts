import { describe, expect, it } from "vitest";
import { MINUTE } from "../../../../src/club/club.js";
import { suggestFor } from "../../../../src/sandbox/command-line.js";
import { privateTo, useBot } from "../../../support/harness.js";
import { control, labels } from "../../../support/player.js";

const bot = useBot();
const START = "/kalah tournament start:";
const stamp = (instant) => `<t:${Date.parse(instant) / 1000}:`;

/** A Wednesday, later than any test before it, since the clock is shared. */
async function noonOf(date) {
  await bot.pass(Date.parse(`${date}T12:00Z`) - bot.time);
  return bot.server();
}

async function typeZone(player, zone) {
  const panel = await player.click(await player.type("/kalah preferences"), "Time zone");
  return player.submit(await player.openForm(panel, "Type a place"), { zone });
}

describe("a time zone", () => {
  it("is picked, typed, searched for and cleared in the preferences", async () => {
    const { one } = await noonOf("2030-05-08");
    const panel = await one.type("/kalah preferences");
    expect(panel.content).toContain("Time zone: **not set**.");
    const zones = await one.click(panel, "Time zone");
    expect(labels(zones)).not.toContain("Clear");
    const picked = await one.click(zones, "Pick a city with your time", ["America/New_York"]);
    expect(picked.content).toContain("**America/New York**, where it is 08:00.");

    expect((await typeZone(one, " Kathmandu ")).content).toContain("**Asia/Kathmandu**, where it is 17:45.");
    expect((await typeZone(one, "-3")).content).toContain(
      "**UTC-3**, where it is 09:00. It has no summer time.",
    );
    const found = await typeZone(one, "Spanien");
    expect(control(found, "Pick a city with your time").options.map(({ label }) => label)).toEqual([
      "14:00 · Madrid",
      "13:00 · Canary",
    ]);

    const unknown = await typeZone(one, "**Atlantis**");
    expect(unknown).toMatchObject(privateTo(one, /UTC-3.*no time zone for “\\\*\\\*Atlantis/s));
    expect((await one.openForm(unknown, "Type a place")).values).toEqual({ zone: "**Atlantis**" });
    expect((await one.click(unknown, "Clear")).content).toContain("**not set**");
  });
});

describe("a start", () => {
  it("is shown as it was read, or says that the zone will be asked for", async () => {
    const { one, two } = await noonOf("2030-05-15");
    expect(await one.suggestions(`${START}friday 19:00`)).toEqual([
      "⚠ Send this, and I will ask your time zone · friday 19:00",
    ]);
    expect(await one.suggestions(`${START}30m`)).toEqual([
      "Wednesday · 2030-05-15 12:30 UTC · in 30 minutes",
    ]);
    await typeZone(two, "Berlin");
    two.user.locale = "de";
    expect(await two.suggestions(`${START}morgen 20:00`)).toEqual([
      "Donnerstag · 2030-05-16 20:00 Europe/Berlin · in 30 Stunden",
    ]);
    expect((await two.type(`${START}morgen 20:00`)).content).toContain(stamp("2030-05-16T18:00Z"));
  });

  it("stays what the suggestion said, whether its value or its label is sent", async () => {
    const { one, two, three } = await noonOf("2030-05-22");
    const [wait] = await suggestFor(bot.standIn, one.user, one.channel, `${START}1h`);
    const [weekly] = await three.suggestions(`${START}every wednesday 13:00 UTC`);
    await bot.pass(10 * MINUTE);
    const sent = [
      await one.type(wait.line),
      await two.type(START + wait.label),
      await three.type(START + weekly),
    ];
    for (const { content } of sent) expect(content).toContain(stamp("2030-05-22T13:00Z"));
    expect(sent.map(({ content }) => content.includes("weekly"))).toEqual([false, false, true]);
  });

  it("asks what 20h means in French, and takes either answer", async () => {
    const { one, two } = await noonOf("2030-05-29");
    await typeZone(one, "Paris");
    one.user.locale = two.user.locale = "fr";
    const suggested = await one.suggestions(`${START}20h`);
    expect(suggested).toEqual([
      "⚠ Cela peut être une heure ou un délai · 20h",
      "mercredi · 2030-05-29 20:00 Europe/Paris · dans 6 heures",
      "jeudi · 2030-05-30 10:00 Europe/Paris · dans 20 heures",
    ]);
    for (const sent of ["20h", suggested[0]]) {
      const question = await one.type(START + sent);
      expect(question).toMatchObject(privateTo(one, /«\s20h\s».*une heure ou un délai/));
      const { options } = control(question, "Choisis le début");
      expect(options.map(({ label }) => label)).toEqual(suggested.slice(1));
      const card = await one.click(question, "Choisis le début", [options[0].value]);
      expect(card.content).toContain(stamp("2030-05-29T18:00Z"));
    }
    expect((await two.type(`${START}dans 20h`)).content).toContain(stamp("2030-05-30T08:00Z"));
  });

  it("is refused with its cause, and with the text kept as text", async () => {
    const { one } = bot.server();
    expect(await one.type(`${START}19:00-21:00`)).toMatchObject(privateTo(one, /looks like a range/));
    expect(await one.type(`${START}**@everyone**`)).toMatchObject(
      privateTo(one, /“\\\*\\\*\\@\u200beveryone.*`tomorrow 8pm`/s),
    );
    const [long] = await one.suggestions(START + "8 ".repeat(200).trim());
    expect(long).toMatch(/^⚠ I cannot read all of it as a time · 8 8 .*…$/);
  });
});

describe("a clock", () => {
  it("is suggested when it ends in a word, which may also begin an option's name", async () => {
    const { one } = bot.server();
    const suggested = (typed) => one.suggestions(`/kalah challenge clock:${typed}`);
    expect(await suggested("3 jours")).toEqual(["3 days a move"]);
    expect(await suggested("10 min")).toEqual(["10 minutes a move"]);
    expect(await suggested("5 min + 3 sec")).toEqual(["5+3 · 5 min each, plus 3 s a turn"]);
    expect(await suggested("5 min + 3 s")).toEqual(["seeds", "5+3 · 5 min each, plus 3 s a turn"]);
  });

  it("is suggested only if the chosen format takes it", async () => {
    const { one } = bot.server();
    const suggested = (format, typed) => one.suggestions(`/kalah tournament format:${format} clock:${typed}`);
    expect(await suggested("league", "")).toEqual(["1 day a move", "3 days a move", "7 days a move"]);
    expect((await suggested("arena", "")).map((label) => label.split(" ")[0])).toEqual([
      "3+2",
      "5+3",
      "10+5",
      "1+0",
    ]);
    expect(await suggested("league", "5+3")).toEqual([
      "⚠ A league needs at least a day a move, such as 2d · 5+3",
    ]);
    expect(await suggested("arena", "1d")).toEqual(["⚠ An arena needs a faster clock, such as 3+2 · 1d"]);
  });

  it("is shown as it was read, and its label is read back in every language", async () => {
    const { one } = bot.server();
    expect(await one.suggestions("/kalah challenge clock:bli")).toEqual([
      "5+3 · 5 min each, plus 3 s a turn",
    ]);
    expect(await one.suggestions("/kalah challenge clock:1h,30m")).toEqual(["90 minutes a move"]);
    expect(await one.suggestions("/kalah challenge clock:fast")).toEqual([
      "⚠ Type 0.25+0 to 180+180, 1m to 21d a move, or blitz · fast",
    ]);
    for (const locale of ["de", "es-ES", "fr", "pt-BR"]) {
      const { two } = bot.server();
      two.user.locale = locale;
      const [label] = await two.suggestions("/kalah challenge clock:3 Jours");
      expect((await two.type(`/kalah challenge clock:${label}`)).content).toContain("3\u00a0days a move");
    }
  });
});
