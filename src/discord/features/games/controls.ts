import { detailsOn, type GameRecord, isAnywhere, waitsFor } from "../../../club/games/record.js";
import { SWAP } from "../../../kalah/game.js";
import { bothHaveMoved, lastMoveBy, SIDES, type Side } from "../../../kalah/sides.js";
import { formatHas } from "../../../pairing/formats.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Row } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { nextSteps, type Viewer } from "./next-steps.js";
import { answerButtons } from "./offers.js";
import { currentHint } from "./status.js";

// The one row of buttons under a board's sentences. more-view.ts has the rest.

type Button = Row[number];

/** How many buttons stand beside More. Three fit a phone. */
export const BESIDE_MORE = 2;

interface Situation extends Viewer {
  /** Undefined for an onlooker, and on a board that both players share. */
  readonly ownSide: Side | undefined;
  readonly mayMove: boolean;
  readonly retired: boolean;
  readonly warned: boolean;
}

export function lastTurnButton({ t }: RenderOptions, { id, moves }: GameRecord): Button {
  return button(formatId("turn", id, moves.length), t("button.last-turn"), { disabled: moves === "" });
}

export function bringDownButton({ t }: RenderOptions, { id }: GameRecord): Button {
  return button(formatId("show", id), t("button.bring-back"));
}

export function myBoardButton({ t }: RenderOptions, { id }: GameRecord): Button {
  return button(formatId("own", id), t("button.own-board"));
}

export function undoButton({ t }: RenderOptions, record: GameRecord, warned: boolean): Button {
  const { id, step, game, firstId } = record;
  return button(formatId(warned ? "undo-sure" : "undo", id, step), t("button.undo"), {
    style: warned ? "danger" : "plain",
    disabled: lastMoveBy(game, firstId === null ? "second" : "first") === null,
  });
}

/** While a hint is shown, the button has nothing more to ask for, and so plays out the hint's reason. */
function hintButton({ t }: RenderOptions, record: GameRecord, warned: boolean): Button {
  if (currentHint(record)?.lines)
    return button(formatId("hint-why", record.id, record.step), t("button.show-me"));
  return button(formatId(warned ? "hint-sure" : "hint", record.id, record.step), t("button.hint"), {
    style: warned ? "danger" : "plain",
    disabled: waitsFor(record, null),
  });
}

export function mayAbort({ game, tournamentId }: GameRecord): boolean {
  return !bothHaveMoved(game) && !tournamentId;
}

export function abortButton({ t }: RenderOptions, { id }: GameRecord): Button {
  return button(formatId("abort", id), t("button.abort"));
}

export function pauseButton({ t }: RenderOptions, { format, tournamentId, eventEndsAt }: GameRecord): Button {
  if (!formatHas(format, "continuous") || !tournamentId || !eventEndsAt) return null;
  return button(formatId("pause", tournamentId), t("button.pause-after"));
}

/** Only for a stranger, who cannot be picked from a list of members. */
export function blockButton({ t }: RenderOptions, record: GameRecord): Button {
  return isAnywhere(record) && button(formatId("block-stranger", record.id, 1), t("button.block-stranger"));
}

/** The buttons of a running game, the most needed first. */
function runningButtons(render: RenderOptions, record: GameRecord, situation: Situation): Row {
  const { t } = render;
  const { id, step, game, level, serverId, canPost } = record;
  const { ownSide, isOwn, onlooker, mayMove, retired, warned } = situation;
  const refresh = button(formatId("refresh", id), t("button.refresh"), { style: retired ? "good" : "plain" });
  if (retired) return [refresh];
  if (onlooker) return [lastTurnButton(render, record), refresh];
  const down = !isOwn && bringDownButton(render, record);
  const swap =
    game.stage === "swap-offered" &&
    mayMove &&
    button(formatId("sow", id, step, SWAP), t("button.swap"), { style: "good" });
  if (level !== null) {
    const mayFallBehind = !canPost && waitsFor(record, null);
    const hint = mayFallBehind ? refresh : hintButton(render, record, warned);
    return [swap, hint, serverId !== null && !warned && down, undoButton(render, record, warned)];
  }
  const hasListener = !isOwn && SIDES.some((side) => detailsOn(record, side)?.textMode);
  return [
    ...answerButtons(render, record, ownSide),
    swap,
    hasListener && myBoardButton(render, record),
    mayAbort(record) ? abortButton(render, record) : !hasListener && lastTurnButton(render, record),
    down || refresh,
  ];
}

export function controlRow(render: RenderOptions, record: GameRecord, situation: Situation): Row {
  const buttons = (record.endedAt === null ? runningButtons : nextSteps)(render, record, situation);
  return [
    ...buttons.filter(Boolean).slice(0, BESIDE_MORE),
    button(formatId("more", record.id), render.t("button.more")),
  ];
}
