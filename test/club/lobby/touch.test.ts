import { expect, it } from "vitest";
import { claimRows } from "../../../src/club/jobs/job.js";
import { LOBBY_GAP, loadLobby, touchLobby } from "../../../src/club/lobby/lobbies.js";
import { deletePerson } from "../../../src/club/privacy/deletion.js";
import { JOBS } from "../../../src/discord/features/jobs.js";

import { lobbyHelpers } from "../../discord/features/lobby/support.js";
import { useBot } from "../../support/harness.js";
import { postgresUrl } from "../../support/storage.js";

const bot = useBot();
const { post } = lobbyHelpers(bot);
const isTouched = async ({ guildId }) => (await loadLobby(bot.db, guildId)).posted.stale;
const touch = (db, { guildId }) => touchLobby({ ...bot.club, db }, { serverId: guildId });

it.runIf(postgresUrl)("does not wait for another transaction that has touched the same lobby", async () => {
  const table = bot.server();
  await post(table);
  await bot.db.transaction(async (holder) => {
    await touch(holder, table);
    await bot.db.transaction((other) => touch(other, table));
    expect(await isTouched(table)).toBe(false);
  });
  expect(await isTouched(table)).toBe(true);
});

it("touches the lobbies in which a person is waiting, and no other", async () => {
  const [here, there] = [bot.server(), bot.server()];
  await here.one.type("/kalah challenge");
  await there.one.type("/kalah challenge");
  for (const table of [here, there]) await post(table);
  await deletePerson(bot.club, here.one.id);
  expect([await isTouched(here), await isTouched(there)]).toEqual([true, false]);
});

it("is drawn by another process once the one that claimed it has been silent for its lease", async () => {
  const table = bot.server();
  const lobby = await post(table);
  await bot.pass(LOBBY_GAP);
  await touch(bot.db, table);
  const job = JOBS.find(({ name }) => name === "redraw");
  await claimRows(bot.club, job, [(await loadLobby(bot.db, table.guildId)).posted.id]);
  await table.one.type("/kalah challenge");
  await bot.pass(job.leaseMs - 1);
  expect(lobby.content).not.toContain("One");
  await bot.pass(1);
  expect(lobby.content).toContain("One");
});
