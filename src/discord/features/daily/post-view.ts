import type { DailyPost, SolverGroup } from "../../../club/daily/results.js";
import type { Credit } from "../../../club/players/credits.js";
import { dailyPuzzle } from "../../../club/puzzles/schedule.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message } from "../../ui/message.js";
import { type Named, nameAmong } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { lines } from "../../ui/text.js";
import { questionText } from "../puzzles/views.js";
import { dailyTitle, withSquares } from "./parts.js";

/** What the names may take together, so that the board fits within Discord's limits on text and on emojis. */
const ROOM = { characters: 420, emojis: 20 };

const asNamed = ({ id, ...names }: Credit): Named => ({ playerId: id, ...names });

function groupLines(render: RenderOptions, groups: readonly SolverGroup[]): string[] {
  const { t, textMode } = render;
  const everybody = groups.flatMap(({ named }) => named.map(asNamed));
  let taken = "";
  const fits = (name: string): boolean => {
    const all = taken + name;
    const emojis = all.match(/\p{Extended_Pictographic}|\p{Regional_Indicator}|\u20e3/gu)?.length ?? 0;
    if (all.length > ROOM.characters || emojis > ROOM.emojis) return false;
    taken = all;
    return true;
  };
  return groups.map(({ tries, size, named }) => {
    const shown = named.map((credit) => nameAmong(render, asNamed(credit), everybody)).filter(fits);
    const [names, more] = [shown.join(", "), size - shown.length];
    const who = !names
      ? t("daily.people", { count: size })
      : more > 0
        ? t("daily.and-more", { names, more })
        : names;
    return withSquares(render, tries - 1, true, textMode ? t("daily.group", { tries, who }) : who);
  });
}

function yesterdayLines(render: RenderOptions, { yesterday }: DailyPost): string[] {
  if (!yesterday) return [];
  const { solved, groups } = yesterday;
  if (!solved) return [render.t("daily.yesterday-nobody")];
  const count = groups.reduce((sum, { size }) => sum + size, 0);
  // All who solved it may have deleted their data since.
  return count > 0 ? [render.t("daily.yesterday", { count }), ...groupLines(render, groups)] : [];
}

export function dailyPostView(render: RenderOptions, post: DailyPost): Message {
  const { t } = render;
  const { day, solvers, streak, yesterday } = post;
  return {
    content: lines(
      ...yesterdayLines(render, post),
      streak > 0 && `🔥 ${t("daily.server-streak", { count: streak })}`,
      `### 🧩 ${dailyTitle(render, day)}`,
      questionText(render, { puzzle: dailyPuzzle(day), state: "open", step: 0 }),
      solvers > 0 ? `✅ ${t("daily.solvers", { count: solvers })}` : t("daily.be-first"),
    ),
    rows: [
      [
        button(formatId("daily", day), t("button.solve"), { style: "good" }),
        yesterday && button(formatId("daily-solution", day - 1), t("button.daily-yesterday")),
      ],
    ],
    silent: true,
  };
}
