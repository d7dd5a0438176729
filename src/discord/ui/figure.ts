import { otherSeat, type Seat } from "../../kalah/board.js";
import type { Game } from "../../kalah/game.js";
import { latestTurn } from "../../kalah/sides.js";
import { boardText, storeLine } from "./board.js";
import { describeBoard } from "./board-in-words.js";
import { type Houses, houseButtons, uprightButtons } from "./house-buttons.js";
import type { Block, Message, Row } from "./message.js";
import { summariseTurn } from "./moves.js";
import type { RenderOptions } from "./render-options.js";
import { lines } from "./text.js";

// The top of a board's message: the players, the position and the house buttons. It must keep its height, so that the
// buttons never move. So put nothing that changes during a game in a seat's line.

export interface Figure {
  readonly game: Game;
  /** The seat that is drawn at the bottom, and described first. */
  readonly bottom: Seat;
  seatLine(seat: Seat): string;
  /** One short line that says whose the house buttons are. Text mode leaves it out. */
  readonly caption?: string;
  readonly houses: Houses;
  /** Leaves out the house buttons, unless they are the board itself. */
  readonly withoutButtons?: boolean;
  /** In text mode, what is read out before the position. */
  readonly preface?: string;
  /** Buttons that are pressed again and again. They are part of the figure so that they never move. */
  readonly controls?: readonly Row[];
  /** Whether the picture style animates the last turn. */
  readonly animated: boolean;
}

const asBlock = (row: Row): Block => ({ row });

function buttonsOf({ game, houses, withoutButtons }: Figure): Block[] {
  return withoutButtons ? [] : houseButtons(game, houses).map(asBlock);
}

/** The figure without a picture. For the picture style, this gives the grid that replaces a missing picture. */
function figureBlocks(render: RenderOptions, figure: Figure): Block[] {
  const { game, bottom, seatLine, houses, caption = "" } = figure;
  if (render.textMode)
    return [lines(figure.preface, describeBoard(render, game, bottom, seatLine)), ...buttonsOf(figure)];
  if (render.style === "upright") {
    // This board is never turned round, because its buttons would then change places.
    const above = lines(`${seatLine("north")} · ${render.t("game.right")}`, storeLine(render, game, "north"));
    const below = lines(storeLine(render, game, "south"), `${seatLine("south")} · ${render.t("game.left")}`);
    return [above, ...uprightButtons(render, game, houses).map(asBlock), below, caption];
  }
  const drawing = lines(seatLine(otherSeat(bottom)), boardText(render, game, bottom), seatLine(bottom));
  return [drawing, caption, ...buttonsOf(figure)];
}

function altText(render: RenderOptions, { game, bottom }: Figure): string {
  const reports = latestTurn(game)?.reports ?? [];
  const [first] = reports;
  const turn = first?.kind === "sow" && summariseTurn({ ...render, textMode: true }, first.seat, reports);
  return lines(turn, describeBoard(render, game, bottom));
}

/** Puts the figure above a message. If its picture cannot be drawn in time, the grid is shown instead. */
export async function withFigure(render: RenderOptions, figure: Figure, below: Message): Promise<Message> {
  const controls = (figure.controls ?? []).map(asBlock);
  const plain = { lead: [...figureBlocks(render, figure), ...controls], ...below };
  if (render.style !== "picture" || render.textMode) return plain;
  const { game, bottom, seatLine, animated, caption = "" } = figure;
  const drawn = await render.painter?.board(game, { bottom, animated }).catch(() => null);
  if (!drawn) return plain;
  const picture = { ...drawn, description: altText(render, figure) };
  const lead = [
    seatLine(otherSeat(bottom)),
    { picture },
    seatLine(bottom),
    caption,
    ...buttonsOf(figure),
    ...controls,
  ];
  return { ...below, lead, withoutPicture: plain };
}

/** Adds the figure to news of what just happened. In text mode the news comes first, so that it is read out first. */
export function withNews(render: RenderOptions, figure: Figure, news: Message): Promise<Message> {
  return render.textMode
    ? withFigure(render, { ...figure, preface: news.content }, { ...news, content: "" })
    : withFigure(render, figure, news);
}
