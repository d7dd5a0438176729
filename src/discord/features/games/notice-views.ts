import { CALLS_TO_PLAYER, type GameNoticeKind } from "../../../club/games/alerts.js";
import { spanOf } from "../../../club/games/clock.js";
import { type GameRecord, opponentSide, originOf } from "../../../club/games/record.js";
import { recessEnd } from "../../../club/games/turns.js";
import { FORMATS } from "../../../pairing/formats.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message } from "../../ui/message.js";
import { playerName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { lines, linkTo, timestamp } from "../../ui/text.js";
import { resultText } from "./result.js";

// The short messages that lead to a board.

/** `elsewhere` means that the board went to another channel, which a reader may be unable to see. */
export function movedView(
  { t }: RenderOptions,
  record: GameRecord,
  { elsewhere = true }: { elsewhere?: boolean } = {},
): Message {
  return {
    // This replaces a board, which uses Components V2, and Discord does not let a message stop using them.
    lead: [],
    content: t("game.moved", { link: linkTo(record) }),
    rows: [[elsewhere && button(formatId("show", record.id), t("button.show-here"))]],
  };
}

export interface Alert {
  readonly kind: GameNoticeKind | "found" | "rematch";
  readonly playerId: string;
  /** Their opponent, if one message tells both of their board. */
  readonly alsoId?: string;
}

export function ownBoardButton({ t }: RenderOptions, gameId: string): ReturnType<typeof button> {
  return button(formatId("own", gameId), t("button.open-board"), { style: "main" });
}

/** These alerts do not come right under a new board, so chat may have buried it. Their button brings it back. */
const BOARD_MAY_BE_BURIED: readonly Alert["kind"][] = [...CALLS_TO_PLAYER, "resumed", "lost"];

export function alertView(
  render: RenderOptions,
  record: GameRecord,
  { kind, playerId, alsoId }: Alert,
): Message {
  const { t } = render;
  const pings = alsoId ? [playerId, alsoId] : [playerId];
  const values = {
    player: pings.map((id) => `<@${id}>`).join(" "),
    opponent: playerName(render, record, opponentSide(record, playerId)),
    time: timestamp(
      (kind === "resumed" ? (recessEnd(record, render.now) ?? render.now) : record.deadline) ?? 0,
    ),
    link: linkTo(record),
  };
  if (kind === "begun" && record.format !== null) {
    const { unit, count } = spanOf(FORMATS[record.format].noShowMs(record));
    return {
      content: t("alert.begun-event", { ...values, length: t(`tournament.span.${unit}`, { count }) }),
      pings,
    };
  }
  if (kind === "rematch") {
    const rows = [[button(formatId("rematch", record.id), t("button.rematch"), { style: "main" })]];
    return { content: t("alert.rematch", values), rows, pings };
  }
  // An alert for a game with a stranger leaves out their name, because others read the channel too.
  const content =
    record.shared || kind === "begun" || kind === "reposted" || kind === "lost" || kind === "resumed"
      ? lines(t(`alert.${kind}`, values), kind === "end" && resultText(render, record))
      : t(`alert.anywhere.${kind}`, values);
  // The shared board may be in a channel that they cannot see.
  if (originOf(record, playerId)) return { content, rows: [[ownBoardButton(render, record.id)]], pings };
  const show = button(formatId("show", record.id), t("button.show-here"), { style: "main" });
  return { content, rows: [[BOARD_MAY_BE_BURIED.includes(kind) && show]], pings };
}
