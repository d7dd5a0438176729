import { LimitedCollection } from "discord.js";
import { MINUTE } from "../../../club/club.js";
import type { Attempt } from "../../../club/puzzles/attempts.js";
import type { ClubResult } from "../../../club/refusal.js";

interface Tap {
  readonly at: number;
  readonly result: Promise<ClubResult<Attempt>>;
}

/** A click later than this is no double tap, and its answer does not repeat the change of rating. */
const DOUBLE_TAP_MS = MINUTE;
const MAX_REMEMBERED = 1000;

/** Taps need not be stored in the database, because all clicks on a message reach the same process. */
const taps = new LimitedCollection<string, Tap>({ maxSize: MAX_REMEMBERED });

/** If a tap on this screen has just ended the puzzle, another gets the same answer, whichever house it hit. */
export function answerOnce(
  screen: string,
  now: number,
  answer: () => Promise<ClubResult<Attempt>>,
): Promise<ClubResult<Attempt>> {
  const earlier = taps.get(screen);
  const recent = earlier && now - earlier.at < DOUBLE_TAP_MS ? earlier : null;
  const result = recent
    ? recent.result.then((first) => (first.ok && first.value.justEnded ? first : answer()), answer)
    : answer();
  taps.set(screen, { at: recent?.at ?? now, result });
  return result;
}
