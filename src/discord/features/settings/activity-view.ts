import type { Week } from "../../../club/servers/activity.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, small } from "../../ui/text.js";

/** `weeks` runs up to the present one. */
export async function activityView(render: RenderOptions, weeks: readonly Week[]): Promise<Message> {
  const { t, language } = render;
  const title = `### ${t("activity.title")}`;
  const rows = [[button(formatId("settings"), t("button.previous"))]];
  const first = weeks.findIndex(({ games }) => games > 0);
  if (first < 0) return { content: lines(title, t("activity.none", { weeks: weeks.length })), rows };

  // Not Discord's timestamps, which west of Greenwich would show each Monday as a Sunday.
  const dates = new Intl.DateTimeFormat(language, { day: "numeric", month: "short", timeZone: "UTC" });
  const named = weeks.map((week) => ({ ...week, label: dates.format(week.startsAt) }));
  const figures = named
    .slice(first)
    .reverse()
    .map(({ label, games, practice, players }, age) => {
      const played = t("activity.games", { count: games }) + (practice > 0 ? ` (${practice} 🤖)` : "");
      const week = age === 0 ? t("activity.so-far", { date: label }) : label;
      return joinWithDots(`**${week}**`, played, t("lobby.players", { count: players }));
    });
  // Imported lazily, because the canvas library is large and many processes never need it.
  const chart =
    render.painter && !render.textMode && (await (await import("../../ui/art/charts.js")).weeksChart(named));
  return {
    lead: chart
      ? [title, { picture: { name: "weeks.png", data: chart, description: t("activity.chart") } }]
      : [title],
    content: lines(chart && small(t("activity.legend")), ...figures, small(t("activity.key"))),
    rows,
  };
}
