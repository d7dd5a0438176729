import { MOVES_OF_REAL_GAME } from "../../../club/games/turns.js";
import { GLOBAL, isTally, PUZZLES } from "../../../club/ladders.js";
import {
  isOnBoard,
  LEADERBOARD_KINDS,
  type Leaderboard,
  type LeaderboardKind,
  type RankedStanding,
} from "../../../club/ratings/leaderboard.js";
import { GAMES_FOR_PLACE, lackOf } from "../../../club/ratings/places.js";
import { IDLE_DAYS } from "../../../club/ratings/standings.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message, pager } from "../../ui/message.js";
import { boldName, nameAmong } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, points, ratingText, small, unbroken } from "../../ui/text.js";
import { findGameButton, solvePuzzleButton } from "./play-buttons.js";

const MEDALS = ["🥇", "🥈", "🥉"];

/** A medal, or the number as inline code of about a medal's width. */
export function rankMark(rank: number): string {
  return MEDALS[rank - 1] ?? `\`${String(rank).padStart(2, "\u00a0")}\``;
}

export function recordText({ won, drawn, lost }: { won: number; drawn: number; lost: number }): string {
  return unbroken(`${won}-${drawn}-${lost}`);
}

function figures(kind: LeaderboardKind, entry: RankedStanding): string {
  if (kind === "puzzles") return joinWithDots(ratingText(entry), unbroken(`✓ ${entry.won}`));
  return joinWithDots(kind === "rating" ? ratingText(entry) : points(entry.score), recordText(entry));
}

export function entryLine(kind: LeaderboardKind, entry: RankedStanding, name: string): string {
  return `${rankMark(entry.rank ?? 0)} ${name} ${figures(kind, entry)}`;
}

/** What somebody who is listed without a rank has yet to do. */
export function lackText({ t }: RenderOptions, entry: RankedStanding): string {
  if (isTally(entry.period)) return t("ladder.lacks.points");
  return t(`ladder.lacks.${entry.period === PUZZLES ? "puzzles" : "rating"}`, { count: lackOf(entry) });
}

/** Explains why somebody lacks more games than their record suggests, if any of these players does. */
export function shortGamesNote(
  { t }: RenderOptions,
  shown: readonly (RankedStanding | null)[],
): string | false {
  const applies = shown.some((entry) => entry && !entry.established && entry.shortGames > 0);
  return applies && small(t("ladder.short-games", { moves: MOVES_OF_REAL_GAME }));
}

/** The key to the figures. Only a season that ranks everybody can have a provisional rating with a rank. */
export function keyText(
  { t }: RenderOptions,
  kind: LeaderboardKind,
  entries: readonly RankedStanding[],
): string {
  return joinWithDots(
    t(`ladder.key.${measureOf(kind)}`),
    entries.some(({ rank, established }) => rank !== null && !established) && t("ladder.key.provisional"),
  );
}

function measureOf(kind: LeaderboardKind): "rating" | "puzzles" | "points" {
  return kind === "rating" || kind === "puzzles" ? kind : "points";
}

/** Why a standing is not on its board. */
export function unrankedText(
  { t }: RenderOptions,
  { listed, barred, pool, period }: RankedStanding,
  { finished }: { finished: boolean },
): string {
  if (!listed) return t("ladder.why.unlisted");
  if (barred) return t(finished ? "ladder.why.was-barred" : "ladder.why.barred");
  if (finished) return t("ladder.why.was-idle", { days: IDLE_DAYS });
  if (period === PUZZLES) return t("ladder.why.idle-puzzles", { days: IDLE_DAYS });
  return t(pool === GLOBAL ? "ladder.why.idle" : "ladder.why.idle-here", { days: IDLE_DAYS });
}

/** Whoever asked for a leaderboard. */
interface Asker {
  readonly name: string;
  readonly listedGlobally: boolean;
}

export function leaderboardView(
  render: RenderOptions,
  data: Leaderboard,
  { inServer, asker }: { inServer: boolean; asker?: Asker },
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
  const finished = kind === "rating" && season < seasons;
  // The line names the asker rather than saying "you", because everybody reads a public leaderboard.
  const ownLine = ({ name }: Asker): string => {
    if (!own)
      return t(finished ? "ladder.unplaced-season" : "ladder.unplaced", { name: boldName(render, name) });
    if (own.rank) return t("ladder.own", { name: nameOf(own), rank: own.rank, figures: figures(kind, own) });
    if (!isOnBoard(own))
      return t("ladder.unranked", { name: nameOf(own), why: unrankedText(render, own, { finished }) });
    if (finished) return t("ladder.unranked", { name: nameOf(own), why: t("ladder.why.too-few") });
    return joinWithDots(`${nameOf(own)} ${figures(kind, own)}`, lackText(render, own));
  };
  const measure = measureOf(kind);
  const waitingLine = (entry: RankedStanding): string =>
    finished || measure === "points"
      ? `${nameOf(entry)} ${figures(kind, entry)}`
      : joinWithDots(
          `${nameOf(entry)} ${ratingText(entry)}`,
          unbroken(t(`ladder.more.${measure}`, { count: lackOf(entry) })),
        );
  const ranked = entries.filter(({ rank }) => rank !== null);
  const waiting = entries.filter(({ rank }) => rank === null);
  const emptyLine = (): string => {
    if (scope === "global") return t("ladder.empty-global");
    if (finished) return t("ladder.empty-season");
    return t(kind === "puzzles" ? "ladder.empty-puzzles" : "ladder.empty");
  };
  const hasFigures = (finished || measure === "points" ? entries : ranked).length > 0;
  const footnote = joinWithDots(
    pages > 1 && t("page", { page: page + 1, pages }),
    hasFigures && keyText(render, kind, entries),
  );
  const isOnPage = entries.some(({ playerId }) => playerId === own?.playerId);
  // An empty board already says that the asker is not on it.
  const needsOwnLine = own ? !isOnPage : entries.length > 0;
  const playEarnsRank = !finished && (!own || (own.rank === null && own.listed && !own.barred));
  const other = scope === "global" ? "server" : "global";
  return {
    content: lines(
      `### ${joinWithDots(t(`choice.scope.${scope}`), t(`choice.board.${kind}`), showsSeasons && t("ladder.season", { season }))}`,
      ...ranked.map((entry) => entryLine(kind, entry, nameOf(entry))),
      waiting.length > 0 && small(t(`ladder.needs.${measure}`, { games: GAMES_FOR_PLACE })),
      ...waiting.map(waitingLine),
      entries.length === 0 && emptyLine(),
      asker && needsOwnLine && `\n${ownLine(asker)}`,
      data.recomputing && t("ladder.recomputing"),
      footnote !== "" && small(footnote),
      shortGamesNote(render, [...waiting, own]),
    ),
    rows: [
      pager(render, data, (to) => idOf({ season, page: to })),
      LEADERBOARD_KINDS.filter((each) => each !== kind).map((each) =>
        button(
          idOf({ kind: each }),
          t(each === "week" || each === "month" ? `button.ladder-${each}` : `choice.board.${each}`),
        ),
      ),
      [
        playEarnsRank && (kind === "puzzles" ? solvePuzzleButton(render) : findGameButton(render)),
        inServer && button(idOf({ scope: other }), t(`choice.scope.${other}`)),
        scope === "global" &&
          (asker?.listedGlobally
            ? button(formatId("ladder-listed", kind, page, 0), t("button.unlist-me"))
            : button(formatId("ladder-listed", kind, page, 1), t("button.list-me"), { style: "good" })),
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
