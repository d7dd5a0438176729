import {
  LEADERBOARD_KINDS,
  type Leaderboard,
  type LeaderboardKind,
  type Placing,
} from "../../../club/ratings/leaderboard.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message, pager } from "../../ui/message.js";
import { named } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { dotted, lines, points, small } from "../../ui/text.js";

const MEDALS = ["🥇", "🥈", "🥉"];

/** A medal, or the number as inline code of about a medal's width. */
export function rankMark(rank: number): string {
  return MEDALS[rank - 1] ?? `\`${String(rank).padStart(2, "\u00a0")}\``;
}

export function ratingText({ score, provisional }: Placing): string {
  return `${Math.round(score)}${provisional ? "?" : ""}`;
}

export function recordText({ won, drawn, lost }: { won: number; drawn: number; lost: number }): string {
  return `${won}-${drawn}-${lost}`;
}

function figures(board: LeaderboardKind, placing: Placing): string {
  if (board === "puzzles") return dotted(ratingText(placing), `✓ ${placing.won}`);
  return dotted(board === "rating" ? ratingText(placing) : points(placing.score), recordText(placing));
}

export function leaderboardView(
  render: RenderOptions,
  data: Leaderboard,
  { inServer }: { inServer: boolean } = { inServer: true },
): Message {
  const { t } = render;
  const { serverId, board, season, seasons, page, pages, placings, own } = data;
  const scope = serverId === null ? "global" : "server";
  const showsSeasons = board === "rating" && seasons > 1;
  const idOf = (change: {
    scope?: string;
    board?: LeaderboardKind;
    season?: number;
    page?: number;
  }): string =>
    formatId("ladder", change.scope ?? scope, change.board ?? board, change.season ?? 0, change.page ?? 0);
  const ownRankLine = own?.rank
    ? t("ladder.own", { name: named(render, own.name), rank: own.rank, figures: figures(board, own) })
    : t(own ? "ladder.unlisted" : "ladder.unplaced");
  const other = scope === "global" ? "server" : "global";
  return {
    content: lines(
      `### ${dotted(t(`choice.scope.${scope}`), t(`choice.board.${board}`), showsSeasons && t("ladder.season", { season }))}`,
      ...placings.map(
        (placing) =>
          `${rankMark(placing.rank ?? 0)} ${named(render, placing.name)} ${figures(board, placing)}`,
      ),
      placings.length === 0 && t(scope === "global" ? "ladder.empty-global" : "ladder.empty"),
      "",
      ownRankLine,
      small(
        dotted(
          pages > 1 && t("page", { page: page + 1, pages }),
          t(`ladder.key.${board === "rating" || board === "puzzles" ? board : "points"}`),
        ),
      ),
    ),
    rows: [
      pager(render, data, (to) => idOf({ season, page: to })),
      LEADERBOARD_KINDS.filter((each) => each !== board).map((each) =>
        button(idOf({ board: each }), t(`choice.board.${each}`)),
      ),
      [
        inServer && button(idOf({ scope: other }), t(`choice.scope.${other}`)),
        scope === "global" &&
          !own?.rank &&
          button(formatId("pref-listed", 1), t("button.list-me"), { style: "good" }),
        showsSeasons &&
          season > 1 &&
          button(idOf({ season: season - 1 }), t("ladder.season", { season: season - 1 })),
        showsSeasons &&
          season < seasons &&
          button(idOf({ season: season + 1 }), t("ladder.season", { season: season + 1 })),
      ],
    ],
  };
}
