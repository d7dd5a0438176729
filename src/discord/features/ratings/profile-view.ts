import type { Profile } from "../../../club/profiles/profile.js";
import { isOnBoard, type RankedStanding } from "../../../club/ratings/leaderboard.js";
import { MILESTONE_DAYS } from "../../../club/streaks/streaks.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message } from "../../ui/message.js";
import { levelName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { escaped, joinWithDots, lines, ratingText, small, unbroken } from "../../ui/text.js";
import { lackText, rankMark, recordText, shortGamesNote, unrankedText } from "./leaderboard-view.js";
import { coachButton, findGameButton } from "./play-buttons.js";

const SHOWN_MEDALS = 12;
const TROPHIES = ["🏆", "🥈", "🥉"];

/** Whether the global standing would only repeat the server's, as it does for somebody who plays in one server. */
function repeats(global: RankedStanding, server: RankedStanding | null): boolean {
  return server !== null && global.rank === null && recordText(global) === recordText(server);
}

const RESULTS = ["won", "drawn", "lost"] as const;

export function resultsText({ t }: RenderOptions, games: Record<(typeof RESULTS)[number], number>): string {
  return joinWithDots(
    ...RESULTS.map(
      (result) => games[result] > 0 && unbroken(t(`profile.${result}`, { games: games[result] })),
    ),
  );
}

function milestonesLine({ t }: RenderOptions, { milestones, streak }: Profile): string | false {
  const earned = joinWithDots(
    ...(["chain", "comeback"] as const).map(
      (kind) => milestones.includes(kind) && unbroken(t(`milestone.${kind}`)),
    ),
    (streak?.best ?? 0) >= MILESTONE_DAYS && unbroken(t("streak.days", { count: MILESTONE_DAYS })),
  );
  return earned !== "" && `🏅 ${earned}`;
}

export async function profileView(
  render: RenderOptions,
  { id, name, isViewer }: { id: string; name: string; isViewer: boolean },
  profile: Profile,
): Promise<Message> {
  const { t } = render;
  const { server, global, puzzles, medals, trophies, bestLevel, record, chart, blocked, streak } = profile;
  const main = server ?? global;
  const hasStreak = streak !== null && streak.best > 0;
  // Only one missing rank is explained, so that a newcomer's profile stays short.
  const explained = [main, puzzles].find((entry) => entry?.rank === null);
  const standing = (label: string, entry: RankedStanding, tally: string | false): string => {
    const { rank } = entry;
    const place = rank !== null && unbroken(t("profile.rank", { rank }));
    return lines(
      joinWithDots(`${label} **${ratingText(entry)}**`, place, tally),
      entry === explained &&
        small(
          isOnBoard(entry)
            ? lackText(render, entry)
            : t("profile.unranked", { why: unrankedText(render, entry, { finished: false }) }),
        ),
    );
  };
  const podiums = joinWithDots(
    ...medals
      .slice(0, SHOWN_MEDALS)
      .map(({ rank, season }) => unbroken(`${rankMark(rank)} ${t("ladder.season", { season })}`)),
    medals.length > SHOWN_MEDALS && `+${medals.length - SHOWN_MEDALS}`,
  );
  const cups = joinWithDots(
    ...(trophies ?? []).map(
      (times, index) =>
        times > 0 &&
        (render.textMode ? t("profile.place", { place: index + 1, times }) : `${TROPHIES[index]} ×${times}`),
    ),
  );
  const facts = lines(
    medals.length > 0 && podiums,
    cups !== "" && t("profile.trophies", { trophies: cups }),
    !main && t(profile.hasSeasons ? "profile.no-games-season" : "profile.no-games"),
    server && standing(t("choice.board.rating"), server, resultsText(render, server)),
    global &&
      !repeats(global, server) &&
      standing(t("choice.scope.global"), global, resultsText(render, global)),
    record && t("profile.record", { record: resultsText(render, record) }),
    main && main.bestStreak > 1 && t("profile.streak", { streak: main.streak, best: main.bestStreak }),
    puzzles &&
      standing(
        t("choice.board.puzzles"),
        puzzles,
        puzzles.bestStreak > 1 &&
          unbroken(t("puzzle.streak", { streak: puzzles.streak, best: puzzles.bestStreak })),
      ),
    hasStreak && `🔥 ${t("profile.daily", { days: streak.days, best: streak.best })}`,
    bestLevel !== null && `🏅 ${t("profile.level", { level: unbroken(levelName(render, bestLevel)) })}`,
    milestonesLine(render, profile),
  );
  // Imported lazily, because the canvas library is large and many processes never need it.
  const picture =
    chart.length > 1 && !render.textMode
      ? await (await import("../../ui/art/charts.js")).ratingChart(chart)
      : null;
  const rounded = chart.map(Math.round);
  const summary =
    chart.length > 1 &&
    t("profile.chart", {
      count: chart.length - 1,
      from: rounded[0] ?? 0,
      to: rounded.at(-1) ?? 0,
      low: Math.min(...rounded),
      high: Math.max(...rounded),
    });
  const text = (chartInWords: string | false): string =>
    lines(
      `### ${escaped(name)}`,
      facts,
      chartInWords,
      profile.recomputing && t("ladder.recomputing"),
      shortGamesNote(render, [main]),
    );
  const plain = {
    content: text(summary),
    rows: [
      [
        button(formatId("history", id, 0), t("button.history")),
        isViewer
          ? button(formatId("preferences"), t("button.preferences"))
          : button(formatId("block", id, Number(!blocked)), t(blocked ? "button.unblock" : "button.block")),
        isViewer && hasStreak && button(formatId("streak"), t("button.streak")),
      ],
      [
        isViewer && !main?.rank && findGameButton(render),
        isViewer && coachButton(render),
        trophies && button(formatId("events"), t("button.past-events")),
      ],
    ],
  };
  if (!picture || !summary) return plain;
  return {
    ...plain,
    content: text(false),
    files: [{ name: "rating.png", data: picture, description: summary }],
    withoutPicture: plain,
  };
}
