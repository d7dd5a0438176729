import { isSlow } from "../../../club/games/clock.js";
import { styleOfBoard } from "../../../club/games/pictures.js";
import { detailsOn, type GameRecord, sideOf, sideOnTurn } from "../../../club/games/record.js";
import { PAIR_CAP } from "../../../club/games/stakes.js";
import { type Game, type Move, playAll } from "../../../kalah/game.js";
import { SIDES, seatOf } from "../../../kalah/sides.js";
import { formatHas } from "../../../pairing/formats.js";
import { formatId } from "../../interactions/custom-id.js";
import { describeBoard } from "../../ui/board-in-words.js";
import { describeEnding } from "../../ui/ending.js";
import { type Figure, withFigure, withNews } from "../../ui/figure.js";
import { button, type Message } from "../../ui/message.js";
import { describeTurn } from "../../ui/moves.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, small, timestamp } from "../../ui/text.js";
import { controlRow } from "./controls.js";
import { eventEndText } from "./event-end-text.js";
import { drawOfferText } from "./offers.js";
import { bottomSeat, seatLines } from "./seats.js";
import { seriesText } from "./series-text.js";
import { clockText, currentHint, statusText, turnText } from "./status.js";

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
  const { t } = render;
  const after = playAll(record.game, move);
  const figure = stillFigure(render, record, after, viewerId);
  const caption = `🔎 ${t("game.preview")}`;
  const content = lines(
    render.textMode && caption,
    describeTurn(render, after.history.slice(-1), "unplayed"),
    describeEnding(render, after),
    drawOfferText(render, record),
    record.drawOfferBy && record.drawOfferBy !== sideOnTurn(record) && t("game.move-declines"),
    clockText(render, record, false),
  );
  const confirm = [
    button(formatId("sow-sure", record.id, record.step, move), t("button.confirm"), { style: "good" }),
    button(formatId("refresh", record.id), t("button.never-mind")),
  ];
  const houses = { ...figure.houses, seat: figure.bottom };
  return withNews(
    render,
    { ...figure, caption, houses, withoutButtons: false },
    { content, rows: [confirm] },
  );
}

/** The small print. An ordinary game has none. */
function footer(render: RenderOptions, record: GameRecord, { own, retired }: BoardOptions): string {
  const { t } = render;
  const { tournamentId, round, format, stakes, endedAt, game, canPost, level } = record;
  const running = endedAt === null;
  const notes = joinWithDots(
    tournamentId &&
      (formatHas(format, "length") ? t(`game.in.${format}`) : t("tournament.round", { round: round ?? 0 })),
    running && seriesText(render, record),
    stakes !== "rated" && stakes !== "casual" && t(`stakes.${stakes}`, { cap: PAIR_CAP }),
    running && !canPost && level === null && t("game.no-alerts"),
    // The board says in advance when its updates end, because the bot may be down at that time.
    running && own && !retired && t("game.live-until", { time: timestamp(own.liveUntil, "t") }),
  );
  const listeners = own || render.textMode ? [] : SIDES.filter((side) => detailsOn(record, side)?.textMode);
  const listener = listeners.find((side) => side === sideOnTurn(record)) ?? listeners[0];
  return lines(
    notes ? small(notes) : null,
    eventEndText(render, record) || null,
    running && record.movedAtRandom && `🎲 ${t("game.moved-at-random")}`,
    listener &&
      describeBoard(
        render,
        game,
        seatOf(game, listener),
        seatLines({ ...render, textMode: true }, record, game),
      ),
    listener && running && t("describe.own-board"),
  );
}

/** A game as it stands. Whatever can change in length comes after the house buttons, so that they never move. */
export function boardView(
  usual: RenderOptions,
  record: GameRecord,
  options: BoardOptions = {},
): Promise<Message> {
  const { game } = record;
  const { own, preview, retired = false, paused = false, warned = false } = options;
  const viewerId = viewerOf(record, options);
  const render = { ...usual, style: styleOfBoard(record, viewerId, usual.style) };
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
    highlighted: currentHint(record)?.move,
  };
  const waiting = !mayMove;
  const caption = side
    ? retired
      ? `⏸️ ${render.t("game.asleep")}`
      : turnText(render, record, side, waiting)
    : "";
  const figure = { ...still, caption, houses, withoutButtons: !side || onlooker };

  const status = statusText(render, record, { retired, paused, warned, waiting });
  const isOwn = own !== undefined;
  const rows = [controlRow(render, record, { ownSide, isOwn, onlooker, mayMove, retired, warned })];
  const rest = footer(render, record, options);
  // A listener wants the news before the position, and has no buttons that could move under a finger.
  return render.textMode
    ? withFigure(render, { ...figure, preface: status }, { content: rest, rows })
    : withFigure(render, figure, { content: lines(status, rest || null), rows });
}
