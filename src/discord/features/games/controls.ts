import { speedOf } from "../../../club/games/clock.js";
import { type GameRecord, isAnywhere, waitsFor } from "../../../club/games/record.js";
import { nextGameId } from "../../../club/games/series.js";
import { allowsTakebacks } from "../../../club/games/takeback.js";
import { type Move, SWAP } from "../../../kalah/game.js";
import { bothHaveMoved, lastMoveBy, type Side } from "../../../kalah/sides.js";
import { formatHas } from "../../../pairing/formats.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Row } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { isToClaim } from "./result.js";

// The buttons under a board's sentences. One that cannot be used yet is disabled, not left out, so that the
// rows keep their shape.

interface Situation {
  /** Undefined for an onlooker, and on a board that both players share. */
  readonly ownSide: Side | undefined;
  readonly isOwn: boolean;
  readonly onlooker: boolean;
  readonly mayMove: boolean;
  readonly retired: boolean;
  readonly warned: boolean;
}

function offerButtons({ t }: RenderOptions, record: GameRecord, { ownSide }: Situation): Row {
  const { id, step, game, drawOfferBy, takebackBy } = record;
  const canTakeBack = ownSide ? lastMoveBy(game, ownSide) !== null : game.history.length > 0;
  return [
    drawOfferBy && drawOfferBy !== ownSide
      ? button(formatId("draw-accept", id, step), t("button.draw-accept"), { style: "good" })
      : button(formatId("draw", id, step), t("button.draw"), {
          disabled: drawOfferBy !== null || !bothHaveMoved(game),
        }),
    takebackBy && takebackBy !== ownSide
      ? button(formatId("takeback-accept", id, step), t("button.takeback-accept"), { style: "good" })
      : allowsTakebacks(record) &&
        button(formatId("takeback", id, step), t("button.takeback"), {
          disabled: takebackBy !== null || !canTakeBack,
        }),
  ];
}

function aidButtons({ t }: RenderOptions, record: GameRecord, warned: boolean): Row {
  const { id, step, game, firstId } = record;
  const style = warned ? "danger" : "plain";
  return [
    button(formatId(warned ? "hint-sure" : "hint", id, step), t("button.hint"), {
      style,
      disabled: waitsFor(record, null),
    }),
    button(formatId(warned ? "undo-sure" : "undo", id, step), t("button.undo"), {
      style,
      disabled: lastMoveBy(game, firstId === null ? "second" : "first") === null,
    }),
  ];
}

/** The buttons that anybody may press. */
function viewerButtons({ t }: RenderOptions, record: GameRecord, { isOwn, retired }: Situation): Row {
  const { id, moves, endedAt, canPost } = record;
  const lastTurn = button(formatId("turn", id, moves.length), t("button.last-turn"), {
    disabled: moves === "",
  });
  if (endedAt !== null) return [lastTurn];
  const mayFallBehind = isOwn || retired || (!canPost && waitsFor(record, null));
  return [
    lastTurn,
    mayFallBehind &&
      button(formatId("refresh", id), t("button.refresh"), { style: retired ? "good" : "plain" }),
    !isOwn && button(formatId("own", id), t("button.own-board")),
  ];
}

/** What a player would do next. */
function sequelButton({ t }: RenderOptions, record: GameRecord, { isOwn, onlooker }: Situation): Row[number] {
  const { id, tournamentId } = record;
  const main = { style: "main" } as const;
  if (tournamentId) return button(formatId("table", tournamentId, 0), t("button.standings"), main);
  const nextId = nextGameId(record);
  // Where the bot can post, it has already posted the board of the match's next game.
  if (nextId)
    return button(formatId(isOwn || record.canPost ? "own" : "show", nextId), t("button.next-game"), main);
  const speed = isAnywhere(record) && speedOf(record);
  if (speed) return button(formatId("seek-anywhere", speed), t("button.new-opponent"), main);
  return !onlooker && button(formatId("rematch", id), t("button.rematch"), main);
}

/** For a game from a seek that never began. One that was found anywhere has this as its main button. */
function seekButton({ t }: RenderOptions, record: GameRecord): Row[number] {
  const speed = record.origins !== null && !isAnywhere(record) && speedOf(record);
  return speed ? button(formatId("seek", speed), t("button.new-opponent")) : false;
}

function finishedRows(render: RenderOptions, record: GameRecord, situation: Situation, last: Row): Row[] {
  const { t } = render;
  const { id, game, format, tournamentId } = record;
  const sequel = sequelButton(render, record, situation);
  const claim =
    tournamentId !== null &&
    isToClaim(record) &&
    !situation.onlooker &&
    button(formatId("here", tournamentId), t("button.here"), { style: "good" });
  const wasPlayed = bothHaveMoved(game) || game.ending !== null;
  const review =
    claim || (wasPlayed ? button(formatId("review", id), t("button.review")) : seekButton(render, record));
  const animation = game.history.length > 0 && button(formatId("animation", id), t("button.animation"));
  // An arena's next game comes within seconds, and its message is far above.
  if (formatHas(format, "continuous") && tournamentId && !situation.onlooker)
    return [
      [sequel, button(formatId("pause", tournamentId), t("button.pause")), review],
      [animation, ...last],
    ];
  return [[sequel, review, animation], last];
}

/** Only for a stranger, who cannot be picked from a list of members. */
export function blockButton({ t }: RenderOptions, record: GameRecord): Row[number] {
  return isAnywhere(record) && button(formatId("block-stranger", record.id, 1), t("button.block-stranger"));
}

export function controlRows(render: RenderOptions, record: GameRecord, situation: Situation): Row[] {
  const { t } = render;
  const { id, step, game, level, tournamentId, endedAt } = record;
  const { onlooker, mayMove, warned } = situation;
  const viewing = viewerButtons(render, record, situation);
  const rules = button(formatId("terms", id), t("button.rules"));
  if (endedAt !== null)
    return finishedRows(render, record, situation, [...viewing, rules, blockButton(render, record)]);
  if (onlooker) return [[...viewing, rules]];

  const playing = [
    game.stage === "swap-offered" &&
      mayMove &&
      button(formatId("sow", id, step, SWAP), t("button.swap"), { style: "good" }),
    ...(level === null ? offerButtons(render, record, situation) : aidButtons(render, record, warned)),
  ];
  const leave =
    bothHaveMoved(game) || tournamentId
      ? button(formatId("resign", id), t("button.resign"))
      : button(formatId("abort", id), t("button.abort"));
  const pause =
    formatHas(record.format, "continuous") && tournamentId && record.eventEndsAt
      ? [[button(formatId("pause", tournamentId), t("button.pause-after"))]]
      : [];
  // Beside a draw offer and a takeback, only one of Abort and Resign would fit a phone, so that button moves down.
  return allowsTakebacks(record)
    ? [playing, viewing, [leave, rules], ...pause]
    : [[...playing, leave], [...viewing, rules], ...pause];
}

export function confirmRow({ t }: RenderOptions, { id, step }: GameRecord, move: Move): Row {
  return [
    button(formatId("sow-sure", id, step, move), t("button.confirm"), { style: "good" }),
    button(formatId("refresh", id), t("button.never-mind")),
  ];
}
