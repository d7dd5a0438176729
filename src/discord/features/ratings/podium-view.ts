import { MOVES_OF_REAL_GAME } from "../../../club/games/turns.js";
import { GAMES_FOR_TITLE } from "../../../club/ratings/places.js";
import type { Podium } from "../../../club/ratings/seasons.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message } from "../../ui/message.js";
import { nameAmong } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { lines, small } from "../../ui/text.js";
import { entryLine, keyText } from "./leaderboard-view.js";
import { findGameButton } from "./play-buttons.js";

const NAMED_CHAMPIONS = 3;

/** Says who is champion, but only if somebody in first place has played too little for the title. */
function titleLine(render: RenderOptions, { entries, champions }: Podium): string | null {
  const winners = entries.filter(({ rank }) => rank === 1);
  if (winners.every((winner) => champions.some(({ playerId }) => playerId === winner.playerId))) return null;
  if (champions.length === 0) return render.t("podium.no-champion", { games: GAMES_FOR_TITLE });
  const names = champions
    .slice(0, NAMED_CHAMPIONS)
    .map((champion) => nameAmong(render, champion, [...entries, ...champions]));
  if (champions.length > NAMED_CHAMPIONS) names.push(`+${champions.length - NAMED_CHAMPIONS}`);
  return render.t("podium.champion", { names: names.join(", "), games: GAMES_FOR_TITLE });
}

export function seasonPodiumView(render: RenderOptions, podium: Podium): Message {
  const { season, entries, moreTied, recomputing } = podium;
  const { t } = render;
  const title = titleLine(render, podium);
  const hasPodium = entries.length > 0;
  return {
    content: lines(
      `### ${t("podium.title", { season })}`,
      ...entries.map((entry) => entryLine("rating", entry, nameAmong(render, entry, entries))),
      moreTied && t("podium.more"),
      title,
      title !== null &&
        entries.some(({ rank, shortGames }) => rank === 1 && shortGames > 0) &&
        small(t("podium.short-games", { moves: MOVES_OF_REAL_GAME })),
      !hasPodium && t("ladder.empty-season"),
      recomputing && t("ladder.recomputing"),
      hasPodium && small(keyText(render, "rating", entries)),
      "",
      t("podium.next", { season: season + 1 }),
    ),
    rows: [
      [
        findGameButton(render),
        hasPodium && button(formatId("season-table", season), t("button.season-table")),
      ],
    ],
  };
}
