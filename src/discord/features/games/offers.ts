import type { GameRecord } from "../../../club/games/record.js";
import { lastMoveBy, otherSide, type Side } from "../../../kalah/sides.js";
import { formatHas } from "../../../pairing/formats.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Row } from "../../ui/message.js";
import { listMoves } from "../../ui/moves.js";
import { playerName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { lines } from "../../ui/text.js";

// Draw offers and takebacks on a board: what is asked, what was answered, and the buttons that answer.

/** Yes and no to the offer that waits for `side`, or for either player on a board that they share. */
export function answerButtons({ t }: RenderOptions, record: GameRecord, side: Side | undefined): Row {
  const { id, step, drawOfferBy, takebackBy } = record;
  const offer =
    drawOfferBy && drawOfferBy !== side ? "draw" : takebackBy && takebackBy !== side && "takeback";
  if (!offer) return [];
  return [
    button(formatId(`${offer}-accept`, id, step), t(`button.${offer}-accept`), { style: "good" }),
    button(formatId(`${offer}-decline`, id, step), t("button.decline")),
  ];
}

export function drawOfferText(render: RenderOptions, record: GameRecord): string | null {
  const { t } = render;
  const { drawOfferBy, format } = record;
  return (
    drawOfferBy &&
    lines(
      `🤝 ${t("game.draw-offer", { name: playerName(render, record, drawOfferBy) })}`,
      formatHas(format, "unpaidAgreedDraws") && `⚠️ ${t("tournament.agreed-draw")}`,
    )
  );
}

/** A takeback goes back to the asker's last move, so it also undoes whatever the other player has answered. */
function takebackText(render: RenderOptions, record: GameRecord, asker: Side): string {
  const { game, moves } = record;
  const from = lastMoveBy(game, asker) ?? moves.length;
  const values = {
    name: playerName(render, record, asker),
    move: listMoves(render, moves.charAt(from)),
    other: playerName(render, record, otherSide(asker)),
    answers: listMoves(render, moves.slice(from + 1)),
  };
  return `↩️ ${render.t(from + 1 < moves.length ? "game.takeback-both" : "game.takeback", values)}`;
}

/** What has been asked and answered. Empty in most positions. */
export function offersText(render: RenderOptions, record: GameRecord): string {
  const { t } = render;
  const { step, drawOfferBy, takebackBy, takebackStep, undone, declined } = record;
  return lines(
    // Beside a new offer, an earlier no would read as its answer.
    declined &&
      !drawOfferBy &&
      !takebackBy &&
      `🚫 ${t(`game.${declined.offer}-declined`, { name: playerName(render, record, otherSide(declined.asker)) })}`,
    takebackStep === step &&
      undone !== null &&
      `↩️ ${t("game.taken-back", { moves: listMoves(render, undone) })}`,
    drawOfferText(render, record),
    takebackBy && takebackText(render, record, takebackBy),
  );
}
