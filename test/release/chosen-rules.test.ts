import { expect, it } from "vitest";
import { settingsOf } from "../../src/club/servers/servers.js";
import { useBot } from "../support/harness.js";
import { loadDump, releaseFile } from "../support/releases.js";

const SERVERS = `insert into public.servers (id, shard_key, locale) values ('1', 0, 'de'), ('2', 0, 'de'), ('3', 0, 'de');
  update public.servers set rules = rules || '{"seeds": 6}' where id = '2';
  update public.servers set dealt = true where id = '3';`;

const bot = useBot({
  prepare: (_, storage) => loadDump(storage, `${releaseFile("0.2.0", "database.sql.gz")}\n${SERVERS}`),
});

it("a server of release 0.2.0 gets fair starts, unless its manager had changed the rules", async () => {
  const settings = await Promise.all(["1", "2", "3"].map((id) => settingsOf(bot.db, id)));
  expect(settings.map(({ dealt, rules }) => [dealt, rules.seeds])).toEqual([
    [null, 4],
    [false, 6],
    [true, 4],
  ]);
});
