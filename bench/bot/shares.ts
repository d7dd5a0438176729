// One member does something costly over and over, while people in other servers play.

import { setTimeout as sleep } from "node:timers/promises";
import type { Storage } from "../../src/db/open.js";
import { DEFAULT_RULES } from "../../src/kalah/rules.js";
import type { Message } from "../../src/sandbox/types.js";
import { controls, houses, Player } from "../../test/support/player.js";
import { phrase, report, timed } from "../figures.js";
import { megabytes } from "../host/peak.js";
import { disturbing } from "./neighbours.js";
import { ADD_BOARDS, onBothDatabases, type Rig, runStatements } from "./rig.js";

const GAMES = 5000;
const VETERAN = "1";
const RENAMES = 30;
const ENTRANTS = 8;

/** The veteran's rated games. One in ten gets a copy of a review that the bot has stored. */
function history(serverId: string): string {
  return `
    insert into players (id, name) values ('${VETERAN}', 'Veteran'), ('2', 'Rival');
    insert into games (id, server_id, shard_key, locale, rules, clock_ms, first_id, second_id, stakes,
        moves, step, first_ms, second_ms, started_at, turn_started_at, ended_at, end_reason, outcome)
      select lpad(to_hex(n), 12, '0'), '${serverId}', 0, 'en-US', '${JSON.stringify(DEFAULT_RULES)}', 60000,
        1 + n % 2, 2 - n % 2, 'rated', repeat('CFaA', 10), 40, 60000, 60000, at, at, at, 'resignation', 'first'
      from (select n, now() - n * interval '1 hour' as at from generate_series(1, ${GAMES}) n) dated;
    ${ADD_BOARDS} on conflict do nothing;
    insert into rating_changes (pool, period, game_id, player_id, result, edge, before, after, at,
        deviation, volatility, won, drawn, lost, streak, best_streak)
      select pool, 'season-1', id, '${VETERAN}', 1, 50, 1500 + random(), 1500 + random(), ended_at,
        60 + random(), random() / 10, 2500, 0, 2500, 1, 9
      from games, (values ('${serverId}'), ('global')) pools(pool) where '${VETERAN}' in (first_id, second_id);
    insert into reviews (game_id, moves, findings, searched_ms)
      select lpad(to_hex(10 * n), 12, '0'), moves, findings, searched_ms
      from generate_series(1, ${GAMES / 10}) n, (select * from reviews limit 1) real`;
}

/** Plays a whole game, and returns its board. */
async function finishedGame([one, two]: [Player, Player]): Promise<Message> {
  const board = await two.click(await one.type("/kalah challenge first:me"), "Accept");
  for (let move = 0; houses(board).length > 0; move++) {
    const { label = "", custom_id = "" } = houses(board)[move % houses(board).length] ?? {};
    await (label < "a" ? one : two).send(board, custom_id);
  }
  return board;
}

/** Calls `tap` every `gapMs` for a while, without waiting for its answers, and then returns them. */
async function tapping<T>(seconds: number, gapMs: number, tap: () => Promise<T>): Promise<T[]> {
  const taps: Promise<T>[] = [];
  for (let ms = 0; ms < seconds * 1000; ms += gapMs) {
    taps.push(tap());
    await sleep(gapMs);
  }
  return Promise.all(taps);
}

function withFiles(replies: readonly Message[]): string {
  return `${replies.filter(({ files }) => files.length > 0).length} of ${replies.length}`;
}

async function exportFiveTimes(veteran: Player): Promise<string> {
  const privacy = await veteran.type("/kalah privacy");
  const replies = await tapping(1, 200, () => veteran.click(privacy, "Export my data"));
  const [file] = replies.flatMap(({ files }) => files);
  if (!file) throw new Error(`The bot refused: ${replies[0]?.content}`);
  return phrase`${withFiles(replies)} taps got ${file.name}, of ${Buffer.byteLength(file.base64, "base64") / 1e6} MB`;
}

async function animate([greedy, other]: [Player, Player], board: Message, seconds: number): Promise<string> {
  const taps = tapping(seconds, 500, () => greedy.click(board, "Animation"));
  const served: [Message, number][] = [];
  while (served.length < 3)
    served.push(await sleep(seconds * 200).then(() => timed(() => other.click(board, "Animation"))));
  const slowest = Math.max(...served.map(([, ms]) => ms));
  return phrase`they got ${withFiles(await taps)}; another person got ${withFiles(served.map(([reply]) => reply))}, the slowest in ${slowest / 1000} s`;
}

