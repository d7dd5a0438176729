import { agedTo, newStanding, saveStandings } from "../../../../src/club/ratings/standings.js";
import { players } from "../../../../src/db/schema.js";

export function ratingHelpers(bot) {
  /** A new player who has a rating in the first season, as of now. */
  async function seat({ guildId, channel }, name, score, deviation = 60) {
    const player = bot.player(name, channel);
    await bot.db.insert(players).values({ id: player.id, name });
    const fresh = newStanding({ pool: guildId, period: "season-1" }, player.id, bot.time, score);
    await saveStandings(bot.db, [agedTo({ ...fresh, deviation, won: 24, lost: 9, listed: true }, bot.time)]);
    return player;
  }

  return { seat };
}
