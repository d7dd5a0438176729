import type { Club } from "../club.js";
import type { Programme } from "../servers/programme.js";

/** Asks for the recap of the week that began on the day `monday`, and says whether there is one. Call it in a transaction. */
export async function postRecap(_club: Club, _programme: Programme, _monday: number): Promise<boolean> {
  return false;
}
