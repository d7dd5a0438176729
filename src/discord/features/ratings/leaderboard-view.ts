import {
  LEADERBOARD_KINDS,
  type Leaderboard,
  type LeaderboardKind,
  type RankedStanding,
} from "../../../club/ratings/leaderboard.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message, pager } from "../../ui/message.js";
import { nameAmong } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, points, small } from "../../ui/text.js";

const MEDALS = ["🥇", "🥈", "🥉"];

/** A medal, or the number as inline code of about a medal's width. */
export function rankMark(rank: number): string {
  return MEDALS[rank - 1] ?? `\`${String(rank).padStart(2, "\u00a0")}\``;
}

export function ratingText({ score, provisional }: Pick<RankedStanding, "score" | "provisional">): string {
  return `${Math.round(score)}${provisional ? "?" : ""}`;
}

export function recordText({ won, drawn, lost }: { won: number; drawn: number; lost: number }): string {
  return `${won}-${drawn}-${lost}`;
}

function figures(kind: LeaderboardKind, entry: RankedStanding): string {
  if (kind === "puzzles") return joinWithDots(ratingText(entry), `✓ ${entry.won}`);
  return joinWithDots(kind === "rating" ? ratingText(entry) : points(entry.score), recordText(entry));
}

export function leaderboardView(
  render: RenderOptions,
  data: Leaderboard,
  { inServer }: { inServer: boolean },
): Message {
  const { t } = render;
  const { serverId, kind, season, seasons, page, pages, entries, own } = data;
  const scope = serverId === null ? "global" : "server";
  const showsSeasons = kind === "rating" && seasons > 1;
  const idOf = (change: { scope?: string; kind?: LeaderboardKind; season?: number; page?: number }): string =>
    formatId("ladder", change.scope ?? scope, change.kind ?? kind, change.season ?? 0, change.page ?? 0);
  // A username would let strangers on the global board find somebody.
  const nameOf = (entry: RankedStanding): string =>
    nameAmong(render, serverId === null ? { ...entry, username: null } : entry, entries);
  const ownRankLine = own?.rank
    ? t("ladder.own", { name: nameOf(own), rank: own.rank, figures: figures(kind, own) })
    : t(own ? "ladder.unlisted" : "ladder.unplaced");
  const other = scope === "global" ? "server" : "global";
  return {
    content: lines(
      `### ${joinWithDots(t(`choice.scope.${scope}`), t(`choice.board.${kind}`), showsSeasons && t("ladder.season", { season }))}`,
      ...entries.map((entry) => `${rankMark(entry.rank ?? 0)} ${nameOf(entry)} ${figures(kind, entry)}`),
      entries.length === 0 && t(scope === "global" ? "ladder.empty-global" : "ladder.empty"),
      "",
      ownRankLine,
      data.recomputing && t("ladder.recomputing"),
      small(
        joinWithDots(
          pages > 1 && t("page", { page: page + 1, pages }),
          t(`ladder.key.${kind === "rating" || kind === "puzzles" ? kind : "points"}`),
        ),
      ),
    ),
    rows: [
      pager(render, data, (to) => idOf({ season, page: to })),
      LEADERBOARD_KINDS.filter((each) => each !== kind).map((each) =>
        button(idOf({ kind: each }), t(`choice.board.${each}`)),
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
