import type { Streak } from "../../../club/streaks/streaks.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Row } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots } from "../../ui/text.js";

/** One line for a finished daily puzzle. Null if there is nothing to say. */
export function streakLine({ t }: RenderOptions, { days, isMilestone, dmRefused }: Streak): string | null {
  if (days === 0) return null;
  const streak = isMilestone
    ? `🏅 ${t("milestone.earned", { milestones: t("streak.days", { count: days }) })}`
    : `🔥 ${t(days === 1 ? "streak.begun" : "streak.days", { count: days })}`;
  return joinWithDots(streak, dmRefused && `🔕 ${t("streak.refused-brief")}`);
}

/** One button, which opens the streak's own screen in a new private message. */
export function streakButton({ t }: RenderOptions): Row[number] {
  return button(formatId("streak"), t("button.streak"));
}
