import type { AlertKind } from "../../../club/games/alerts.js";
import type { NoticeKind } from "../../../club/games/notices.js";
import { type GameRecord, opponentSide } from "../../../club/games/record.js";
import type { Post } from "../../../club/posts.js";
import { formatId } from "../../interactions/custom-id.js";
import { button, type Message } from "../../ui/message.js";
import { playerName } from "../../ui/names.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { lines, linkTo, small, timestamp } from "../../ui/text.js";
import { resultText } from "./result.js";

// The short messages that lead to a board.

export function movedView({ t }: RenderOptions, post: Post): Message {
  return {
    // It replaces a board, and Discord does not let that leave Components V2.
    lead: [],
    content: small(t("game.moved", { link: linkTo(post) })),
    rows: [[button(formatId("show", post.id), t("button.show-here"))]],
  };
}

export function alertView(
  render: RenderOptions,
  record: GameRecord,
  { kind, playerId }: { kind: AlertKind | NoticeKind; playerId: string },
): Message {
  const values = {
    player: `<@${playerId}>`,
    opponent: playerName(render, record, opponentSide(record, playerId)),
    time: timestamp(record.deadline ?? 0),
    link: linkTo(record),
  };
  const content = lines(render.t(`alert.${kind}`, values), kind === "end" && resultText(render, record));
  return { content, pings: [playerId] };
}
