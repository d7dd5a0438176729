import { MINUTE, SECOND } from "../../../club/club.js";
import { awaitsArrival } from "../../../club/games/alerts.js";
import { cutShortAt, hadFairChance } from "../../../club/games/event-end.js";
import { detailsOn, type GameRecord, sideOnTurn } from "../../../club/games/record.js";
import { whyUnrated } from "../../../club/games/terms.js";
import { timeLimit } from "../../../club/games/time-left.js";
import { recessEnd } from "../../../club/games/turns.js";
import { winningMove } from "../../../kalah/finish.js";
import type { Game } from "../../../kalah/game.js";
import { isAvalanche } from "../../../kalah/rules.js";
import { latestTurn, otherSide, type Side, seatOf, sideAt, sideToMove } from "../../../kalah/sides.js";
import {
  describeChances,
  describeChoice,
  describeForbidden,
  describeTurn,
  listMoves,
  summariseTurn,
} from "../../ui/moves.js";
import { briefName, playerName, SEAT_MARKS } from "../../ui/names.js";
import { type NameOf, whyGood } from "../../ui/reasons.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, timestamp, unbroken } from "../../ui/text.js";
import { leagueEndText } from "./event-end-text.js";
import { offersText } from "./offers.js";
import { resultText } from "./result.js";

// The sentences under a board's house buttons. A client that keeps the end of the chat in view moves a
// message up when it grows, so the usual ones are short, and always take the same number of lines.

/** Explains uneven houses, which would otherwise look like a mistake. */
function startText({ t }: RenderOptions, record: GameRecord): string {
  if (record.deal && isAvalanche(record.rules)) return t("start.avalanche");
  return t(record.deal && !whyUnrated(record) ? "start.fair" : "turn.none");
}

/** One line, or in text mode every sowing in words. */
export function lastTurnText(render: RenderOptions, record: GameRecord, game: Game): string {
  const { t } = render;
  const latest = latestTurn(game);
  const last = latest?.reports.at(-1);
  if (!latest || !last) return startText(render, record);
  const name = briefName(render, record, latest.side);
  if (last.kind === "swap") return t("turn.swapped", { name });
  if (render.textMode) return t("turn.played", { name, houses: describeTurn(render, latest.reports) });
  return summariseTurn(render, last.seat, latest.reports, name);
}

export function currentHint({ hint, step }: GameRecord): GameRecord["hint"] {
  return hint?.step === step ? hint : null;
}

/** Names the players by the seats that they now have. */
export function seatNamer(render: RenderOptions, record: GameRecord): NameOf {
  return (seat) => briefName(render, record, sideAt(record.game, seat));
}

/** Why the hint's move is good, or else what it does. */
function hintText(render: RenderOptions, record: GameRecord): string | null {
  const { t } = render;
  const { game } = record;
  const hint = currentHint(record);
  if (!hint) return null;
  if (hint.move === winningMove(game)) return t("hint.wins", { move: listMoves(render, hint.move) });
  const why = hint.lines && whyGood(render, game, hint.lines, seatNamer(render, record));
  if (why) return hint.guess ? t("hint.guess", { why }) : why;
  return t(hint.guess ? "hint.maybe" : "notice.hint", { move: describeChoice(render, game, hint.move) });
}

/** Whose turn it is. The mark points at the house buttons if they are that player's, and can be pressed. */
export function turnText(render: RenderOptions, record: GameRecord, side: Side, waiting: boolean): string {
  const again = latestTurn(record.game)?.side === side;
  const key = detailsOn(record, side) === null ? "game.thinking" : again ? "game.again" : "game.turn";
  const text = render.t(key, { name: briefName(render, record, side) });
  if (render.textMode) return text;
  return `${waiting ? "⏳" : render.style === "upright" ? "👆" : "👇"} ${text}`;
}

export function aidWarning({ t }: RenderOptions): string {
  return `⚠️ ${t("game.aid-warning")}`;
}

/** Whatever bears on the next move. Empty in most positions. */
function adviceText(render: RenderOptions, record: GameRecord): string {
  const { t, textMode } = render;
  const { game, stakes } = record;
  const hint = hintText(render, record);
  // Saying what a move would do is assistance, which rated games do not allow.
  const chances = textMode && stakes !== "rated" && describeChances(render, game);
  return lines(
    game.stage === "swap-offered" && t("game.swap-offer"),
    describeForbidden(render, game),
    hint && `💡 ${hint}`,
    chances || null,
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
  const left = limit < MINUTE ? `⏰ **${limitText(render, limit)}**` : limitText(render, limit);
  return awaitsArrival(record) ? `⏱ ${t("game.first-move", { left })}` : `${name} ${left}`;
}

/** Both players' times on one line. Against the computer nobody watches a clock, so there is none. */
export function clockText(render: RenderOptions, record: GameRecord, paused: boolean): string | null {
  const { game, incrementMs, firstMs, secondMs, level } = record;
  if (level !== null) return null;
  const mover = sideToMove(game) ?? "first";
  const owner = (side: Side): string =>
    render.textMode ? `${playerName(render, record, side)}:` : SEAT_MARKS[seatOf(game, side)];
  const running = runningTimeText(render, record, owner(mover), paused);
  if (incrementMs === null || awaitsArrival(record)) return running;
  const waiting = unbroken(
    `${owner(otherSide(mover))} ${minutesAndSeconds(mover === "first" ? secondMs : firstMs)}`,
  );
  // Each player's time keeps its place, so that a glance finds it.
  return mover === "first" ? joinWithDots(running, waiting) : joinWithDots(waiting, running);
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
  const lastTurn = lastTurnText(render, record, record.game);
  const side = sideOnTurn(record);
  if (!side) return lines(record.endReason === "board" && lastTurn, resultText(render, record));
  if (retired) return t("game.retired");
  return lines(
    lastTurn,
    textMode && turnText(render, record, side, waiting),
    (!waiting && adviceText(render, record)) || null,
    offersText(render, record) || null,
    warned && aidWarning(render),
    clockText(render, record, paused),
  );
}
