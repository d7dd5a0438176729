import type { Game } from "../../kalah/game.js";
import type { Club, Person } from "../club.js";
import { choicesIn, type PlayedMove } from "./openings.js";
import { gameAt, type Study } from "./study.js";
import { type Appraisal, valuesOf } from "./values.js";

/** Everything that a study board shows. */
export interface StudyBoard {
  readonly study: Study;
  readonly game: Game;
  /** Null once the game is over. */
  readonly values: Appraisal | null;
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
    game.position.turn && valuesOf(club, person, game, { deeper }),
    choicesIn(club.db, serverId, game),
  ]);
  return { study, game, values, choices };
}
