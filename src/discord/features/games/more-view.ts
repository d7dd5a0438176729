import { styleOfBoard } from "../../../club/games/pictures.js";
import { ratingOf } from "../../../club/games/player-details.js";
import { detailsOn, type GameRecord, isAnywhere, sideOf } from "../../../club/games/record.js";
import { PAIR_CAP } from "../../../club/games/stakes.js";
import { allowsTakebacks } from "../../../club/games/takeback.js";
import { countsForRating } from "../../../club/games/turns.js";
import { bothHaveMoved, lastMoveBy, SIDES, type Side } from "../../../kalah/sides.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message, type Row } from "../../ui/message.js";
import { playerName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { joinWithDots, lines, ratingText, small, unbroken } from "../../ui/text.js";
import { weakerIn } from "../terms/start-text.js";
import { termsLine } from "../terms/views.js";
import {
  abortButton,
  BESIDE_MORE,
  blockButton,
  bringDownButton,
  lastTurnButton,
  mayAbort,
  myBoardButton,
  pauseButton,
  undoButton,
} from "./controls.js";
import { nextSteps } from "./next-steps.js";
import { offersText } from "./offers.js";
import { resultText } from "./result.js";
import { aidWarning } from "./status.js";

// The private panel behind a board's More button. It is never updated, so it says only what stays true.

function stakesText(render: RenderOptions, record: GameRecord): string {
  const { stakes, endedAt } = record;
  const unplayed = endedAt !== null && stakes === "rated" && !countsForRating(record);
  return render.t(`stakes.${unplayed ? "casual" : stakes}`, { cap: PAIR_CAP });
}

function playerButtons(render: RenderOptions, record: GameRecord, side: Side): Row {
  const { t } = render;
  const { id, step, game, level } = record;
  const leave = mayAbort(record)
    ? abortButton(render, record)
    : button(formatId("resign", id), t("button.resign"));
  if (level !== null) return [undoButton(render, record, false), leave];
  return [
    bothHaveMoved(game) && button(formatId("draw", id, step), t("button.draw")),
    allowsTakebacks(record) &&
      lastMoveBy(game, side) !== null &&
      button(formatId("takeback", id, step), t("button.takeback")),
    leave,
  ];
}

/** For a private message, so `render` follows the viewer's own preferences. */
function styleButton(render: RenderOptions, record: GameRecord, viewerId: string): Row[number] {
  const { t, painter, textMode, style } = render;
  if (!painter || textMode) return false;
  const current = record.shared
    ? styleOfBoard(record, null, record.boardStyle)
    : styleOfBoard(record, viewerId, style);
  return current === "picture"
    ? button(formatId("picture", record.id, 0), t("button.picture-off"))
    : button(formatId("picture", record.id, 1), t("button.picture-on"));
}

export function moreView(
  render: RenderOptions,
  record: GameRecord,
  { viewerId, isOwn }: { readonly viewerId: string; readonly isOwn: boolean },
): Message {
  const { t } = render;
  const { id, moves, endedAt } = record;
  const side = sideOf(record, viewerId);
  const playerLine = (each: Side): string => {
    // A finished game's result has the ratings that it led to.
    const details = endedAt === null && detailsOn(record, each);
    const rating = details && ratingText(ratingOf(details));
    return joinWithDots(playerName(render, record, each), rating && unbroken(t("game.rating", { rating })));
  };
  const content = lines(
    ...SIDES.map(playerLine),
    small(
      joinWithDots(
        isAnywhere(record) && `🌍 ${t("anywhere.name")}`,
        stakesText(render, record),
        termsLine(render, record, weakerIn(render, record)),
      ),
    ),
  );
  const rules = button(formatId("terms", id), t("button.rules"));
  const lastTurn = moves !== "" && lastTurnButton(render, record);
  if (endedAt !== null) {
    const animation = moves !== "" && button(formatId("animation", id), t("button.animation"));
    const rest = nextSteps(render, record, { isOwn, onlooker: false }).slice(BESIDE_MORE);
    return { content, rows: [rest, [animation, lastTurn, rules], [blockButton(render, record)]] };
  }
  const own = !isOwn && myBoardButton(render, record);
  if (!side) return { content, rows: [[own, lastTurn, rules]] };
  const rows = [
    [styleButton(render, record, viewerId), own],
    [!isOwn && bringDownButton(render, record), lastTurn, rules],
    playerButtons(render, record, side),
    [pauseButton(render, record)],
  ];
  return { content, rows };
}

/** What the panel becomes once one of its buttons has changed the game. */
export function doneView(render: RenderOptions, record: GameRecord, warned: boolean): Message {
  const { t } = render;
  if (record.endedAt !== null) {
    const steps = nextSteps(render, record, { isOwn: !record.shared, onlooker: false });
    return { content: resultText(render, record), rows: [steps.slice(0, BESIDE_MORE)] };
  }
  if (!warned) return { content: offersText(render, record) || t("notice.never-mind") };
  const neverMind = button(formatId("never-mind"), t("button.never-mind"));
  return { content: aidWarning(render), rows: [[undoButton(render, record, true), neverMind]] };
}
