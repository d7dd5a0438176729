import { seasonPeriod } from "../../src/club/ladders.js";
import { upsertPlayer } from "../../src/club/players/players.js";
import { withPlace } from "../../src/club/ratings/places.js";
import { agedTo, newStanding, saveStandings } from "../../src/club/ratings/standings.js";
import { settingsOf } from "../../src/club/servers/servers.js";

/** A server whose bot and manager may both give roles, with three plain ones. */
export function serverWithRoles(bot) {
  const table = bot.server();
  const { world } = bot;
  const { guildId, manager } = table;
  const guild = Object.assign(world.guild(guildId), { botRole: ["ManageRoles"] });
  const addRole = (name, traits = {}) => world.addRole(guildId, name, traits);
  const staff = addRole("Staff", { position: 5, permissions: ["ManageRoles"] });
  world.setRole(guildId, manager.id, staff.id, true);
  const page = async (by = manager) => by.send(await by.type("/kalah settings"), "roles");
  const slotPage = async (slot, by) => by.click(await page(by), "Set a role for…", [String(slot)]);
  return {
    ...table,
    guild,
    staff,
    addRole,
    page,
    gold: addRole("Gold"),
    silver: addRole("Silver"),
    pings: addRole("Pings"),
    name: async (slot, role, by = manager) => by.click(await slotPage(slot, by), "Pick a role", [role.id]),
    clear: async (slot, by = manager) => by.click(await slotPage(slot, by), "No role"),
    rolesOf: (...players) =>
      players.map(({ id }) =>
        world
          .rolesOf(guildId, id)
          .map(({ name }) => name)
          .join(),
      ),
    /** Stands in for the many games that earn a role. */
    async rate(player, score, results = { won: 20 }) {
      await upsertPlayer(bot.db, player.person, guildId);
      const { season } = await settingsOf(bot.db, guildId);
      const fresh = newStanding({ pool: guildId, period: seasonPeriod(season) }, player.id, bot.time, score);
      await saveStandings(bot.db, [
        agedTo(withPlace({ ...fresh, deviation: 60, ...results, listed: true }), bot.time),
      ]);
    },
  };
}
