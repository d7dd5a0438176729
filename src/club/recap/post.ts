import type { Club } from "../club.js";
import { addProgrammePost, type Programme } from "../servers/programme.js";
import { subjectOf } from "../subjects.js";
import { recapOf } from "./recap.js";

/** A recap's message stores no facts, so that a void or a deletion counts until the moment that it is posted. */
export interface RecapOptions {
  readonly monday: number;
  readonly askedAt: number;
}

/** Asks for the recap of the week that began on the day `monday`, and says whether there is one. Call it in a transaction. */
export async function postRecap(club: Club, programme: Programme, monday: number): Promise<boolean> {
  if (!(await recapOf(club, programme, monday))) return false;
  const subject = subjectOf("recap", programme.id);
  const options: RecapOptions = { monday, askedAt: club.now() };
  await addProgrammePost(club, programme, { id: `${subject}:${monday}`, subject, view: "recap", options });
  return true;
}
