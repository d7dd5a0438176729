import { MINUTE, SECOND } from "../../../../src/club/club.js";
import { loadTournament } from "../../../../src/club/tournaments/record.js";
import { startTournament } from "../../../../src/club/tournaments/tournaments.js";
import { classicUnlessNamed, playPastOpening } from "../../../support/events.js";
import { gameIdOf } from "../../../support/harness.js";

/** An open tournament of players who are seeded in the order of their names. */
export async function opened(bot, names, options, where = {}) {
  const server = bot.server();
  const { guildId, manager } = server;
  const channel = where.channel?.(server) ?? server.channel;
  const organiser = server.three.in(channel);
  const players = Object.fromEntries([...names].map((name) => [name, bot.player(name, channel)]));
  const message = await organiser.type(`/kalah tournament ${classicUnlessNamed(options)}`);
  const id = gameIdOf(message);
  for (const name of names) await players[name].click(message, "Join");
  const load = () => loadTournament(bot.db, id);
  const byId = (playerId) => Object.values(players).find((player) => player.id === playerId);

  /** Boards are posted a little apart, and the table a little later. */
  async function wait(ms = 0) {
    await bot.pass(ms);
    for (let step = 0; step < 2; step++) await bot.pass(5 * SECOND);
  }
  async function start() {
    await startTournament(bot.club, id, { id: organiser.id, managesServerId: null });
    await wait();
  }
  const boards = async () =>
    (await load()).games
      .filter(({ endedAt, messageId }) => endedAt === null && messageId !== null)
      .map(({ firstId, secondId, messageId }) => ({
        one: byId(firstId),
        two: byId(secondId),
        board: bot.world.message(messageId),
      }));
  /** The earlier name wins, unless they agree a draw. */
  async function finish(table, { draws = false } = {}) {
    const { one, two, board } = table;
    await bot.play(table, board, "Aa");
    if (!draws && options.includes("format:arena")) await playPastOpening(bot, table);
    if (!draws) await bot.resign(one.user.name < two.user.name ? two : one, board);
    else for (const player of [one, two]) await player.send(board, `draw:${gameIdOf(board)}:2`);
  }
  async function playRound(how) {
    for (const table of await boards()) await finish(table, how);
    await wait();
  }
  async function playOn(how) {
    for (let round = 0; round < 20 && (await load()).state === "running"; round++) {
      await playRound(how);
      if ((await load()).state === "running") await wait(MINUTE);
    }
  }
  async function voidAll({ id: playerId }) {
    await manager.send(await manager.type("/kalah moderate"), `mod-void-all-sure:${playerId}`);
    await wait();
  }
  const add = (name) => Object.assign(players, { [name]: bot.player(name, channel) })[name];
  const helpers = { load, wait, start, boards, finish, playRound, playOn, voidAll, add };
  return { id, guildId, server, channel, organiser, onlooker: server.one, players, message, ...helpers };
}

export const stamp = (ms, style = "f") => `<t:${Math.floor(ms / 1000)}:${style}>`;
export const linesOf = ({ content }) => content.split("\n");
