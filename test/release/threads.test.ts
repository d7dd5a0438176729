import { expect, it } from "vitest";
import { HOUR, MINUTE } from "../../src/club/club.js";
import { loadGame } from "../../src/club/games/record.js";
import { deletePerson } from "../../src/club/privacy/deletion.js";
import { threads } from "../../src/db/schema.js";
import { gameIdOf, useBot } from "../support/harness.js";
import { loadDump, releaseFile } from "../support/releases.js";

const discord = JSON.parse(releaseFile("0.1.0", "discord.json.gz"));
const finished = new Map(discord.messages).get(discord.named.finished);
let thread: { id: string; name: string };

const bot = useBot({
  async prepare(harness, storage) {
    const { world } = harness;
    for (const kind of ["users", "guilds", "channels", "messages"])
      for (const [id, value] of discord[kind]) world[kind].set(id, value);
    harness.time = discord.stoppedAt + HOUR;
    const { id: parentId, guildId } = world.channels.get(finished.channelId);
    thread = world.addChannel("One vs Two", guildId, { parentId, ownerId: world.bot.id });
    const moved = `update public.games set channel_id = '${thread.id}' where id = '${gameIdOf(finished)}';`;
    await loadDump(storage, `${releaseFile("0.1.0", "database.sql.gz")}\n${moved}`);
  },
});

it("a deletion renames a thread that release 0.1.0 opened, and no channel", async () => {
  const { firstId, secondDetails } = await loadGame(bot.db, gameIdOf(finished));
  await deletePerson(bot.club, firstId);
  await bot.pass(MINUTE);
  expect(thread.name).toBe(`Deleted player vs ${secondDetails.name}`);
  expect(
    bot.requests.filter(({ method, path }) => method === "PATCH" && /channels\/\d+$/.test(path)),
  ).toHaveLength(1);
  expect(await bot.db.select().from(threads)).toContainEqual(
    expect.objectContaining({ id: thread.id, renameAt: null }),
  );
});
