import { eq } from "drizzle-orm";
import { SECOND } from "../../../../src/club/club.js";
import { runningGames, waitsFor } from "../../../../src/club/games/record.js";
import { joinTournament } from "../../../../src/club/tournaments/entries.js";
import { startTournament } from "../../../../src/club/tournaments/tournaments.js";
import { tournaments } from "../../../../src/db/schema.js";
import { classicUnlessNamed } from "../../../support/events.js";
import { gameIdOf } from "../../../support/harness.js";
import { houses } from "../../../support/player.js";

export async function openEvent(bot, organiser, players, options) {
  const message = await organiser.type(`/kalah tournament ${classicUnlessNamed(options)}`);
  const id = gameIdOf(message);
  for (const player of players) await joinTournament(bot.club, id, player.person);
  return { id, message };
}

/** Starts a tournament, and lets its first boards be posted. */
export async function startEvent(bot, organiser, players, options, change = {}) {
  const event = await openEvent(bot, organiser, players, options);
  if (Object.keys(change).length > 0)
    await bot.db.update(tournaments).set(change).where(eq(tournaments.id, event.id));
  await startTournament(bot.club, event.id, { id: organiser.id, managesServerId: null });
  for (let board = 0; board < 2 * players.length; board++) await bot.pass(1.2 * SECOND);
  return event;
}

export const boardOf = (bot, record) => bot.world.message(record.messageId);

/** The only game that these two have running, and who has which side. */
export async function gameOf(bot, players) {
  const [record] = await runningGames(bot.db, players[0].id);
  const [one, two] = [record.firstId, record.secondId].map((id) => players.find((each) => each.id === id));
  return { one, two, record, board: boardOf(bot, record) };
}

/** Plays every turn that waits for the player. */
export async function moveEverywhere(bot, player) {
  for (;;) {
    const [record] = await runningGames(bot.db, player.id);
    if (!record || !waitsFor(record, player.id)) return;
    const board = boardOf(bot, record);
    await player.click(board, houses(board)[0].label[0]);
  }
}
