import type { Db } from "../../db/database.js";
import { FORMATS } from "../../pairing/formats.js";
import { DAY } from "../club.js";
import type { Tournament, TournamentChange } from "./record.js";
import { beginTournament } from "./rounds.js";

export const MAX_WAIT_FOR_START = 7 * DAY;

export function startsByItself({ state, startsAt, entrants, format }: Tournament): boolean {
  return state === "open" && startsAt !== null && entrants.length >= FORMATS[format].minEntrants;
}

/** It may be called early, and then only says when to look again. */
export async function stepWhileOpen(tx: Db, tournament: Tournament, now: number): Promise<TournamentChange> {
  const dueAt = tournament.startsAt ?? tournament.createdAt + MAX_WAIT_FOR_START;
  if (now < dueAt) return { dueAt };
  return startsByItself(tournament) ? beginTournament(tx, tournament, now) : { state: "cancelled" };
}
