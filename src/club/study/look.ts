import type { Game } from "../../kalah/game.js";
import { succeed } from "../../kalah/result.js";
import type { Club, Person } from "../club.js";
import { type ClubResult, refuse } from "../refusal.js";
import { guardFor } from "./guard.js";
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

/** The running games are read at every click, since one may have begun or moved on since the last. */
export async function lookAt(
  club: Club,
  { person, serverId }: { person: Person; serverId: string | null },
  study: Study,
  { deeper }: { deeper: boolean },
): Promise<ClubResult<StudyBoard>> {
  const game = gameAt(study);
  const guard = await guardFor(club.db, person.id);
  if (guard(game)) return refuse("own-game");
  const [values, choices] = await Promise.all([
    game.position.turn && valuesOf(club, person, game, { guard, deeper }),
    choicesIn(club.db, serverId, game),
  ]);
  return succeed({ study, game, values, choices });
}
