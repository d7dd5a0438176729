import { succeed } from "../../kalah/result.js";
import { type Club, MINUTE, SECOND } from "../club.js";
import type { ClubResult } from "../refusal.js";
import { type Cost, spend } from "./allowance.js";
import { FairQueue } from "./queue.js";

/** What costly work competes for. Threads and memory belong to the process, so these queues do too. */
const QUEUES = {
  // The engine divides its time among all its searches, so many may run. A click waits for each, so none waits long.
  engine: new FairQueue({ slots: 24, placesEach: 2, maxWaitMs: SECOND }),
  // A small host has the memory for one of each of these.
  painter: new FairQueue({ slots: 1, placesEach: 1, maxWaitMs: MINUTE }),
  database: new FairQueue({ slots: 1, placesEach: 1, maxWaitMs: 2 * MINUTE }),
};

export interface CostlyWork extends Cost {
  readonly uses: keyof typeof QUEUES;
}

/** Does costly work when it is the person's turn, and charges it to their allowance. A refusal costs nothing. */
export async function inTurn<T>(
  club: Club,
  personId: string,
  cost: CostlyWork,
  work: () => Promise<T>,
): Promise<ClubResult<T>> {
  const turn = await QUEUES[cost.uses].enter(personId);
  if (!turn.ok) return turn;
  try {
    const spent = await spend(club, personId, cost);
    return spent.ok ? succeed(await work()) : spent;
  } finally {
    turn.value();
  }
}

/** The same for work that nobody asked for. The bot queues as one more person, and has no allowance to spend. */
export async function inBotsTurn<T>(
  uses: CostlyWork["uses"],
  work: () => Promise<T>,
): Promise<ClubResult<T>> {
  const turn = await QUEUES[uses].enter("bot");
  return turn.ok ? succeed(await work().finally(turn.value)) : turn;
}
