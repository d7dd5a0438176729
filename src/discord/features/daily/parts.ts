import { TRIES } from "../../../club/daily/attempts.js";
import { numberOf } from "../../../club/puzzles/schedule.js";
import { weekdayOf } from "../../../club/times/calendar.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots } from "../../ui/text.js";

// What the daily puzzle's messages have in common.

const LEVELS = ["easy", "easy", "medium", "medium", "hard", "hard", "hardest"] as const;

export function dailyTitle({ t }: RenderOptions, day: number): string {
  const level = LEVELS[weekdayOf(day)] ?? "easy";
  return joinWithDots(t("daily.title", { number: numberOf(day) }), t(`daily.level.${level}`));
}

/** A square for each try, and then the same in words. Text mode has only the words. */
export function withSquares(
  { textMode }: RenderOptions,
  misses: number,
  solved: boolean,
  words: string,
): string {
  return textMode
    ? words
    : `${"🟥".repeat(misses)}${solved ? "🟩" : ""}${"⬜".repeat(TRIES - misses - Number(solved))} ${words}`;
}
