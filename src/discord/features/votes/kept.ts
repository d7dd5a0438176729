import { MINUTE, SECOND } from "../../../club/club.js";
import { type KeptMessage, loadMessage } from "../../../club/messages/messages.js";
import { settingsOf } from "../../../club/servers/servers.js";
import { type BoardOptions, endRecall, lowerBoard, touchCopies } from "../../../club/votes/board.js";
import { loadVoteGame } from "../../../club/votes/record.js";
import { boardFor } from "../../../club/votes/showing.js";
import { isPermanent, nullIf } from "../../delivery/channels.js";
import type { Redraw } from "../../delivery/redraw.js";
import type { Message } from "../../ui/message.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { linkTo } from "../../ui/text.js";
import type { JobServices, KeptView } from "../job.js";
import { asProgrammePost } from "../programme-post.js";
import { voteBoardView } from "./views.js";

const GAP = 10 * SECOND;
/** How long a copy links to the new board, for those who were looking at it. */
export const LINK_LASTS = 5 * MINUTE;

export const keptVotes: KeptView = async (services, { id, kept }) => {
  const { club, channels, renderOptions } = services;
  const vote = await loadVoteGame(club.db, id);
  if (!vote) return null;
  const { locale, mayReturnUntil = 0 } = kept.options as BoardOptions;
  const { language, boardStyle } = await settingsOf(club.db, vote.serverId);
  const render = renderOptions.forAudience({ language, locale, boardStyle });
  const draw = async (): Promise<Message> => ({
    ...(await voteBoardView(render, await boardFor(club.db, vote))),
    silent: true,
  });
  const isOver = vote.endedAt !== null;
  if (kept.id !== kept.subject) return formerBoard(services, render, kept, { draw, isOver });

  const { messageId, channelId, stale } = kept;
  // The computer is about to answer, and its turn marks the board again.
  if (vote.isOn && vote.game.position.turn === "north") return { draw: null };
  const mayReturn = messageId !== null && vote.isOn && !isOver && club.now() < mayReturnUntil;
  if (mayReturn) {
    const lastId = await nullIf(isPermanent, channels.lastMessageIn(channelId));
    if (BigInt(lastId ?? 0) > BigInt(messageId)) {
      await lowerBoard(club, vote.serverId, id, messageId);
      return { draw: null };
    }
  }
  return {
    ...asProgrammePost(services, kept),
    ...{ draw, gapMs: GAP, onMoved: touchCopies },
    ...(isOver && { last: true, disposable: true }),
    // A vote does not mark a board that is stale already, and may commit after this read, so one more redraw follows.
    againAt: stale && vote.dueAt !== null ? club.now() + GAP : null,
    ...(mayReturn && { posts: true, after: async (miss) => miss !== "failed" && endRecall(club, id) }),
  };
};

/** A copy stays the board until the new one is posted. It then links to that for a while, and is deleted. */
async function formerBoard(
  { club, notifier }: JobServices,
  { t }: RenderOptions,
  { subject, channelId, messageId, options }: KeptMessage,
  { draw, isOver }: { draw: Redraw["draw"]; isOver: boolean },
): Promise<Redraw | null> {
  const live = await loadMessage(club.db, subject);
  // After a crash, the publisher may have taken this copy for the new post.
  if (messageId === null || live?.messageId === messageId) return null;
  if (live ? live.messageId === null : !isOver) return { draw, gapMs: GAP, disposable: true };
  const againAt = ((options as BoardOptions).leftAt ?? 0) + LINK_LASTS;
  if (live && club.now() < againAt)
    return {
      draw: () => ({ lead: [], content: t("game.moved", { link: linkTo(live) }) }),
      againAt,
      disposable: true,
    };
  await notifier.remove({ channelId, messageId });
  return null;
}
