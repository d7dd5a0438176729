import { isForced, puzzleById } from "../../../../src/club/puzzles/collection.js";
import { gameIdOf } from "../../../support/harness.js";

export const puzzleOn = (message) => puzzleById(gameIdOf(message));
export const press = async (player, id) => player.send(await player.type("/kalah help"), id);
export const open = (player, { id }) => press(player, `puzzle:${id}`);

export async function solve(player, message) {
  for (const { move } of puzzleOn(message).steps.filter((step) => !isForced(step)))
    await player.click(message, move);
  return message;
}

export const fail = (player, message) =>
  player.click(message, Object.keys(puzzleOn(message).steps[0].wrong)[0]);
