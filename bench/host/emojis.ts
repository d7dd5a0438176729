import { TILES_AT_A_TIME } from "../../src/discord/setup/emojis.js";
import { tilesInUploadOrder } from "../../src/discord/ui/art/tile-order.js";
import { type Tile, tileName, unmarked } from "../../src/discord/ui/art/tiles.js";
import { gridTiles } from "../../src/discord/ui/board-layout.js";
import { chooseBySkill } from "../../src/engine/levels.js";
import { seededRandom } from "../../src/engine/random.js";
import { type Game, newGame, playAll } from "../../src/kalah/game.js";
import { DEFAULT_RULES } from "../../src/kalah/rules.js";
import { mean, percentile, report } from "../figures.js";

const GAMES = 1000;

/** Every position of a game between two players who look one to three moves ahead. */
function boardsOf(random: () => number): Game[] {
  const skill = { moves: 1 + Math.floor(random() * 3), evaluates: false, noise: 2 };
  let game = newGame(DEFAULT_RULES);
  const boards = [game];
  while (game.position.turn) {
    game = playAll(game, chooseBySkill(game, skill, null, random));
    boards.push(game);
  }
  return boards;
}

/** How many uploads the grids of ordinary games need, and how often a game changes between emojis and Unicode. */
export async function emojis(): Promise<void> {
  const places = new Map(tilesInUploadOrder().map((tile, index) => [tileName(tile), index + 1]));
  const random = seededRandom(1);
  const games = Array.from({ length: GAMES }, () => boardsOf(random));
  const uploadsFor = (shown: (tile: Tile) => Tile): number[][] =>
    games.map((boards, index) =>
      boards.map((game) => {
        const tiles = gridTiles(game, index % 2 === 0 ? "south" : "north").flat();
        return Math.max(...tiles.map((tile) => places.get(tileName(shown(tile))) ?? 0));
      }),
    );
  const plain = uploadsFor(unmarked);
  for (const [name, uploads] of [
    ["emojis", plain.flat()],
    ["emojis and marks", uploadsFor((tile) => tile).flat()],
  ] as const) {
    const [half, most, nearlyAll] = [0.5, 0.9, 0.99].map((share) => percentile(uploads, share));
    report`Of ${uploads.length} boards, 50% have their ${name} after ${half} uploads of ${places.size}, 90% after ${most} and 99% after ${nearlyAll}`;
  }
  for (let uploaded = TILES_AT_A_TIME; uploaded <= 6 * TILES_AT_A_TIME; uploaded += TILES_AT_A_TIME) {
    const changes = plain.map(
      (needs) =>
        needs
          .map((need) => need <= uploaded)
          .filter((drawn, index, all) => index > 0 && drawn !== all[index - 1]).length,
    );
    report`With ${uploaded} uploaded, a game changes its kind of board ${mean(changes)} times, and ${100 * mean(changes.map((count) => Number(count > 1)))}% of games more than once`;
  }
}
