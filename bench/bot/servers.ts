import { setTimeout as sleep } from "node:timers/promises";
import type { Storage } from "../../src/db/open.js";
import { DEFAULT_RULES } from "../../src/kalah/rules.js";
import type { Message } from "../../src/sandbox/types.js";
import { Player } from "../../test/support/player.js";
import { report } from "../figures.js";
import { megabytes } from "../host/peak.js";
import { disturbing } from "./neighbours.js";
import { ADD_BOARDS, onBothDatabases, Rig, runStatements } from "./rig.js";

const GAMES = 100_000;
const PLAYERS = 2000;
/** The id of a player who is in every tenth game. */
const BUSY_PLAYER = "1";
const SERVERS = 2500;

const gameId = (number: number): string => number.toString(16).padStart(12, "0");

/** Fills one connected ladder whose rating changes have no standings stored, so that all of it must be recomputed. */
async function fill(storage: Storage, serverId: string): Promise<void> {
  const statements = `
    select setseed(0.5);
    insert into servers (id, shard_key, locale, recompute_at) values ('${serverId}', 0, 'en-US', now());
    insert into players (id, name) select n, 'Player ' || n from generate_series(1, ${PLAYERS}) n;
    insert into standings select '${serverId}', 'season-1', id, 1500, 90, 0.09, 1, 0, 1, 0, 1, true, now() from players;
    insert into games (id, server_id, shard_key, locale, rules, clock_ms, first_id, second_id, stakes,
        moves, step, first_ms, second_ms, started_at, turn_started_at, ended_at, end_reason, outcome)
      select lpad(to_hex(n), 12, '0'), '${serverId}', 0, 'en-US', '${JSON.stringify(DEFAULT_RULES)}', 60000,
        case when n % 10 = 5 then ${BUSY_PLAYER} else 2 + one end, 2 + (one + apart) % ${PLAYERS - 1}, 'rated',
        'CFaA', 4, 60000, 60000, at, at, at, 'resignation', case when random() < 0.5 then 'first' else 'second' end
      from (select n, now() - (${GAMES} - n) * interval '1 min' as at, floor(random() * ${PLAYERS - 1})::int as one,
        1 + floor(random() * ${PLAYERS - 2})::int as apart from generate_series(1, ${GAMES}) n) drawn;
    ${ADD_BOARDS};
    insert into rating_changes (pool, period, game_id, player_id, result, edge, before, after, at)
      select pool, 'season-1', id, player, (outcome = side)::int, 0, 1500, 1500, ended_at
      from games, (values ('${serverId}'), ('global')) pools(pool),
        lateral (values (first_id, 'first'), (second_id, 'second')) sides(player, side) order by id, pool;
    insert into standings select pool, tally, player_id, sum(result), 500, 0.09, sum(result), 0, sum(1 - result), 0, 0, true, max(at)
      from rating_changes, lateral (values (to_char(date_trunc('week', at, 'UTC') at time zone 'UTC', '"week-"YYYY-MM-DD')),
        (to_char(at at time zone 'UTC', '"month-"YYYY-MM'))) tallies(tally)
      where pool <> 'global' group by 1, 2, 3`;
  await runStatements(storage, statements);
}

async function measureVoids(rig: Rig, storage: Storage): Promise<void> {
  const { world } = rig.standIn;
  const serverId = world.addGuild();
  await fill(storage, serverId);
  const manager = new Player(
    rig.standIn,
    world.addUser("Manager", { manages: true }),
    world.addChannel("games", serverId),
  );
  world.addUser("Busy", { id: BUSY_PLAYER });
  const panel = (options = ""): Promise<Message> => manager.type(`/kalah moderate ${options}`);
  const finished = async (shown: Message): Promise<void> => {
    if (!shown.content.includes("Moderation")) throw new Error(`The bot refused: ${shown.content}`);
    if (shown.content.includes("being updated")) await finished(await sleep(250).then(() => panel()));
  };
  const press = (id: string) => async () => finished(await manager.send(await panel(), id));
  const bot = await rig.start(storage);
  try {
    await disturbing(rig, bot, "the recomputation after an upgrade", async () => finished(await panel()));
    await disturbing(rig, bot, "no void", () => sleep(10_000));
    await disturbing(rig, bot, "voiding the latest game", press(`mod-void-sure:${gameId(GAMES)}`));
    await disturbing(rig, bot, "voiding the oldest game", press(`mod-void-sure:${gameId(1)}`));
    await disturbing(
      rig,
      bot,
      `voiding a player's ${GAMES / 10} games`,
      press(`mod-void-all-sure:${BUSY_PLAYER}`),
    );
    await disturbing(rig, bot, "opening the panel, and that player's", () =>
      panel().then(() => panel(`user:${BUSY_PLAYER}`)),
    );
    report`  the process's peak: ${megabytes(bot.child.pid, "VmHWM")} MB`;
  } finally {
    await bot.stop();
  }
}

export function voids(): Promise<void> {
  report`${GAMES} games of ${PLAYERS} players in one server`;
  return onBothDatabases(measureVoids);
}

/** A middling community: 60 channels, 40 roles and 50 emojis. */
function communityJson(newId: () => string): object {
  const many = (length: number, fields: () => object): object[] =>
    Array.from({ length }, (_, position) => ({
      id: newId(),
      name: `name-${newId()}`,
      position,
      ...fields(),
    }));
  const overwrite = (): object => ({ id: newId(), type: 0, allow: "1024", deny: "2048" });
  return {
    channels: many(60, () => ({
      type: 0,
      topic: `About ${newId()}`.repeat(3),
      permission_overwrites: [overwrite(), overwrite()],
    })),
    roles: many(40, () => ({
      permissions: "1071698660929",
      color: 0,
      hoist: false,
      managed: false,
      flags: 0,
    })),
    emojis: many(50, () => ({ roles: [], require_colons: true, animated: false, available: true })),
  };
}

/** Memory after Discord has described every server, for few servers and for a full shard. */
export function guilds(): Promise<void> {
  return Rig.use(async (rig) => {
    const { world, gateway } = rig.standIn;
    gateway.guildDetails = () => communityJson(() => world.newId());
    for (const count of [world.guilds.size, SERVERS, 2 * SERVERS]) {
      while (world.guilds.size < count) world.addGuild();
      const bot = await rig.start();
      // Ask for something, because the answer can only come once the bot has read every server's description.
      await sleep(5000).then(() => rig.pair()[0].type("/kalah leaderboard"));
      await sleep(15_000);
      report`${count} servers: ${megabytes(bot.child.pid, "VmRSS")} MB, at most ${megabytes(bot.child.pid, "VmHWM")} MB`;
      await rig.stopAll();
    }
  });
}
