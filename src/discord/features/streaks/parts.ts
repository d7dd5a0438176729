import type { Streak } from "../../../club/streaks/streaks.js";
import type { Row } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";

/** One line for a finished daily puzzle. Null if there is nothing to say. */
export function streakLine(_render: RenderOptions, _streak: Streak): string | null {
  return null;
}

/** One button, which opens the streak's own screen in a new private message. */
export function streakButton(_render: RenderOptions, _streak: Streak): Row[number] {
  return false;
}
