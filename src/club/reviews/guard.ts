import type { Db } from "../../db/database.js";
import { statesOf } from "../../kalah/states.js";
import type { GameRecord } from "../games/record.js";
import { guardFor } from "../study/guard.js";

/** The positions of a finished game that the study board would refuse this person, by the moves made before each. */
export async function withheldFrom(db: Db, { game }: GameRecord, playerId: string): Promise<number[]> {
  const isGuarded = await guardFor(db, playerId);
  return statesOf(game).flatMap((state, made) => (isGuarded(state) ? made : []));
}
