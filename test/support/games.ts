import fc from "fast-check";
import { legalMoves, newGame, playAll, replay } from "../../src/kalah/game.js";
import { parsePosition } from "../../src/kalah/notation.js";
import { DEFAULT_RULES } from "../../src/kalah/rules.js";

export function gameOf(rules = {}, position = "start", moves = "") {
  const all = { ...DEFAULT_RULES, ...rules };
  return replay(
    { rules: all, startPosition: position === "start" ? null : parsePosition(position).value },
    moves,
  );
}

/** Enough choices to steer any game to its end. */
export const choices = fc.array(fc.nat(419), { minLength: 60, maxLength: 60 });

/** Every state of one game, from its start to its end. */
export function playOut(rules, picks) {
  const states = [newGame(rules)];
  for (let game = states[0]; game.position.turn; states.push(game)) {
    const legal = legalMoves(game);
    game = playAll(game, legal[picks[states.length % picks.length] % legal.length]);
  }
  return states;
}
