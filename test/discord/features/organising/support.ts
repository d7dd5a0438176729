import { eq, getTableColumns } from "drizzle-orm";
import { SECOND } from "../../../../src/club/club.js";
import { liveFields } from "../../../../src/club/messages/messages.js";
import { joinTournament } from "../../../../src/club/tournaments/entries.js";
import { loadTournament } from "../../../../src/club/tournaments/record.js";
import { tournaments } from "../../../../src/db/schema.js";
import { gameIdOf } from "../../../support/harness.js";

export const stamp = (ms) => `<t:${ms / 1000}:f>`;

/** A tournament in a new server, whose organiser does not play. */
export async function organise(bot, options, size = 2, table = bot.server()) {
  const { channel, guildId, three: organiser } = table;
  const message = await organiser.type(`/kalah tournament ${options}`);
  const id = gameIdOf(message);
  const players = Array.from({ length: size }, (_, index) => bot.player(`P${index}`, channel));
  for (const { person } of players) await joinTournament(bot.club, id, person);
  const manage = (by = organiser) => by.click(message, "Manage");
  const seen = new Set();
  return {
    ...{ ...table, organiser, message, id, players, manage },
    load: () => loadTournament(bot.db, id),
    /** Oldest first. */
    all: async () =>
      (
        await bot.db
          .select({ ...getTableColumns(tournaments), ...liveFields("tournament", tournaments.id) })
          .from(tournaments)
          .where(eq(tournaments.serverId, guildId))
      ).sort((a, b) => a.createdAt - b.createdAt || Number(a.nextId === null) - Number(b.nextId === null)),
    edit: async (typed, by = organiser) => by.submit(await by.openForm(await manage(by), "Edit"), typed),
    /** The notices that are new since the last call, in the channel or in a player's DMs. */
    async notices(player = null) {
      await bot.settle();
      const fresh = bot
        .posted(player ? bot.world.directChannel(player.id) : channel)
        .filter((each) => each.content.startsWith("🏆 **") && !seen.has(each));
      for (const each of fresh) seen.add(each);
      return fresh;
    },
  };
}

export const passTo = (bot, at) => bot.pass(at - bot.time);

export async function passInSteps(bot, ms, step = 10 * SECOND) {
  for (let passed = 0; passed < ms; passed += step) await bot.pass(step);
}

export const idsOf = (players) => players.map(({ id }) => id).sort();
export const pinged = (messages) => messages.flatMap(({ notified }) => notified).sort();
