import { LOBBY_GAP } from "../../../../src/club/lobby/lobbies.js";

export function lobbyHelpers(bot) {
  const lobbiesIn = (channel) =>
    bot.posted(channel).filter(({ content }) => /^### Mancala.lobby/i.test(content));

  /** Lets the lobbies show whatever has changed, and come to rest. */
  async function catchUp() {
    for (let look = 0; look < 3; look++) await bot.pass(LOBBY_GAP);
  }

  return {
    lobbiesIn,
    catchUp,
    async post(table, channel = table.channel) {
      const manager = table.manager.in(channel);
      await manager.click(await manager.type("/kalah lobby"), "Post it here for everybody");
      await bot.settle();
      await catchUp();
      return lobbiesIn(channel).at(-1);
    },
    editsOf: ({ id }) => bot.requests.filter(({ method, path }) => method === "PATCH" && path.endsWith(id)),
    /** Events arrive in order, so once a command has been answered, the bot has heard the earlier ones. */
    async heard() {
      await bot.player("Passer-by", bot.world.addChannel("dm", null)).type("/kalah help");
      await bot.settle();
    },
  };
}
