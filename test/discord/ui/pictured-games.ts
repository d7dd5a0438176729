import { legalMoves, playAll } from "../../../src/kalah/game.js";
import { gameOf } from "../../support/games.js";

export const PLAY_OUT = { finish: "play-out" };
export const OPENING = gameOf({}, "start", "CF");
export const CAPTURE = gameOf(PLAY_OUT, "2,0,0,0,1,1/5/1,1,1,4,1,1/5 S", "A");
export const SWEEP = gameOf(PLAY_OUT, "0,0,0,0,0,1/9/3,0,2,0,0,0/9 S", "F");
export const SWAP = gameOf({ opening: "pie" }, "start", "B*");
export const FULLEST = "18,18,18,18,18,18/20/18,18,18,18,18,18/19 S";

/** Plays on while `goOn` holds, always from the house nearest the store that gives another move, if any does. */
function greedy(start, goOn) {
  let game = start;
  while (game.position.turn && goOn(game)) {
    const options = legalMoves(game).map((move) => playAll(game, move));
    game = options.findLast(({ position }) => position.turn === game.position.turn) ?? options[0];
  }
  return game;
}

export const LONG_CHAIN = greedy(
  gameOf(PLAY_OUT, "6,5,4,3,2,1/0/9,9,9,9,9,9/9 S"),
  (game) => game.position.turn === "south",
);
export const LONG_GAME = greedy(gameOf({ ...PLAY_OUT, ending: "feeding" }, FULLEST), () => true);
