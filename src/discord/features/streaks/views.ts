import type { StreakOverview } from "../../../club/streaks/overview.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { lines, timestamp } from "../../ui/text.js";

function reminderLine({ t, now }: RenderOptions, streak: StreakOverview, justAsked: boolean): string | false {
  const { reminds, dmRefused, alerts, running } = streak;
  if (dmRefused) return `🔕 ${t("streak.refused")}`;
  if (!reminds) return false;
  if (alerts === "none") return `🔕 ${t("streak.alerts-off")}`;
  const next = running && running.remindAt > now && timestamp(running.remindAt, "t");
  return lines(
    `🔔 ${next ? t("streak.reminds-at", { time: next }) : t("streak.reminds")}`,
    justAsked && t("streak.test-sent"),
  );
}

/** `justAsked` is true in the answer to Remind me. */
export function streakView(render: RenderOptions, streak: StreakOverview, justAsked: boolean): Message {
  const { t } = render;
  const { days, best, running, reminds, alerts, unnamed } = streak;
  return {
    content: lines(
      `### ${running ? `🔥 ${t("streak.days", { count: days })}` : t("streak.none")}`,
      best > days && t("streak.best", { count: best }),
      running
        ? t(running.solvedToday ? "streak.safe" : "streak.at-risk", { time: timestamp(running.endsAt, "f") })
        : t("streak.start"),
      reminderLine(render, streak, justAsked),
      unnamed && t("streak.unnamed"),
    ),
    rows: [
      [
        button(formatId("puzzle-daily"), t("puzzle.daily"), { style: "main" }),
        best > 0 &&
          button(
            formatId("streak-remind", Number(!reminds)),
            t(reminds ? "button.remind-off" : "button.remind-on"),
          ),
        reminds && alerts === "none" && button(formatId("preferences"), t("button.preferences")),
      ],
      [
        button(formatId("streak-unnamed", Number(!unnamed)), t(unnamed ? "button.named" : "button.unnamed")),
        button(formatId("pref-zone"), t("button.zone")),
      ],
    ],
  };
}

export function reminderWelcomeView({ t }: RenderOptions): Message {
  return {
    content: `🔔 ${t("streak.welcome")}`,
    rows: [[button(formatId("streak-remind", 0), t("button.remind-off"))]],
    silent: true,
  };
}

export function streakReminderView({ t }: RenderOptions, days: number, endsAt: number): Message {
  return {
    content: `🔥 ${t("streak.reminder", { count: days, time: timestamp(endsAt, "f") })}`,
    rows: [
      [
        button(formatId("puzzle-daily"), t("puzzle.daily"), { style: "main" }),
        button(formatId("streak-remind", 0), t("button.remind-off")),
      ],
    ],
  };
}
