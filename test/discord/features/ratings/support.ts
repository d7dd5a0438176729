import { MOVES_OF_REAL_GAME } from "../../../../src/club/games/turns.js";
import { withPlace } from "../../../../src/club/ratings/places.js";
import { agedTo, newStanding, saveStandings } from "../../../../src/club/ratings/standings.js";
import { players } from "../../../../src/db/schema.js";
import { houses } from "../../../support/player.js";

export function ratingHelpers(bot) {
  /** A new player who has a rating in the first season, as of now. */
  async function seat({ guildId, channel }, name, score, results = { won: 24, lost: 9 }) {
    const player = bot.player(name, channel);
    await bot.db.insert(players).values({ id: player.id, name });
    const fresh = newStanding({ pool: guildId, period: "season-1" }, player.id, bot.time, score);
    await saveStandings(bot.db, [
      agedTo(withPlace({ ...fresh, deviation: 60, ...results, listed: true }), bot.time),
    ]);
    return player;
  }

  /** A rated game that `two` resigns after so many moves. By default it is just long enough to count. */
  async function winAfter(table, moves = MOVES_OF_REAL_GAME) {
    const board = await bot.game(table);
    for (let move = 0; move < moves; move++) await bot.play(table, board, houses(board)[0].label[0]);
    return bot.resign(table.two, board);
  }

  /** Five games between `one` and `two`, which earn both a place. */
  async function winFive(table) {
    for (let game = 0; game < 5; game++) await winAfter(table);
  }

  return { seat, winAfter, winFive };
}
