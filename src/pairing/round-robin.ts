import type { Pairing, Round } from "./table.js";

/**
 * One round (from 1) by the circle method. In an odd field somebody rests each round, for no points.
 * Whoever was to meet a withdrawn player gets a bye.
 */
export function pairRoundRobin(
  playerIds: readonly string[],
  round: number,
  withdrawn: ReadonlySet<string>,
): Round {
  const circle = playerIds.length - 1 + (playerIds.length % 2);
  const at = (offset: number): string | undefined => playerIds[(round - 1 + offset + circle) % circle];
  const hub = playerIds[circle];
  const meetings = [round % 2 === 0 ? [hub, at(0)] : [at(0), hub]];
  for (let step = 1; step <= circle / 2; step++) {
    meetings.push(step % 2 === 0 ? [at(step), at(-step)] : [at(-step), at(step)]);
  }

  const pairings: Pairing[] = [];
  const byeIds: string[] = [];
  for (const [firstId, secondId] of meetings) {
    if (firstId === undefined || secondId === undefined) continue;
    const present = [firstId, secondId].filter((id) => !withdrawn.has(id));
    if (present.length === 2) pairings.push({ firstId, secondId });
    else byeIds.push(...present);
  }
  return { pairings, byeIds };
}
