import type { Podium } from "../../../club/ratings/seasons.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message } from "../../ui/message.js";
import { nameAmong } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { lines, small } from "../../ui/text.js";
import { entryLine } from "./leaderboard-view.js";

export function seasonPodiumView(
  render: RenderOptions,
  { season, entries, moreTied, recomputing }: Podium,
): Message {
  const { t } = render;
  const hasPodium = entries.length > 0;
  return {
    content: lines(
      `### ${t("podium.title", { season })}`,
      ...entries.map((entry) => entryLine("rating", entry, nameAmong(render, entry, entries))),
      moreTied && t("podium.more"),
      !hasPodium && t("ladder.empty-season"),
      recomputing && t("ladder.recomputing"),
      "",
      t("podium.next", { season: season + 1 }),
      hasPodium && small(t("ladder.key.rating")),
    ),
    rows: [[hasPodium && button(formatId("season-table", season), t("button.season-table"))]],
  };
}
