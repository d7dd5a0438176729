import { beforeEach, describe, expect, it } from "vitest";
import { recordJoined, recordRemoved } from "../../../../src/club/memberships/memberships.js";
import { challenges, memberships, servers } from "../../../../src/db/schema.js";
import { useBot } from "../../../support/harness.js";
import { houses, labels } from "../../../support/player.js";
import { seek } from "../../../support/seeks.js";

const bot = useBot();
beforeEach(async () => {
  for (const table of [challenges, memberships, servers]) await bot.db.delete(table);
});

const inDm = (player) => player.in(bot.world.directChannel(player.id));
const join = ({ guildId }) => recordJoined(bot.club, bot.world.bot.id, [guildId]);

async function isOffered(player) {
  const message = await seek(player);
  const offered = labels(message).includes("Look anywhere");
  expect(message.content.includes("strangers")).toBe(offered);
  return offered;
}

describe("Look anywhere", () => {
  // This comes first, because the other tests leave players behind.
  it("is not offered in a DM to a bot's only player, who gets the computer instead", async () => {
    const only = inDm(bot.server().one);
    expect(await isOffered(only)).toBe(false);
    expect(houses(await only.click(await seek(only), "Play the computer"))).toHaveLength(6);
  });

  it("is offered only while the bot is in another server", async () => {
    const [home, other] = [bot.server(), bot.server()];
    await join(home);
    await seek(home.two, "rapid");
    expect(await isOffered(home.one)).toBe(false);
    await join(other);
    expect(await isOffered(home.one)).toBe(true);
    await seek(other.one, "rapid");
    await recordRemoved(bot.club, bot.world.bot.id, [other.guildId]);
    expect(await isOffered(home.one)).toBe(false);
  });

  it("counts a server that has only the commands, unless it has turned Anywhere off", async () => {
    const [home, other] = [bot.server(), bot.server({ restriction: "user-install" })];
    await seek(other.one, "rapid");
    expect(await isOffered(home.one)).toBe(true);
    await bot.db.update(servers).set({ anywhere: false });
    await home.manager.send(await home.manager.type("/kalah settings"), "set-anywhere:1");
    expect(await isOffered(home.one)).toBe(false);
  });

  it("lets a single server meet somebody else who has looked from a DM", async () => {
    const home = bot.server();
    await join(home);
    const away = inDm(home.two);
    await away.click(await seek(away), "Look anywhere");
    expect(await isOffered(home.two)).toBe(false);
    await home.two.click(await seek(home.two), "Cancel");
    expect((await home.one.click(await seek(home.one), "Look anywhere")).content).toContain("Two");
  });
});
