import { MINUTE, SECOND } from "../../../club/club.js";
import { awaitsArrival } from "../../../club/games/alerts.js";
import { cutShortAt, hadFairChance } from "../../../club/games/event-end.js";
import { detailsOn, type GameRecord, sideOnTurn } from "../../../club/games/record.js";
import { whyUnrated } from "../../../club/games/terms.js";
import { timeLimit } from "../../../club/games/time-left.js";
import { recessEnd } from "../../../club/games/turns.js";
import type { Game, Move } from "../../../kalah/game.js";
import { latestTurn, otherSide, type Side, seatOf, sideToMove } from "../../../kalah/sides.js";
import { formatHas } from "../../../pairing/formats.js";
import {
  describeChances,
  describeChoice,
  describeForbidden,
  describeMove,
  describeTurn,
  summariseTurn,
} from "../../ui/moves.js";
import { levelName, playerName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { lines, small, timestamp } from "../../ui/text.js";
import { leagueEndText } from "./event-end-text.js";
import { resultText } from "./result.js";

// The sentences under a board's house buttons. A client that keeps the end of the chat in view moves a
// message up when it grows, so the usual ones are short, and always take the same number of lines.

/** Two lines: the whole turn, and how its last sowing ended. In text mode, every sowing in words. */
export function lastTurnText(render: RenderOptions, record: GameRecord, game: Game): string {
  const { t } = render;
  const latest = latestTurn(game);
  const last = latest?.reports.at(-1);
  const isFair = record.deal && !whyUnrated(record);
  if (!latest || !last)
    return lines(t(isFair ? "start.fair" : "turn.none"), !render.textMode && small(t("turn.direction")));
  const name = playerName(render, record, latest.side);
  if (last.kind === "swap") return lines(t("turn.swapped", { name }), small(t("turn.no-sowing")));
  if (render.textMode) return t("game.last", { name, moves: describeTurn(render, latest.reports) });
  return lines(summariseTurn(render, last.seat, latest.reports), small(describeMove(render, last)));
}

export function currentHint({ hint, step }: GameRecord): Move | undefined {
  return hint?.step === step ? hint.move : undefined;
}

/** Who is to move, and whatever bears on that move. */
function turnText(render: RenderOptions, record: GameRecord, side: Side): string {
  const { t } = render;
  const { game, drawOfferBy, takebackBy } = record;
  const nameOf = (each: Side): string => playerName(render, record, each);
  const isComputer = detailsOn(record, side) === null;
  const again = latestTurn(game)?.side === side;
  const forbidden = !isComputer && describeForbidden(render, game);
  const hint = currentHint(record);
  return lines(
    `👉 ${t(isComputer ? "game.thinking" : again ? "game.again" : "game.turn", { name: nameOf(side) })}`,
    game.stage === "swap-offered" && !isComputer && t("game.swap-offer"),
    forbidden,
    hint !== undefined && `💡 ${t("notice.hint", { move: describeChoice(render, game, hint) })}`,
    drawOfferBy &&
      `🤝 ${t("game.draw-offer", { name: nameOf(drawOfferBy), other: nameOf(otherSide(drawOfferBy)) })}`,
    drawOfferBy && formatHas(record.format, "unpaidAgreedDraws") && `⚠️ ${t("tournament.agreed-draw")}`,
    record.takebackStep === record.step && `↩️ ${t("game.taken-back", { name: nameOf(side) })}`,
    takebackBy && `↩️ ${t("game.takeback", { name: nameOf(takebackBy) })}`,
  );
}

function minutesAndSeconds(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function deadlineText(render: RenderOptions, record: GameRecord): string {
  const endsAt = cutShortAt(record);
  if (endsAt !== null && !(awaitsArrival(record) && hadFairChance(record, endsAt)))
    return leagueEndText(render, endsAt);
  return render.t(awaitsArrival(record) ? "game.no-show" : "game.deadline", {
    time: timestamp(endsAt ?? record.deadline ?? 0),
  });
}

function limitText({ t }: RenderOptions, ms: number): string {
  return ms < MINUTE
    ? t("game.under-seconds", { seconds: ms / SECOND })
    : t("game.under-minutes", { count: ms / MINUTE });
}

/** The time of the player on turn: a limit or a countdown while it runs, or why it does not. */
function runningTimeText(render: RenderOptions, record: GameRecord, name: string, paused: boolean): string {
  const { t, now } = render;
  if (record.deadline === null || paused) return `⏱ ${t("game.clock-stopped")}`;
  const resumesAt = recessEnd(record, now);
  if (resumesAt !== null) return `⏸️ ${t("game.recess", { time: timestamp(resumesAt, "t") })}`;
  const limit = timeLimit(record, now);
  if (limit === null) return `⏱ ${deadlineText(render, record)}`;
  const [mark, left] =
    limit < MINUTE ? ["⏰", `**${limitText(render, limit)}**`] : ["⏱", limitText(render, limit)];
  return `${mark} ${awaitsArrival(record) ? t("game.first-move", { left }) : `${name}: ${left}`}`;
}

/** Each player's time, once. */
export function clockText(
  render: RenderOptions,
  record: GameRecord,
  { paused }: { paused: boolean },
): string {
  const { t } = render;
  const { game, incrementMs, firstMs, secondMs, canPost, level } = record;
  const mover = sideToMove(game) ?? "first";
  const seatName = (side: Side): string => t(`seat.${seatOf(game, side)}`);
  const waiting = `${seatName(otherSide(mover))} ${minutesAndSeconds(mover === "first" ? secondMs : firstMs)}`;
  return lines(
    runningTimeText(render, record, seatName(mover), paused),
    incrementMs !== null && small(waiting),
    !canPost && level === null && small(t("game.no-alerts")),
  );
}

/** Saying what a move would do is assistance, which rated games do not allow. */
function chancesText(render: RenderOptions, { stakes, game }: GameRecord, waiting: boolean): string {
  if (stakes === "rated") return "";
  if (!waiting) return describeChances(render, game);
  // Under the viewer's own buttons, the opponent's chances would pass for theirs.
  return render.textMode ? "" : render.t("refusal.not-your-turn");
}

interface StatusOptions {
  readonly retired: boolean;
  readonly paused: boolean;
  readonly warned: boolean;
  /** The board is drawn for one player, and the other is to move. */
  readonly waiting: boolean;
}

export function statusText(
  render: RenderOptions,
  record: GameRecord,
  { retired, paused, warned, waiting }: StatusOptions,
): string {
  const { t, textMode } = render;
  const { game, level, moves } = record;
  const side = sideOnTurn(record);
  if (!side) return lines(resultText(render, record), moves !== "" && lastTurnText(render, record, game));
  if (retired) return `⏸️ ${t("game.retired")}`;
  const lastTurn = lastTurnText(render, record, game);
  const chances = chancesText(render, record, waiting);
  const chancesLine = chances !== "" && small(chances);
  const turn = lines(
    turnText(render, record, side),
    warned && `⚠️ ${t("game.aid-warning", { level: levelName(render, level ?? 1) })}`,
  );
  const news = textMode ? [lastTurn, turn, chancesLine] : [chancesLine, turn, lastTurn];
  return lines(...news, clockText(render, record, { paused }));
}
