import type { Profile } from "../../../club/profiles/profile.js";
import { isOnBoard, type RankedStanding } from "../../../club/ratings/leaderboard.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message } from "../../ui/message.js";
import { levelName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { escaped, joinWithDots, lines, small } from "../../ui/text.js";
import {
  lackText,
  rankMark,
  ratingText,
  recordText,
  shortGamesNote,
  unrankedText,
} from "./leaderboard-view.js";

const SHOWN_MEDALS = 12;
const TROPHIES = ["🏆", "🥈", "🥉"];

export async function profileView(
  render: RenderOptions,
  { id, name, isViewer }: { id: string; name: string; isViewer: boolean },
  profile: Profile,
): Promise<Message> {
  const { t } = render;
  const { server, global, puzzles, medals, trophies, bestLevel, record, chart, blocked } = profile;
  const standing = (label: string, entry: RankedStanding, tally: string): string => {
    const { rank } = entry;
    return lines(
      `${label}: ${joinWithDots(`**${ratingText(entry)}**`, rank !== null && t("profile.rank", { rank }), tally)}`,
      rank === null &&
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
      .map(({ rank, season }) => `${rankMark(rank)} ${t("ladder.season", { season })}`),
    medals.length > SHOWN_MEDALS && `+${medals.length - SHOWN_MEDALS}`,
  );
  const cups = joinWithDots(
    ...(trophies ?? []).map(
      (times, index) =>
        times > 0 &&
        (render.textMode ? t("profile.place", { place: index + 1, times }) : `${TROPHIES[index]} ×${times}`),
    ),
  );
  const main = server ?? global;
  const facts = lines(
    medals.length > 0 && podiums,
    cups !== "" && t("profile.trophies", { trophies: cups }),
    server && standing(t("choice.scope.server"), server, recordText(server)),
    global && standing(t("choice.scope.global"), global, recordText(global)),
    main
      ? t("profile.streak", { streak: main.streak, best: main.bestStreak })
      : t(profile.hasSeasons ? "profile.no-games-season" : "profile.no-games"),
    record && t("profile.record", { record: recordText(record) }),
    record && small(t("profile.record-key")),
    puzzles &&
      standing(
        t("choice.board.puzzles"),
        puzzles,
        t("puzzle.streak", { streak: puzzles.streak, best: puzzles.bestStreak }),
      ),
    bestLevel !== null && t("profile.level", { level: levelName(render, bestLevel) }),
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
  const plain = {
    content: lines(
      `### ${escaped(name)}`,
      facts,
      summary,
      profile.recomputing && t("ladder.recomputing"),
      main && small(t("ladder.key.rating")),
      shortGamesNote(render, [server, global]),
    ),
    rows: [
      [
        button(formatId("history", id, 0), t("button.history")),
        isViewer
          ? button(formatId("preferences"), t("button.preferences"))
          : button(formatId("block", id, Number(!blocked)), t(blocked ? "button.unblock" : "button.block")),
      ],
      [trophies && button(formatId("events"), t("button.past-events"))],
    ],
  };
  if (!picture || !summary) return plain;
  return {
    ...plain,
    files: [{ name: "rating.png", data: picture, description: summary }],
    withoutPicture: plain,
  };
}
