import type { Club } from "../club.js";
import type { Programme } from "../servers/programme.js";

/** Asks for the post of this day's puzzle. Call it in a transaction, once for each server and day. */
export async function postDaily(_club: Club, _programme: Programme, _day: number): Promise<void> {}
