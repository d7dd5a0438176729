import { setTimeout as sleep } from "node:timers/promises";
import { eq, sql } from "drizzle-orm";
import { HOUR } from "../../src/club/club.js";
import { type DealRow, readDeals } from "../../src/club/games/deals.js";
import { MOVES_OF_REAL_GAME } from "../../src/club/games/turns.js";
import { allowLongWork } from "../../src/db/database.js";
import { openDatabase, type Storage } from "../../src/db/open.js";
import { tournaments as tournamentRows } from "../../src/db/schema.js";
import { legalMoves, playAll, replay } from "../../src/kalah/game.js";
import { formatMoves, formatPosition } from "../../src/kalah/notation.js";
import { DEFAULT_RULES } from "../../src/kalah/rules.js";
import { dealtStart } from "../../src/kalah/setup.js";
import type { Message } from "../../src/sandbox/types.js";
import { controls, houses, Player } from "../../test/support/player.js";
import { percentile, report, timed } from "../figures.js";
import { ADD_BOARDS, onBothDatabases, type Rig } from "./rig.js";

const TOURNAMENTS = 3;
const ENTRANTS = 128;
const WATCH_MS = 40_000;
const ARENA_GAMES = 8000;

/** Plays typed moves in another server during `during`, and reports how long the answers and the board edits took. Returns the answers' p95. */
async function watchNeighbour(rig: Rig, name: string, during: Promise<unknown>): Promise<number> {
  const answers: number[] = [];
  const boards: number[] = [];
  let done = false;
  const watched = during.finally(() => {
    done = true;
  });
  // A failure is thrown below, where the bot and its database are then stopped.
  watched.catch(() => {});
  while (!done) {
    const [one, two] = rig.pair();
    const board = await two.click(await one.type("/kalah challenge first:me"), "Accept");
    while (!done && houses(board).length > 0) {
      const { label = "", custom_id: shown } = houses(board)[0] ?? {};
      const start = performance.now();
      answers.push((await timed(() => (label < "a" ? one : two).type(`/kalah move ${label[0]}`)))[1]);
      while (houses(board)[0]?.custom_id === shown) await sleep(2);
      boards.push(performance.now() - start);
      await sleep(100);
    }
  }
  await watched;
  for (const [what, times] of Object.entries({ answers, boards }))
    report`  ${name}: ${times.length} ${what} elsewhere, median ${percentile(times, 0.5)} ms, p95 ${percentile(times, 0.95)} ms, slowest ${percentile(times, 1)} ms`;
  return percentile(answers, 0.95);
}

/** Large tournaments in one channel, which takes five boards in five seconds. */
async function measureStarts(rig: Rig, storage: Storage): Promise<void> {
  const { standIn } = rig;
  const { world } = standIn;
  await rig.start(storage);
  const channel = world.addChannel("events", world.addGuild());
  const person = (): Player => new Player(standIn, world.addUser("Entrant"), channel);
  const starts: (() => Promise<unknown>)[] = [];
  for (let count = 0; count < TOURNAMENTS; count++) {
    const organiser = person();
    const post = await organiser.type("/kalah tournament");
    for (let entrant = 0; entrant < ENTRANTS; entrant++) await person().click(post, "Join");
    starts.push(() => organiser.click(post, "Start"));
  }
  await watchNeighbour(rig, "before they start", sleep(WATCH_MS / 4));
  const running = Promise.all([sleep(WATCH_MS), ...starts.map((start) => sleep(500).then(start))]);
  await watchNeighbour(rig, `${TOURNAMENTS} tournaments of ${ENTRANTS} start`, running);
  report`  ${world.visible(channel.id).filter((message) => houses(message).length > 0).length} of their boards were posted in ${WATCH_MS / 1000} s`;
}

const idOn = (message: Message): string => controls(message)[0]?.custom_id?.split(":")[1] ?? "";

/** A deal, with enough moves from it that a resignation is a real loss. Empty if those moves end the game. */
function openingFrom(row: DealRow): { start: string; moves: string }[] {
  const startPosition = dealtStart(row);
  let game = replay({ rules: DEFAULT_RULES, startPosition });
  for (let made = 0; made < MOVES_OF_REAL_GAME; made++) game = playAll(game, legalMoves(game)[0] ?? "");
  return game.ending ? [] : [{ start: formatPosition(startPosition), moves: formatMoves(game) }];
}

