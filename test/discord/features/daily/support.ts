import { DAY, HOUR, inTransaction, shardKeyOf } from "../../../../src/club/club.js";
import { postDaily } from "../../../../src/club/daily/post.js";
import { dailyPuzzle } from "../../../../src/club/puzzles/schedule.js";
import { dayIn, weekdayOf } from "../../../../src/club/times/calendar.js";
import { programmes } from "../../../../src/db/schema.js";
import { houses } from "../../../support/player.js";

export const today = (bot) => dayIn("UTC", bot.time);

/** Moves the clock on to noon, in UTC, of the next such weekday. Monday is 0. */
export async function goToWeekday(bot, weekday) {
  const day = today(bot) + 1 + ((weekday + 6 - weekdayOf(today(bot))) % 7);
  await bot.pass(day * DAY + 12 * HOUR - bot.time);
  return day;
}

/** Gives a server a programme that is never due, and returns a function that posts the puzzle of its day. */
export async function runPuzzleIn(bot, { guildId, channel }, timeZone = "UTC") {
  const place = {
    id: guildId,
    shardKey: shardKeyOf(guildId),
    channelId: channel.id,
    locale: "en-US",
    timeZone,
  };
  const parts = { puzzle: true, votes: false, recap: false, arena: false };
  const [programme] = await bot.db
    .insert(programmes)
    .values({ ...place, ...parts })
    .returning();
  return async () => {
    await inTransaction(bot.club, (club) => postDaily(club, programme, dayIn(timeZone, bot.time)));
    await bot.settle();
    return bot.posted(channel).at(-1);
  };
}

/** What an open daily puzzle asks for. */
export function stepOn(message) {
  const [, day, step] = houses(message)[0].custom_id.split(":");
  return dailyPuzzle(Number(day)).steps[step];
}

export const wrongHouses = (message) =>
  houses(message).filter(({ label }) => label[0] !== stepOn(message).move);

/** Plays the right moves, but for a wrong one at the first chance. */
export async function miss(player, message) {
  while (wrongHouses(message).length === 0) await player.click(message, stepOn(message).move);
  return player.send(message, wrongHouses(message)[0].custom_id);
}

export async function solveDaily(player, message, misses = 0) {
  for (let count = 0; count < misses; count++) await miss(player, message);
  while (houses(message).length > 0) await player.click(message, stepOn(message).move);
  return message;
}
