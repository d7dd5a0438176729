import { isSlow } from "../../../club/games/clock.js";
import { detailsOn, type GameRecord, isAnywhere, sideOf, sideOnTurn } from "../../../club/games/record.js";
import { PAIR_CAP } from "../../../club/games/stakes.js";
import { whyUnrated } from "../../../club/games/terms.js";
import { countsForRating } from "../../../club/games/turns.js";
import { type Game, type Move, playAll } from "../../../kalah/game.js";
import { SIDES, seatOf } from "../../../kalah/sides.js";
import { formatHas } from "../../../pairing/formats.js";
import { formatId } from "../../interactions/custom-id.js";
import { describeBoard } from "../../ui/board-in-words.js";
import { type Figure, withFigure, withNews } from "../../ui/figure.js";
import type { Message } from "../../ui/message.js";
import { describeEnding, describeTurn } from "../../ui/moves.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, small, timestamp } from "../../ui/text.js";
import { unratedText, weakerIn } from "../terms/start-text.js";
import { termsLine } from "../terms/views.js";
import { confirmRow, controlRows } from "./controls.js";
import { eventEndText } from "./event-end-text.js";
import { bottomSeat, seatLines } from "./seats.js";
import { seriesText } from "./series-text.js";
import { clockText, currentHint, statusText } from "./status.js";

export interface BoardOptions {
  /** Set on somebody's own board. Their id is null once they have had their data deleted. */
  readonly own?: { readonly viewerId: string | null; readonly liveUntil: number };
  /** A legal move to show as if it were played, for the viewer to confirm. */
  readonly preview?: Move | null;
  /** This is the board's last edit, unless somebody clicks on it. */
  readonly retired?: boolean;
  readonly paused?: boolean;
  /** Says what Hint and Undo would cost, and has them go ahead at the next press. */
  readonly warned?: boolean;
}

/** Whom a board is drawn for. Null if two people share it. */
function viewerOf({ level, firstId, secondId }: GameRecord, { own }: BoardOptions): string | null {
  if (own) return own.viewerId;
  return level === null ? null : (firstId ?? secondId);
}

/** A figure whose houses cannot be pressed. `game` may be any state of the record's game. */
export function stillFigure(
  render: RenderOptions,
  record: GameRecord,
  game: Game,
  viewerId: string | null,
): Figure {
  // After a resignation the position still has a seat to move, which a picture would light up.
  const over = record.endedAt !== null && game.history.length === record.moves.length;
  return {
    game: over ? { ...game, position: { ...game.position, turn: null } } : game,
    bottom: bottomSeat(record, game, viewerId),
    seatLine: seatLines(render, record, game),
    houses: {
      idOf: (move) => formatId("sow", record.id, record.step, move),
      idleId: formatId("house", record.id),
      locked: true,
    },
    withoutButtons: true,
    animated: isSlow(record),
  };
}

function previewOf(
  render: RenderOptions,
  record: GameRecord,
  viewerId: string | null,
  move: Move,
): Promise<Message> {
  const after = playAll(record.game, move);
  const figure = stillFigure(render, record, after, viewerId);
  const content = lines(
    `🔎 ${render.t("game.preview")}`,
    describeTurn(render, after.history.slice(-1), "unplayed"),
    describeEnding(render, after),
    clockText(render, record, { paused: false }),
  );
  const houses = { ...figure.houses, seat: figure.bottom };
  return withNews(
    render,
    { ...figure, houses, withoutButtons: false },
    { content, rows: [confirmRow(render, record, move)] },
  );
}

function footer(render: RenderOptions, record: GameRecord, { own, retired }: BoardOptions): string {
  const { t } = render;
  const { tournamentId, round, format, stakes, aided, endedAt, game } = record;
  const roundless = formatHas(format, "length");
  const unplayed =
    tournamentId !== null && endedAt !== null && stakes === "rated" && !countsForRating(record);
  const terms = joinWithDots(
    tournamentId && (roundless ? t(`game.in.${format}`) : t("tournament.round", { round: round ?? 0 })),
    isAnywhere(record) && `🌍 ${t("anywhere.name")}`,
    stakes === "casual"
      ? unratedText(render, record)
      : t(`stakes.${unplayed ? "casual" : stakes}`, { cap: PAIR_CAP }),
    termsLine(render, record, weakerIn(render, record)),
  );
  const series = endedAt === null ? seriesText(render, record) : null;
  const listeners = own || render.textMode ? [] : SIDES.filter((side) => detailsOn(record, side)?.textMode);
  const listener = listeners.find((side) => side === sideOnTurn(record)) ?? listeners[0];
  return lines(
    series && small(series),
    small(terms),
    eventEndText(render, record) || null,
    record.movedAtRandom && `🎲 ${t("game.moved-at-random")}`,
    record.level !== null && (record.movedAtRandom || whyUnrated(record))
      ? small(t("start.no-level"))
      : aided && small(t("game.aided")),
    // The board says in advance when its updates end, because the bot may be down at that time.
    own &&
      !retired &&
      endedAt === null &&
      small(t("game.live-until", { time: timestamp(own.liveUntil, "t") })),
    listener && describeBoard(render, game, seatOf(game, listener)),
    listener && endedAt === null && t("describe.own-board"),
  );
}

/** A game as it stands. Whatever can change in length comes after the house buttons, so that they never move. */
export function boardView(
  render: RenderOptions,
  record: GameRecord,
  options: BoardOptions = {},
): Promise<Message> {
  const { game } = record;
  const { own, preview, retired = false, paused = false, warned = false } = options;
  const viewerId = viewerOf(record, options);
  const side = sideOnTurn(record);
  if (preview && side && !retired) return previewOf(render, record, viewerId, preview);

  const ownSide = viewerId === null ? undefined : sideOf(record, viewerId);
  const onlooker = own !== undefined && !ownSide;
  const mayMove = side !== null && !onlooker && (ownSide ?? side) === side;
  const still = stillFigure(render, record, game, viewerId);
  const houses = {
    ...still.houses,
    seat: ownSide && still.bottom,
    locked: !mayMove,
    highlighted: currentHint(record),
  };
  const figure = { ...still, houses, withoutButtons: !side || onlooker };

  const status = statusText(render, record, {
    retired,
    paused,
    warned,
    waiting: ownSide !== undefined && !mayMove,
  });
  const rows = controlRows(render, record, {
    ownSide,
    isOwn: own !== undefined,
    onlooker,
    mayMove,
    retired,
    warned,
  });
  const rest = footer(render, record, options);
  // A listener wants the news before the position, and has no buttons that could move under a finger.
  return render.textMode
    ? withFigure(render, { ...figure, preface: status }, { content: rest, rows })
    : withFigure(render, figure, { content: lines(status, rest), rows });
}
