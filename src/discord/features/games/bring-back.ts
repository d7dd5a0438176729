import { hasNowhereToPost } from "../../../club/games/alerts.js";
import { claimBoardMove } from "../../../club/games/bring-back.js";
import { postBoardIn } from "../../../club/games/lost-boards.js";
import { upToDate } from "../../../club/games/play.js";
import { type GameRecord, isAtHome, sideOf, waitsFor } from "../../../club/games/record.js";
import { settingsForPlay } from "../../../club/servers/servers.js";
import type { Context } from "../../interactions/context.js";
import { type Reply, refused, say } from "../../interactions/reply.js";
import { type GameContext, privateBoard, publicBoard, showOwnBoard } from "./replies.js";

/** Whether the game may be played here, and the opponent can come here too. */
async function canBePlayedHere({ club, place }: Context, record: GameRecord): Promise<boolean> {
  const opponentCanFollow =
    record.level === null ? isAtHome(record, place) : record.serverId === place.serverId;
  return opponentCanFollow && (await settingsForPlay(club.db, place)).ok;
}

function isMovable({ place, person, repliesHidden }: Context, record: GameRecord): boolean {
  const { shared, needsThread, level, messageId, pausedAt, endedAt, channelId } = record;
  // If the opponent is still waiting for a board, one in another channel would start their clock unseen.
  const opponentHasBoard =
    level !== null || (messageId !== null && (pausedAt === null || waitsFor(record, person.id)));
  const isPostedResult = endedAt !== null && messageId !== null;
  return (
    shared &&
    !needsThread &&
    !repliesHidden &&
    !isPostedResult &&
    (opponentHasBoard || channelId === place.channelId)
  );
}

/** Gives the person a board at the bottom of their channel: the shared one if that may move there, or else their own. */
export async function bringBack(context: GameContext): Promise<Reply> {
  const { club, place, person, message } = context;
  const current = await upToDate(club, context.game);
  if (!current.ok) return refused(current.error);
  const record = current.value;
  if (!sideOf(record, person.id)) return showOwnBoard(context, "private", record);

  const ownBoard = privateBoard(context, "private", record);
  if (!(await canBePlayedHere(context, record))) return ownBoard;
  if (place.hasSendPermission && hasNowhereToPost(record)) await postBoardIn(club, record, place.channelId);
  if (!isMovable(context, record)) return ownBoard;
  if (record.messageId === null) return publicBoard("public", record);
  if (message?.id === record.messageId && message.isLast) return say("notice.not-buried");
  const claim = await claimBoardMove(club, record, person.id);
  if (claim === "under-way") return say("notice.just-brought");
  return claim === "granted" ? publicBoard("public", record) : ownBoard;
}
