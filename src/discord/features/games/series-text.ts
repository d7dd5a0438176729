import type { GameRecord } from "../../../club/games/record.js";
import { matchWinner, nextGameId, seriesScore } from "../../../club/games/series.js";
import { playerName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, points, unbroken } from "../../ui/text.js";

function pointsText(first: number, second: number): string {
  return unbroken(`${points(first)}–${points(second)}`);
}

export function scoreLine(first: readonly [string, number], second: readonly [string, number]): string {
  return `${first[0]} ${pointsText(first[1], second[1])} ${second[0]}`;
}

/** A game's place in its match or among its rematches, with the score as of this game. Null for a single game. */
export function seriesText(render: RenderOptions, record: GameRecord): string | null {
  const { t } = render;
  const { series, endedAt } = record;
  if (!series) return null;
  const { first, second } = seriesScore(record);
  const [firstName, secondName] = [playerName(render, record, "first"), playerName(render, record, "second")];
  const score = scoreLine([firstName, first], [secondName, second]);
  const { match, number } = series;
  if (!match) return t("series.score", { score });
  if (endedAt === null || nextGameId(record))
    return joinWithDots(t("match.game", { number, games: match.length }), score);
  const winner = matchWinner(record);
  if (!winner) return record.outcome ? t("match.voided") : t("match.unfinished", { score });
  if (winner === "draw") return t("match.drawn", { score });
  return t("match.won", {
    name: playerName(render, record, winner),
    score: pointsText(Math.max(first, second), Math.min(first, second)),
  });
}

/** For a match's finished game: why no next board has appeared. Null where the bot posts that by itself. */
export function nextGameWaitsText({ t }: RenderOptions, record: GameRecord): string | null {
  return nextGameId(record) && !record.canPost ? t("notice.next-game-waits") : null;
}