/** Puts an arena three hours into its six, with this many games played. Their ids are its own and a number. */
async function fillArena(storage: Storage, id: string, played: number): Promise<void> {
  const { db, close } = await openDatabase(storage);
  const now = Date.now();
  const openings = readDeals().shuffled.flatMap(({ row }) => openingFrom(row));
  const fill = `insert into games (id, server_id, shard_key, locale, rules, clock_ms, increment_ms, first_id, second_id,
      stakes, tournament_id, round, format, moves, step, first_ms, second_ms, started_at, turn_started_at, ended_at, end_reason, outcome,
      deal, start_position)
    select t.id || n, server_id, shard_key, locale, rules, clock_ms, increment_ms, ids[1 + n % ${ENTRANTS}],
      ids[1 + (n + 1 + n / ${ENTRANTS} % ${ENTRANTS - 1}) % ${ENTRANTS}], 'rated', t.id, n, format, moves, length(moves), 0, 0, at, at, at,
      'resignation', case when random() < 0.5 then 'first' else 'second' end, deal, start
    from tournaments t, generate_series(1, ${played}) n, lateral (select now() - (${played} - n + 10) * interval '1 s' as at) times,
      (select array_agg(player_id) as ids from entrants where tournament_id = '${id}') field,
      lateral (select (array[${openings.map(({ start }) => `'${start}'`)}])[1 + n % ${openings.length}] as start,
        (array[${openings.map(({ moves }) => `'${moves}'`)}])[1 + n % ${openings.length}] as moves) opening
    where t.id = '${id}'`;
  await db.transaction(async (tx) => {
    await allowLongWork(tx);
    await tx.execute(sql.raw(fill));
    await tx.execute(sql.raw(`${ADD_BOARDS} on conflict do nothing`));
    await tx
      .update(tournamentRows)
      .set({ state: "running", round: played, startedAt: now - 3 * HOUR, endsAt: now + 3 * HOUR, dueAt: now })
      .where(eq(tournamentRows.id, id));
  });
  await db.execute(sql`vacuum analyze`);
  await db.execute(sql`checkpoint`);
  await close();
}

/**
 * An arena in which a game ends as fast as the channel takes boards, while its standings and pairings are each
 * opened twice a second. Returns the p95 of another server's answers.
 */
async function measureArena(rig: Rig, storage: Storage, played: number): Promise<number> {
  const { standIn } = rig;
  const { world } = standIn;
  const channel = world.addChannel("arena", world.addGuild());
  const manager = new Player(standIn, world.addUser("Manager", { manages: true }), channel);
  const field = Array.from(
    { length: ENTRANTS },
    (_, index) => new Player(standIn, world.addUser(`Entrant ${1000 + index}`), channel),
  );
  await rig.start(storage);
  const post = await manager.type("/kalah tournament format:arena length:6h");
  const id = idOn(post);
  for (const entrant of field) await entrant.click(post, "Join");
  await rig.stopAll();
  await fillArena(storage, id, played);
  await rig.start(storage);

  const own: number[] = [];
  let ended = 0;
  const resigned = new Set<Message>();
  const endGame = async (): Promise<void> => {
    const board = world
      .visible(channel.id)
      .find((message) => houses(message).length > 0 && !resigned.has(message));
    const loser = field.find(({ user }) => board?.content.includes(user.name));
    if (!board || !loser) return;
    resigned.add(board);
    if (/resigned/i.test((await loser.send(board, `resign-sure:${idOn(board)}`)).content)) ended++;
  };
  const play = async (ms: number): Promise<void> => {
    for (let tick = 0, until = performance.now() + ms; performance.now() < until; tick++) {
      const reader = field[tick % ENTRANTS] as Player;
      const read = timed(() => reader.send(post, tick % 2 === 0 ? `table:${id}:0` : `pairings:${id}`));
      own.push((await Promise.all([read, tick % 4 === 0 && endGame(), sleep(250)]))[0][1]);
    }
  };
  const name = `an arena of ${ENTRANTS} at ${played} games`;
  await watchNeighbour(rig, `${name}, just after a restart`, play(WATCH_MS / 4));
  own.length = 0;
  ended = 0;
  const p95 = await watchNeighbour(rig, name, play(WATCH_MS));
  report`  ${ended} of its games ended; its ${own.length} buttons took a median ${percentile(own, 0.5)} ms, slowest ${percentile(own, 1)} ms`;
  if (played > 0) {
    const voided = manager.send(await manager.type("/kalah moderate"), `mod-void-all-sure:${field[0]?.id}`);
    await watchNeighbour(
      rig,
      "while one entrant's games are voided",
      Promise.all([voided, play(WATCH_MS / 4)]),
    );
  }
  await rig.stopAll();
  return p95;
}

/** Each measurement has a database of its own, so that none runs beside what another left under way. */
export async function tournaments(): Promise<void> {
  await onBothDatabases(measureStarts);
  const p95s: number[] = [];
  for (const played of [0, ARENA_GAMES])
    await onBothDatabases(async (rig, storage) => void p95s.push(await measureArena(rig, storage, played)));
  const [embedded = 0, postgres = 0, embeddedLater = 0, postgresLater = 0] = p95s;
  report`p95 elsewhere at ${ARENA_GAMES} games, as a multiple of that at none: embedded ${embeddedLater / embedded}, on Postgres ${postgresLater / postgres}`;
}
