import { eq } from "drizzle-orm";
import { afterEach, beforeEach, vi } from "vitest";
import { DAY, HOUR } from "../../../../src/club/club.js";
import * as daily from "../../../../src/club/daily/post.js";
import * as recap from "../../../../src/club/recap/post.js";
import { addProgrammePost } from "../../../../src/club/servers/programme.js";
import * as votes from "../../../../src/club/votes/programme.js";
import { programmes } from "../../../../src/db/schema.js";
import { KEPT_VIEWS } from "../../../../src/discord/features/index.js";
import { asProgrammePost } from "../../../../src/discord/features/programme-post.js";

/** Has each part post one line whenever it may, so that a channel shows just what the timetable has decided. */
export function useProgrammes(bot) {
  const date = (day) => new Date(day * DAY).toISOString().slice(5, 10);
  const parts = { hasRecap: true, stopVotes: null };
  let count = 0;
  const post = (club, programme, text) =>
    addProgrammePost(club, programme, { subject: `daily:${count++}`, view: "daily", options: { text } });

  beforeEach(() => {
    parts.hasRecap = true;
    parts.stopVotes = vi.spyOn(votes, "stopVotes").mockResolvedValue();
    vi.spyOn(daily, "postDaily").mockImplementation((club, to, day) => post(club, to, `puzzle ${date(day)}`));
    vi.spyOn(votes, "postVotes").mockImplementation((club, to) => post(club, to, "votes"));
    vi.spyOn(recap, "postRecap").mockImplementation(async (club, to, monday) => {
      if (parts.hasRecap) await post(club, to, `recap ${date(monday)}`);
      return parts.hasRecap;
    });
    vi.spyOn(KEPT_VIEWS, "daily").mockImplementation(async (services, { kept }) => ({
      ...asProgrammePost(services, kept),
      draw: () => ({ content: kept.options.text, silent: true }),
    }));
  });
  afterEach(async () => {
    await bot.db.delete(programmes);
    vi.restoreAllMocks();
  });

  const open = async (manager) => manager.click(await manager.type("/kalah lobby"), "Run Kalah here");
  const told = new Set();
  return {
    parts,
    open,
    /** A new server whose manager starts the programme at this time, after turning off the parts named in `off`. */
    async start(at, { zone = "UTC", off = [] } = {}) {
      await bot.pass(Date.parse(at) - bot.time);
      const table = bot.server();
      const panel = await open(table.manager);
      await table.manager.send(panel, "programme-zone", [zone]);
      for (const part of off) await table.manager.click(panel, `${part}: on`);
      await table.manager.click(panel, "Start");
      await bot.settle();
      return { ...table, panel };
    },
    /** Lets time pass in steps short enough for every slot. */
    async until(at, stepMs = 3 * HOUR) {
      while (bot.time < Date.parse(at)) await bot.pass(Math.min(stepMs, Date.parse(at) - bot.time));
    },
    /** The first line of each message that is new in the channel since the last call. */
    news: (channel) =>
      bot
        .posted(channel)
        .flatMap(({ id, content }) => (told.has(id) || !told.add(id) ? [] : content.split("\n")[0])),
    stored: async ({ guildId }) =>
      (await bot.db.select().from(programmes).where(eq(programmes.id, guildId)))[0],
    /** Events arrive in order, so once a command has been answered, the bot has heard the earlier ones. */
    async heard() {
      await bot.player("Passer-by", bot.world.addChannel("dm", null)).type("/kalah help");
      await bot.settle();
    },
  };
}
