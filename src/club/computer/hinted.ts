import type { Finding } from "../../engine/findings.js";
import { judgeMoves, type MoveReview } from "../../engine/verdicts.js";
import type { GameRecord } from "../games/record.js";

/**
 * The verdicts on a stored game. A move that followed a hint is not the player's own, so it is no mistake of theirs,
 * and has no lines that could make it their find. Its values stay, because they say how the game went.
 */
export function judgeGame(
  { game, moves, hinted }: Pick<GameRecord, "game" | "moves" | "hinted">,
  findings: readonly Finding[],
): MoveReview[] {
  return judgeMoves(game, findings).map((move, index) => {
    if (!hinted?.includes(moves.slice(0, index + 1))) return move;
    const { lines: _lines, ...verdict } = move;
    return { ...verdict, mistake: false, hint: move.mistake ? "wrong" : "followed" };
  });
}
