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

/** Three people who share two servers, and each have a DM with the bot. */
export function populate(world: World): { people: User[]; firstChannel: Channel } {
  const manager = world.addUser("Player One", { manages: true });
  const people = [manager, world.addUser("Player Two"), world.addUser("Player Three")];
  const firstChannel = addServer(world, "kalah", manager);
  addServer(world, "other-server", manager);
  world.addChannel("no-posting", firstChannel.guildId, { denied: ["SendMessages"] });
  for (const { id } of people) world.directChannel(id);
  return { people, firstChannel };
}
