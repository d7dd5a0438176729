import { expect, it } from "vitest";
import { MINUTE } from "../../../src/club/club.js";
import { claimRows } from "../../../src/club/jobs/job.js";
import { loadLobby } from "../../../src/club/lobby/lobbies.js";
import { touchLobbies, touchLobbiesOf } from "../../../src/club/lobby/touch.js";
import { beginLook, LOBBY_GAP } from "../../../src/club/lobby/upkeep.js";
import { jobs } from "../../../src/discord/features/lobby/jobs.js";
import { lobbyHelpers } from "../../discord/features/lobby/support.js";
import { useBot } from "../../support/harness.js";
import { postgresUrl } from "../../support/storage.js";

const bot = useBot();
const { post } = lobbyHelpers(bot);
const isTouched = async ({ guildId }) => (await loadLobby(bot.db, guildId)).touched;

it.runIf(postgresUrl)("does not wait for another transaction that has touched the same lobby", async () => {
  const table = bot.server();
  await post(table);
  await bot.db.transaction(async (holder) => {
    await touchLobbies(holder, table.guildId);
    await bot.db.transaction((other) => touchLobbies(other, table.guildId));
    expect(await isTouched(table)).toBe(false);
  });
  expect(await isTouched(table)).toBe(true);
});

it("touches the lobbies in which a person is waiting, and no other", async () => {
  const [here, there] = [bot.server(), bot.server()];
  await here.one.type("/kalah challenge");
  await there.one.type("/kalah challenge");
  for (const table of [here, there]) await post(table);
  await touchLobbiesOf(bot.db, here.one.id);
  expect([await isTouched(here), await isTouched(there)]).toEqual([true, false]);
});

it("leaves a lobby to the process that is drawing it, until that one has been silent for a minute", async () => {
  const table = bot.server();
  const lobby = await post(table);
  await bot.pass(LOBBY_GAP);
  await touchLobbies(bot.db, table.guildId);
  const [claim] = await claimRows(bot.club, jobs[0], [table.guildId]);
  await beginLook(bot.club, claim);
  await table.one.type("/kalah challenge");
  await touchLobbies(bot.db, table.guildId);
  await bot.pass(MINUTE - 1);
  expect(lobby.content).not.toContain("One");
  await bot.pass(1);
  expect(lobby.content).toContain("One");
});