/** Makes something and drops it, as fast as the bot answers. `dropAction` takes the id that its buttons have. */
async function makeAndDrop(
  member: Player,
  command: string,
  dropAction: string,
  seconds: number,
): Promise<string> {
  const count = { tries: 0, made: 0 };
  for (const end = Date.now() + seconds * 1000; Date.now() < end; count.tries++) {
    const made = await member.type(command);
    const id = controls(made)[0]?.custom_id?.split(":")[1];
    if (!id) continue;
    await member.send(made, `${dropAction}:${id}`);
    count.made++;
  }
  return phrase`${count.made} made in ${count.tries} tries`;
}

async function rename(rig: Rig, [organiser, entrant]: [Player, Player]): Promise<string> {
  const post = await organiser.type("/kalah tournament");
  await entrant.click(post, "Join");
  for (let joined = 1; joined < ENTRANTS; joined++)
    await new Player(rig.standIn, rig.standIn.world.addUser("Entrant"), entrant.channel).click(post, "Join");
  const panel = await organiser.click(post, "Manage");
  for (let count = 1; count <= RENAMES; count++) {
    await organiser.submit(await organiser.openForm(panel, "Edit"), { name: `Cup ${count}` });
    await sleep(200);
  }
  return phrase`an entrant's pings so far: ${entrant.phone.pushes.length}`;
}

async function pester([one, two]: [Player, Player]): Promise<string> {
  const board = await two.click(await one.type("/kalah challenge first:me rated:false clock:1d"), "Accept");
  let moves = 0;
  for (; houses(board).length > 0 && moves < 20; moves++) {
    const { label = "", custom_id = "" } = houses(board)[moves % houses(board).length] ?? {};
    await (label < "a" ? one : two).send(board, custom_id);
    for (const offer of controls(board).filter(({ custom_id: id = "" }) => /^(draw|takeback):/.test(id)))
      if (!offer.disabled) await one.send(board, offer.custom_id ?? "");
    await sleep(300);
  }
  return phrase`the opponent's pings in ${moves} moves: ${two.phone.pushes.length}`;
}

async function measure(rig: Rig, storage: Storage, seconds: number): Promise<void> {
  const { world } = rig.standIn;
  const serverId = world.addGuild();
  const members = (): [Player, Player] => rig.pair(serverId);
  const small = { ...storage, more: { MEMORY_MB: storage.databaseUrl ? "256" : "512" } };
  const review = async (): Promise<Message> => {
    const pair = members();
    return pair[0].click(await finishedGame(pair), "Review");
  };
  await rig.start(small);
  await review();
  await rig.stopAll();
  await runStatements(storage, history(serverId));

  let bot = await rig.start(small);
  // A review brings the engine and its tables into memory, as on a host that is in use.
  await review();
  const veteran = new Player(rig.standIn, world.addUser("Veteran", { id: VETERAN }), members()[0].channel);
  await disturbing(rig, bot, "quiet", () => sleep(seconds * 500));
  await disturbing(rig, bot, `five taps on Export with ${GAMES} games`, () => exportFiveTimes(veteran));
  report`  the process's peak with MEMORY_MB=${small.more.MEMORY_MB}: ${megabytes(bot.child.pid, "VmHWM")} MB`;
  await rig.stopAll();

  // The smaller host draws no pictures.
  bot = await rig.start({ ...storage, more: { MEMORY_MB: "512" } });
  const pair = members();
  const board = await finishedGame(pair);
  const cases = {
    "Animation twice a second": () => animate(pair, board, seconds),
    "tournaments without end": () =>
      makeAndDrop(members()[0], "/kalah tournament", "call-off-sure", seconds / 2),
    "practice games without end": () =>
      makeAndDrop(members()[0], "/kalah play private:true first:me", "abort", seconds / 2),
    [`${RENAMES} renames of a tournament`]: () => rename(rig, members()),
    "a draw and a takeback offered at every move": () => pester(members()),
  };
  for (const [name, work] of Object.entries(cases)) await disturbing(rig, bot, name, work);
}

export function shares({ seconds }: { seconds: number }): Promise<void> {
  return onBothDatabases((rig, storage) => measure(rig, storage, seconds));
}
