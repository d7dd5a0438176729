import type { Placing } from "../../club/leaderboard.js";
import type { Profile } from "../../club/profile.js";
import { formatId } from "../ids.js";
import { button, type Look, type Message } from "../message.js";
import { dotted, escaped, lines, small } from "../text.js";
import { ratingText, recordText } from "./leaderboard.js";
import { levelName } from "./names.js";

export async function profileView(
  look: Look,
  { id, name, isViewer }: { id: string; name: string; isViewer: boolean },
  profile: Profile,
): Promise<Message> {
  const { t } = look;
  const { server, global, puzzles, bestLevel, record, chart, blocked } = profile;
  const standing = (label: string, placing: Placing, tally: string): string =>
    `${label}: ${dotted(`**${ratingText(placing)}**`, placing.rank !== null && t("profile.rank", { rank: placing.rank }), tally)}`;
  const main = server ?? global;
  const facts = lines(
    server && standing(t("choice.scope.server"), server, recordText(server)),
    global && standing(t("choice.scope.global"), global, recordText(global)),
    main ? t("profile.streak", { streak: main.streak, best: main.bestStreak }) : t("profile.no-games"),
    record && t("profile.record", { record: recordText(record) }),
    puzzles &&
      standing(
        t("choice.board.puzzles"),
        puzzles,
        t("puzzle.streak", { streak: puzzles.streak, best: puzzles.bestStreak }),
      ),
    bestLevel !== null && t("profile.level", { level: levelName(look, bestLevel) }),
  );
  // The drawing library is large, and many a process never needs it.
  const picture =
    chart.length > 1 && !look.textMode ? await (await import("../art/charts.js")).ratingChart(chart) : null;
  return {
    content: lines(`### ${escaped(name)}`, facts, main && small(t("ladder.key.rating"))),
    files: picture ? [{ name: "rating.png", data: picture }] : [],
    rows: [
      [
        button(formatId("history", id, 0), t("button.history")),
        isViewer
          ? button(formatId("preferences"), t("button.preferences"))
          : button(formatId("block", id, Number(!blocked)), t(blocked ? "button.unblock" : "button.block")),
      ],
    ],
  };
}
