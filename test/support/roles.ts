import { seasonPeriod } from "../../src/club/ladders.js";
import { upsertPlayer } from "../../src/club/players/players.js";
import { agedTo, newStanding, saveStandings } from "../../src/club/ratings/standings.js";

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
    /** Stands in for the many games that make a rating established. */
    async rate(player, score, deviation = 60) {
      await upsertPlayer(bot.db, player.person, guildId);
      const fresh = newStanding({ pool: guildId, period: seasonPeriod(1) }, player.id, bot.time, score);
      await saveStandings(bot.db, [agedTo({ ...fresh, deviation, won: 20, listed: true }, bot.time)]);
    },
  };
}
