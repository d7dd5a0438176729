import { MINUTE, SECOND } from "../../../../src/club/club.js";
import { loadTournament } from "../../../../src/club/tournaments/record.js";
import { classicUnlessNamed, playPastOpening } from "../../../support/events.js";
import { gameIdOf } from "../../../support/harness.js";

/** A tournament that has started, of players who are seeded in the order of their one-letter names. */
export async function started(bot, names, options) {
  const { channel, manager, three: organiser } = bot.server();
  const players = Object.fromEntries([...names].map((name) => [name, bot.player(name, channel)]));
  const message = await organiser.type(`/kalah tournament ${classicUnlessNamed(options)}`);
  const id = gameIdOf(message);
  const press = (name, action) => players[name].send(message, `${action}:${id}`);
  for (const name of names) await press(name, "join");
  await organiser.click(message, "Start");
  const load = () => loadTournament(bot.db, id);
  const byId = (playerId) => Object.values(players).find((player) => player.id === playerId);
  const wait = async (ms) => {
    await bot.pass(ms);
    // Boards are posted a little apart, and the table a little later.
    for (let step = 0; step < 2; step++) await bot.pass(5 * SECOND);
  };
  const boards = async () =>
    (await load()).games
      .filter(({ endedAt }) => endedAt === null)
      .map(({ firstId, secondId, messageId }) => ({
        one: byId(firstId),
        two: byId(secondId),
        board: bot.world.message(messageId),
      }));

  /** Those who come move on every board, and the earlier name wins unless `draws`. */
  async function playRound(comers, { draws = false } = {}) {
    for (const table of await boards()) {
      const { one, two, board } = table;
      if (!comers.includes(one.user.name) || (await bot.record(board)).moves !== "") continue;
      await one.click(board, "A");
      if (!comers.includes(two.user.name)) continue;
      await two.click(board, "a");
      if (!draws && options.includes("format:arena")) await playPastOpening(bot, table);
      if (!draws) await bot.resign(one.user.name < two.user.name ? two : one, board);
      else for (const player of [one, two]) await player.send(board, `draw:${gameIdOf(board)}:2`);
    }
  }
  async function playOn(comers, options) {
    for (let step = 0; step < 40 && (await load()).state === "running"; step++) {
      await playRound(comers, options);
      await wait(MINUTE);
    }
    await wait(0);
  }
  const rows = async () => (await load()).table.map(({ name, rank, points }) => [name, rank, points]);
  const moderate = async (action) => {
    await manager.send(await manager.type("/kalah moderate"), action);
    await wait(0);
  };
  const add = (name) => Object.assign(players, { [name]: bot.player(name, channel) });
  await wait(0);
  return { message, channel, players, add, press, load, wait, boards, playRound, playOn, rows, moderate };
}
