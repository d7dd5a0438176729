// The private note that answers a click while the game's board is being posted in a thread. It becomes a link to that board.

import { type Club, SECOND } from "../../../club/club.js";
import { type GameRecord, loadGame } from "../../../club/games/record.js";
import {
  addMessages,
  isOnItsWay,
  type KeptMessage,
  loadMessage,
  usableToken,
} from "../../../club/messages/messages.js";
import { subjectOf } from "../../../club/subjects.js";
import { finalEdit } from "../../delivery/redraw.js";
import { TOKEN_LIFE } from "../../delivery/tokens.js";
import type { Context } from "../../interactions/context.js";
import { type MessageReply, privately } from "../../interactions/reply.js";
import type { Message } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { linkTo } from "../../ui/text.js";
import type { KeptView } from "../job.js";
import { ownBoardButton } from "./notice-views.js";

const LOOK_AGAIN = { coming: SECOND / 4, failing: 5 * SECOND };

function isPosted({ needsThread, messageId }: GameRecord): boolean {
  return !needsThread && messageId !== null;
}

/**
 * When a message that is to link to a shared board must look again, or null if that board is there. Nothing marks it
 * stale when the board is posted. It looks only while its own token lasts, and less often once that post has failed.
 */
export async function lookForBoardAt(
  { db, now }: Club,
  record: GameRecord,
  kept: KeptMessage,
): Promise<number | null> {
  if (!record.shared || isPosted(record) || !usableToken(kept, now())) return null;
  const board = await loadMessage(db, subjectOf("game", record.id));
  return now() + (isOnItsWay(board) || board?.messageId ? LOOK_AGAIN.coming : LOOK_AGAIN.failing);
}

export function boardLinkView(render: RenderOptions, record: GameRecord): Message {
  const { t } = render;
  return isPosted(record)
    ? { content: t("notice.board-ready", { link: linkTo(record) }) }
    : { content: t("notice.in-thread"), rows: [[ownBoardButton(render, record.id)]] };
}

export function boardLink({ club, person, place, locale }: Context, record: GameRecord): MessageReply {
  return {
    ...privately((render) => boardLinkView(render, record)),
    async onShown({ messageId, token }) {
      if (messageId === null) return;
      const { serverId, shardKey, channelId } = place;
      const now = club.now();
      await addMessages(club.db, {
        ...{ id: messageId, subject: subjectOf("game", record.id), view: "board-link", options: { locale } },
        ...{ serverId, shardKey, channelId, messageId, viewerId: person.id, canPost: false },
        ...{ token, tokenExpiresAt: now + TOKEN_LIFE, dueAt: now },
      });
    },
  };
}

export const keptBoardLink: KeptView = async ({ club, renderOptions }, { id, kept }) => {
  const { viewerId, serverId } = kept;
  const record = usableToken(kept, club.now()) ? await loadGame(club.db, id) : null;
  if (!record || viewerId === null) return null;
  const againAt = await lookForBoardAt(club, record, kept);
  if (againAt !== null) return { draw: null, againAt };
  const { locale } = kept.options as { locale: string };
  const render = await renderOptions.forPlayer(viewerId, locale, serverId);
  return finalEdit(() => boardLinkView(render, record));
};
