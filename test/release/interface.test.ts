// Whatever relies on a past release must keep working. Add to these lists, and never remove from them.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { readConfig } from "../../src/cli/runtime/config.js";
import { CATALOGS } from "../../src/i18n/translate.js";
import { StandIn } from "../../src/sandbox/stand-in.js";
import { freePort } from "../support/cluster.js";
import { Player } from "../support/player.js";
import { kalah, MAIN } from "../support/process.js";
import { cliFacts, commandFacts, httpFacts } from "../support/public-interface.js";
import { RELEASES, releaseFile } from "../support/releases.js";
import { freshStorage, scratchFolder, storageEnv } from "../support/storage.js";

/** An example of each id that may be on a posted message. */
const COMPONENT_IDS = `
  accept:3fa9c01b77de decline:3fa9c01b77de cancel:3fa9c01b77de rematch:3fa9c01b77de sow:3fa9c01b77de:1:C
  draw:3fa9c01b77de:1 draw-accept:3fa9c01b77de:1 abort:3fa9c01b77de resign:3fa9c01b77de
  resign-sure:3fa9c01b77de never-mind terms:3fa9c01b77de refresh:3fa9c01b77de show:3fa9c01b77de games:1
  computer hint:3fa9c01b77de:1 undo:3fa9c01b77de:1 ladder:server:rating:1:1 history:123456789012345678:1
  review:3fa9c01b77de replay:3fa9c01b77de:1 export:3fa9c01b77de lesson:1 lesson-sow:1:C preferences
  pref-language pref-alerts pref-text:1 pref-listed:1 pref-block block:123456789012345678:1 data-export
  data-delete data-delete-sure set-language set-rule set-channels set-puzzle set-threads:1
  event:3fa9c01b77de join:3fa9c01b77de withdraw:3fa9c01b77de withdraw-sure:3fa9c01b77de start:3fa9c01b77de
  call-off:3fa9c01b77de call-off-sure:3fa9c01b77de table:3fa9c01b77de:1 puzzle:3fa9c01b77de puzzle-next
  puzzle-daily solve:3fa9c01b77de:1:C mod-end mod-end-sure:3fa9c01b77de mod-void
  mod-void-sure:3fa9c01b77de mod-void-all:123456789012345678 mod-void-all-sure:123456789012345678
  mod-bar:123456789012345678:1 mod-season:1 mod-season-sure:1 sow:3fa9c01b77de:120:* sow:3fa9c01b77de:0:f
  replay:3fa9c01b77de:0#2 ladder:global:week:0:0 ladder:global:month:0:0 ladder:global:puzzles:0:0
  lobby lobby-post start-sure:3fa9c01b77de manage:3fa9c01b77de edit:3fa9c01b77de
  edited:3fa9c01b77de:3fa9c01b77de:3fa9c01b77de:3fa9c01b77de:3fa9c01b77de:3fa9c01b77de weekly:3fa9c01b77de:1
  entrants:3fa9c01b77de:1 remove:3fa9c01b77de remove-sure:3fa9c01b77de:123456789012345678
  call-off-all:3fa9c01b77de accept-sure:3fa9c01b77de sow-sure:3fa9c01b77de:1:C takeback:3fa9c01b77de:1
  takeback-accept:3fa9c01b77de:1 house:3fa9c01b77de own:3fa9c01b77de turn:3fa9c01b77de:1
  turn-step:3fa9c01b77de:1:1 hint-sure:3fa9c01b77de:1 undo-sure:3fa9c01b77de:1 pref-confirm:1
  pref-preview:grid pref-style:grid pref-style:compact pref-style:upright pref-style:picture pref-zone
  pref-zone-type pref-zone-clear seek:blitz seek:rapid seek:daily seek-anywhere:blitz widen:3fa9c01b77de
  take:3fa9c01b77de take-sure:3fa9c01b77de block-stranger:3fa9c01b77de:1 unblock-strangers practice
  puzzle-aside solution:3fa9c01b77de:1 ladder-listed:rating:1:1 season-table:1 review-refresh:3fa9c01b77de
  retry:3fa9c01b77de:1 retry-move:3fa9c01b77de:1:C retry-answer:3fa9c01b77de:1 animation:3fa9c01b77de
  animation-share:3fa9c01b77de roles role-slot role-set:champion:0 role-set:seek:0 seek-role settings
  set-preview:grid set-style:grid set-clock set-anywhere:1 activity study-game:3fa9c01b77de:1
  study:E2KqAAAAAQ study-deep:E2KqAAAAAQ study-grey study-rule:E2KqAAAAAQ study-type:E2KqAAAAAQ
  study-share:E2KqAAAAAQ study-post:E2KqAAAAAQ study-play:E2KqAAAAAQ study-start:E2KqAAAAAQ:1
  pause:3fa9c01b77de here:3fa9c01b77de standings:3fa9c01b77de:1 tie-breaks:3fa9c01b77de:1
  pairings:3fa9c01b77de pairings-of:3fa9c01b77de:1:1 pairings-own:3fa9c01b77de:1 crosstable:3fa9c01b77de:1
  event-rules:3fa9c01b77de events events-page:1`
  .trim()
  .split(/\s+/);

