import type { Channel, User } from "./types.js";
import type { World } from "./world.js";

/** A server that has yet to add the bot, and its first channel. `manager` has a role above the others. */
function addServer(world: World, channelName: string, manager: User): Channel {
  const id = world.addGuild();
  const channel = world.addChannel(channelName, id);
  Object.assign(world.guild(id), { withoutBot: true, systemChannelId: channel.id, botRole: ["ManageRoles"] });
  const moderator = world.addRole(id, "Moderator", {
    position: 5,
    permissions: ["ManageRoles", "ManageMessages"],
  });
  world.setRole(id, manager.id, moderator.id, true);
  for (const name of ["Champion", "Regular", "Pings"])
    world.addRole(id, name, { mentionable: name === "Pings" });
  return channel;
}

/** Six people, enough for a Swiss tournament, who share two servers, and each have a DM with the bot. */
export function populate(world: World): { people: User[]; firstChannel: Channel } {
  const manager = world.addUser("Player One", { manages: true });
  const people = [
    manager,
    ...["Two", "Three", "Four", "Five", "Six"].map((name) => world.addUser(`Player ${name}`)),
  ];
  const firstChannel = addServer(world, "kalah", manager);
  addServer(world, "other-server", manager);
  world.addChannel("no-posting", firstChannel.guildId, { denied: ["SendMessages"] });
  for (const { id } of people) world.directChannel(id);
  return { people, firstChannel };
}
