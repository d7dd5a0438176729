// An id is not a permission, because a client can send any button's id from any message. Each feature's
// permissions.ts says who may use its ids, and where. What depends on the state of play is decided later, under a lock.

import { succeed } from "../kalah/result.js";
import type { Club, Person, Place } from "./club.js";
import type { ClubResult } from "./refusal.js";

/** Who asks, and from where. */
export interface Actor {
  readonly person: Person;
  readonly place: Place;
  /** Whether they have Manage Server in that place, as Discord has just reported it. */
  readonly managesServer: boolean;
}

export type Named = "game" | "challenge" | "tournament" | "terms" | "puzzle";

export interface Permission<Names extends Named | null = Named | null, Found extends object = object> {
  /** What the id stands for. Null if there is no id to check. */
  readonly names: Names;
  /** Refuses, or returns what it has read, so that nobody needs to read it again. */
  check(club: Club, actor: Actor, id: string): Promise<ClubResult<Found>> | ClubResult<Found>;
}

/** For what is public, and for what concerns only the person who asks. */
export const anybody: Permission<null> = { names: null, check: () => succeed({}) };
