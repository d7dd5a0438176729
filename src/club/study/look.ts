import type { Game } from "../../kalah/game.js";
import type { Club, Person } from "../club.js";
import { type Comment, commentOn } from "./comment.js";
import { guardFor, spoiledBy } from "./guard.js";
import { choicesIn, type PlayedMove } from "./openings.js";
import { gameAt, type Study } from "./study.js";
import { type Appraisal, guarded, valuesOf } from "./values.js";

/** Everything that a study board shows. */
export interface StudyBoard {
  readonly study: Study;
  readonly game: Game;
  /** Null once the game is over. */
  readonly values: Appraisal | null;
  readonly comment: Comment | null;
  readonly choices: readonly PlayedMove[];
}

export async function lookAt(
  club: Club,
  { person, serverId }: { person: Person; serverId: string | null },
  study: Study,
  { deeper }: { deeper: boolean },
): Promise<StudyBoard> {
  const game = gameAt(study);
  const [values, choices] = await Promise.all([
    game.position.turn && valuesOf(club, person, game, { deeper, serverId }),
    choicesIn(club.db, serverId, game),
  ]);
  const comment =
    values && !values.findings ? null : await commentOn(club, person, study, values?.findings ?? null);
  const guard = await guardFor(club, person.id, serverId);
  const isSpoiled = comment && (guard(game, "values") || spoiledBy(guard, comment.game, comment.lines));
  return {
    study,
    game,
    values: values && guarded(guard, game, values),
    comment: isSpoiled ? null : comment,
    choices,
  };
}
