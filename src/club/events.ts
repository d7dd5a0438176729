// Events let a feature react to a lower one without being imported by it. listeners.ts lists who listens.

import type { Db } from "../db/database.js";
import type { Club, ClubEvent, Listener } from "./club.js";

/** The listener's `club.db` is the transaction in which the event was published. */
export function on<Payload>(
  event: ClubEvent<Payload>,
  run: (club: Club, payload: Payload) => Promise<unknown>,
): Listener {
  return { event, run };
}

/** Runs the event's listeners in order, inside `tx`, so that their changes are saved with it or not at all. */
export async function publish<Payload>(
  club: Club,
  tx: Db,
  event: ClubEvent<Payload>,
  payload: NoInfer<Payload>,
): Promise<void> {
  for (const listener of club.listeners)
    if (listener.event === event) await listener.run({ ...club, db: tx }, payload);
}