/** What to pick in the menus that take an empty pick for an old one. */
const PICKS = { "role-slot": ["champion"], "study-rule:E2KqAAAAAQ": ["seeds.6"] };

const SETTINGS = [
  [{ DISCORD_TOKEN: "a.b" }, { token: "a.b" }],
  [{ DISCORD_API_URL: "http://127.0.0.1:9/api" }, { apiUrl: "http://127.0.0.1:9/api" }],
  [{ DATABASE_URL: "postgres://host/db" }, { databaseUrl: "postgres://host/db" }],
  [
    { DATABASE_URL: "postgres://host/db", PGSSLMODE: "verify-full", PGSSLROOTCERT: "ca.pem" },
    { databaseUrl: "postgres://host/db?sslmode=verify-full&sslrootcert=ca.pem" },
  ],
  [{ DATA_DIR: "here" }, { dataDir: "here" }],
  [
    { SHARD_COUNT: "4", SHARDS: "1-2" },
    { shardCount: 4, shards: [1, 2] },
  ],
  [{ ENGINE_WORKERS: "7" }, { engineWorkers: 7 }],
  [{ MEMORY_MB: "512" }, { memoryMb: 512 }],
  [{ PORT: "82" }, { healthPort: 82 }],
  [{ HTTP_PORT: "81" }, { httpPort: 81 }],
  [{ HTTP_HOST: "::1" }, { httpHost: "::1" }],
  ...["debug", "info", "warn", "error", "silent"].map((level) => [{ LOG_LEVEL: level }, { logLevel: level }]),
];

const MIGRATION_DIGESTS = {
  "0000_tables": "793dcc1816f9dfe3",
  "0001_score_bands": "d906f32bb7aaece9",
  "0002_start_position": "a1647e304c82ec14",
  "0003_unshown_boards": "495a8b651a1a1e86",
  "0004_troubles_and_dm_channels": "31c4be4d02773a1d",
  "0005_voids_and_memberships": "d373a7692ebf45a7",
  "0006_recompute_release_ratings": "170592a4b22d5cf2",
  "0007_boards": "019e3782d5efeb05",
  "0008_lobby": "a37619efb6bce997",
  "0009_ladders": "b2f6b38ac5d765f4",
  "0010_events": "a42ab3cbee2258bc",
  "0011_study": "9d4cce298b7848b1",
};

let standIn: StandIn;
let bot: ReturnType<typeof kalah>;
let manager: Player;
let port: string;

beforeAll(async () => {
  [standIn, port] = [await StandIn.start({ rateLimited: false }), await freePort()];
  const { world, token, apiUrl } = standIn;
  const settings = { ...storageEnv(await freshStorage()), DISCORD_TOKEN: token, DISCORD_API_URL: apiUrl };
  bot = kalah(["bot"], { ...settings, HTTP_PORT: port }, scratchFolder());
  await bot.says(/is ready/);
  const channel = world.addChannel("games", world.addGuild());
  manager = new Player(standIn, world.addUser("Manager", { manages: true }), channel);
  await manager.type("/kalah help");
});
afterAll(async () => {
  await bot.stop();
  await standIn.close();
});

describe.each(RELEASES)("release %s", (version) => {
  const released = JSON.parse(releaseFile(version, "interface.json"));
  const lost = (kind, current) => released[kind].filter((fact) => !current.includes(fact));

  it("keeps its commands, options and choice values", () => {
    // An option that has gained suggestions still takes whatever it took.
    const facts = commandFacts(standIn.world.commands).flatMap((fact) => [
      fact,
      fact.replace(',"autocomplete":true', ""),
    ]);
    expect(lost("commands", facts)).toEqual([]);
  });

  it("keeps its CLI commands and flags", async () => {
    expect(lost("cli", await cliFacts(MAIN))).toEqual([]);
  });

  it("keeps its metrics and its health check", async () => {
    expect(lost("http", await httpFacts(port))).toEqual([]);
  });
});

describe("a component id", () => {
  async function replyTo(id) {
    const help = await manager.type("/kalah help");
    // These two open a form.
    if (!id.startsWith("study-type:") && id !== "pref-zone-type")
      return (await manager.send(help, id, PICKS[id])).content;
    const opener = standIn.interactions.component(manager.user, help, id);
    await opener.answered;
    return opener.modal.title;
  }

  it.each(COMPONENT_IDS)("%s still has its handler", async (id) => {
    expect([CATALOGS.en["notice.old-button"], CATALOGS.en["notice.failed"]]).not.toContain(await replyTo(id));
  });

  it("that is malformed gets the old-button notice", async () => {
    expect(await replyTo("sow:3fa9c01b77de")).toBe(CATALOGS.en["notice.old-button"]);
  });
});

it.each(SETTINGS)("still reads the setting %j", (environment, config) => {
  expect(readConfig(environment, {})).toMatchObject(config);
});

it.each(Object.entries(MIGRATION_DIGESTS))("has not edited the migration %s", (name, digest) => {
  const bytes = readFileSync(new URL(`../../migrations/${name}.sql`, import.meta.url));
  expect(createHash("sha256").update(bytes).digest("hex").slice(0, 16)).toBe(digest);
});
