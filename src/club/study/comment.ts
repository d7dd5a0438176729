import { temptingMove } from "../../engine/lines.js";
import { isWorse } from "../../engine/study.js";
import { CLEAR_COST, matters } from "../../engine/verdicts.js";
import { winningMove } from "../../kalah/finish.js";
import { type Game, legalMoves, type Move } from "../../kalah/game.js";
import { type Lines, reasonFor } from "../../kalah/reasons/reasons.js";
import type { Club, Person } from "../club.js";
import { gameAt, type Study } from "./study.js";
import { type Findings, linesOf, valuesOf } from "./values.js";

/** The one move that a study board explains: the last if it was a mistake, and otherwise the best. */
export interface Comment {
  readonly about: "mistake" | "best";
  /** The position in which the move is made. */
  readonly game: Game;
  readonly lines: Lines;
  /** Whether it is only an estimate that the move is a mistake, or that it is best. */
  readonly guess: boolean;
}

async function compared(
  club: Club,
  person: Person,
  { about, game, played }: Pick<Comment, "about" | "game"> & { played: Move | null },
  { moves, best, line: [better] }: Findings,
): Promise<Comment | null> {
  const worse = moves.find(({ move }) => move === played);
  if (!worse || !better || worse.move === better || !isWorse(worse, best)) return null;
  const proven = best.exact && worse.exact;
  const isClear = proven || best.value - worse.value >= CLEAR_COST;
  if (about === "mistake" && !(isClear && matters(best.value, worse.value, proven))) return null;
  const lines = await linesOf(club, person, { game, played: worse.move, better, proven });
  return lines && { about, game, lines, guess: about === "best" ? !best.exact : !proven };
}

/** The last move is judged by the values that its own board shows, so a move that was green there is no mistake. */
async function mistakeIn(club: Club, person: Person, study: Study): Promise<Comment | null> {
  if (study.made === 0) return null;
  const made = study.made - 1;
  const game = gameAt({ ...study, made });
  if (legalMoves(game).length === 1) return null;
  const { findings } = await valuesOf(club, person, game, { deeper: false });
  return (
    findings && compared(club, person, { about: "mistake", game, played: study.moves.charAt(made) }, findings)
  );
}

/** `findings` are those of the board's position, or null if the game is over. The caller must ask the guard. */
export async function commentOn(
  club: Club,
  person: Person,
  study: Study,
  findings: Findings | null,
): Promise<Comment | null> {
  const mistake = await mistakeIn(club, person, study);
  const game = gameAt(study);
  // The board says of a win at once that it is one, which is reason enough.
  if (mistake || !findings || winningMove(game)) return mistake;
  const played = temptingMove(game, findings.best.move);
  const best = await compared(club, person, { about: "best", game, played }, findings);
  return best && reasonFor(game, best.lines) ? best : null;
}
