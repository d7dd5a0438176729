import { eq } from "drizzle-orm";
import { games } from "../../../../src/db/schema.js";

export function seekHelpers(bot) {
  const gamesIn = ({ guildId }) => bot.db.select().from(games).where(eq(games.serverId, guildId));

  const idsOf = (...players) => players.map(({ id }) => id).sort();

  const pingsTo = (player, channel = player.channel) =>
    bot.world.visible(channel.id, player.id).filter(({ notified }) => notified.includes(player.id));

  /** The two in the order in which they move. */
  async function seated(board, ...players) {
    const { firstId } = await bot.record(board);
    const [one, two] = players.toSorted((a) => (a.id === firstId ? -1 : 1));
    return { one, two };
  }

  return { gamesIn, idsOf, pingsTo, seated };
}
