import pg from "pg";
import { openDatabase } from "../../src/db/open.js";
import { DEFAULT_RULES } from "../../src/kalah/rules.js";
import { Player } from "../../test/support/player.js";
import { scratchDatabase } from "../../test/support/postgres.js";
import { percentile, report, timed } from "../figures.js";
import { ADD_BOARDS, Rig } from "./rig.js";

const SAMPLES = 200;
const RANKED_SHARE = 0.9;

/**
 * The worst case: everybody in one server and listed globally, with ten finished rated games per player, and on the
 * table of a finished season too. A third have too few games for a rank, and a tenth idle.
 */
async function fill(url: string, serverId: string, players: number): Promise<void> {
  await (await openDatabase({ databaseUrl: url, dataDir: "" })).close();
  const client = new pg.Client(url);
  await client.connect();
  const ladders = `(values ('${serverId}', 'season-2'), ('global', 'season-1')) ladders(pool, period)`;
  await client.query(`
    select setseed(0.5);
    insert into players (id, name, listed_globally) select n, 'Player ' || n, true from generate_series(1, ${players}) n;
    insert into servers (id, shard_key, locale, season) values ('${serverId}', 0, 'en-US', 2);
    insert into seasons (id, pool, period, number, ended_at) values ('1', '${serverId}', 'season-1', 1, now());
    insert into standings (pool, period, player_id, score, deviation, volatility, won, drawn, lost, streak, best_streak,
        listed, played_at, established, idle, age_at)
      select pool, period, id, 1500 + 500 * (random() + random() + random() - 1.5), 90,
        0.09, half, 0, half, 0, 2, true, now(), established, id::int % 10 = 0, now() + interval '60 days'
      from players, (select * from ${ladders} union select '${serverId}', 'season-1') every,
        lateral (select id::int % 3 > 0 as established) tier,
        lateral (select case when established then 10 else 2 end as half) played;
    set session_replication_role = replica;
    insert into games (id, server_id, shard_key, locale, rules, clock_ms, first_id, second_id, stakes, moves, step,
        first_ms, second_ms, started_at, turn_started_at, ended_at, end_reason, outcome)
      select lpad(to_hex(n), 12, '0'), '${serverId}', 0, 'en-US', '${JSON.stringify(DEFAULT_RULES)}', 60000, 1 + n % ${players},
        1 + (n + 1 + n / ${players}) % ${players}, 'rated', 'CFaA', 4, 60000, 60000, at, at, at, 'resignation', 'first'
      from generate_series(1, ${players * 10}) n, lateral (select now() - n * interval '10 s' as at) moment;
    ${ADD_BOARDS};
    insert into rating_changes (pool, period, game_id, player_id, result, edge, before, after, at)
      select pool, period, id, player, result, 0, 1400 + 200 * random(), 1400 + 200 * random(), ended_at
      from games, ${ladders}, lateral (values (first_id, 1), (second_id, 0)) sides(player, result)`);
  await client.query("vacuum analyze");
  await client.query("checkpoint");
  await client.end();
}

async function measure(rig: Rig, players: number): Promise<Record<string, number>> {
  const { standIn, random } = rig;
  const serverId = standIn.world.addGuild();
  const { url } = await scratchDatabase(rig.cluster.url);
  await fill(url, serverId, players);
  await rig.start({ databaseUrl: url });
  const channel = standIn.world.addChannel("games", serverId);
  const randomPlayer = (): Player =>
    new Player(
      standIn,
      standIn.world.addUser("Player", { id: String(1 + Math.floor(random() * players)) }),
      channel,
    );
  const median = async (line: () => string): Promise<number> => {
    const times: number[] = [];
    while (times.length < SAMPLES) times.push((await timed(() => randomPlayer().type(line())))[1]);
    return percentile(times, 0.5);
  };
  const moves: number[] = [];
  while (moves.length < SAMPLES * 3)
    await rig.playGame(
      [randomPlayer(), randomPlayer()],
      () => true,
      (ms) => moves.push(ms),
    );
  const costs = {
    "a move": percentile(moves, 0.5),
    "the first page, with one's own rank": await median(() => "/kalah leaderboard"),
    "any page, with one's own rank": await median(
      () => `/kalah leaderboard page:${1 + Math.floor((random() * players * RANKED_SHARE) / 10)}`,
    ),
    "a profile, with its chart and podium places": await median(() => "/kalah profile"),
  };
  await rig.stopAll();
  return costs;
}

export function scale(): Promise<void> {
  return Rig.use(async (rig) => {
    const [small, large] = [await measure(rig, 10_000), await measure(rig, 100_000)];
    for (const [name, ms] of Object.entries(large)) {
      report`${name}: median ${ms} ms with 100,000 players and 1,000,000 games, ${ms / (small[name] ?? 0)}× its cost at a tenth`;
    }
  });
}
