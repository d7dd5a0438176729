import { SnowflakeUtil } from "discord.js";
import { MINUTE } from "../../../club/club.js";
import { type BroughtBack, isLinkedTo } from "../../../club/games/bring-back.js";
import { loadGame } from "../../../club/games/record.js";
import { finalEdit } from "../../delivery/redraw.js";
import type { Message } from "../../ui/message.js";
import type { KeptView } from "../job.js";
import { movedView } from "./notice-views.js";

/** How long the link stays for those who were looking at the old board. */
export const LINK_LIFE = MINUTE;

/**
 * A former shared board becomes a link to the new one. If a player only brought the board down its channel, that link
 * is deleted once nobody needs it.
 */
export const keptMovedBoard: KeptView = async ({ club, log, renderOptions, notifier }, { id, kept }) => {
  const record = await loadGame(club.db, id);
  if (!record) return null;
  const { channelId, messageId, canEdit } = kept;
  const { brought }: BroughtBack = kept.options;
  const elsewhere = channelId !== record.channelId;
  const draw = (): Message => movedView(renderOptions.forAudience(record), record, { elsewhere });
  if (elsewhere || !brought || !canEdit || messageId === null) return finalEdit(draw);

  const expiresAt = brought.at + LINK_LIFE;
  if (club.now() < expiresAt) return { draw, disposable: true, againAt: expiresAt };
  // The game's next move takes its alerts down, and has this message looked at again.
  const isUnmoved = record.endedAt === null && record.step === brought.step;
  if (isUnmoved && (await isLinkedTo(club, record, SnowflakeUtil.timestampFrom(messageId), brought.at)))
    return { draw, disposable: true };
  try {
    await notifier.remove({ channelId, messageId });
    return null;
  } catch (error) {
    log.warn({ err: error, id }, "A moved board's link could not be deleted");
    return { draw: null, disposable: true, againAt: club.now() + LINK_LIFE };
  }
};
