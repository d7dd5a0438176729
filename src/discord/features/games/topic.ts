import { isStillTrue } from "../../../club/games/alerts.js";
import { type GameRecord, loadGame, originOf } from "../../../club/games/record.js";
import { changeMessage, isOnItsWay, loadMessage } from "../../../club/messages/messages.js";
import type { Notice } from "../../../club/notifications/outbox.js";
import { subjectOf } from "../../../club/subjects.js";
import { SECOND } from "../../../pairing/clock.js";
import type { NoticeRoute, Topic } from "../../delivery/topic.js";
import type { JobServices, TopicOf } from "../job.js";
import { type Alert, alertView } from "./notice-views.js";

/** A notice that leads a player to this game. It goes where they asked for the game, or else to its shared board. */
export function leadingTo(
  { club, renderOptions }: JobServices,
  record: GameRecord,
  notice: Notice,
  route: Partial<NoticeRoute> = {},
): Pick<Topic, "route" | "view" | "onChannelRefused"> {
  const { playerId, kind, language } = notice;
  const origin = originOf(record, playerId);
  const site = origin ?? record;
  const render = renderOptions.forAudience({ language: language ?? record.language, locale: site.locale });
  return {
    // A player who asked elsewhere has no board in sight that could tell them.
    route: () => ({ channels: site.canPost ? [site] : [], urgent: origin !== null, ...route }),
    view: () => alertView(render, record, { kind: kind as Alert["kind"], playerId }),
    // If the first board has yet to be posted, `canPost` must stay set so that it is tried again.
    onChannelRefused: async () =>
      !origin && record.messageId && changeMessage(club.db, subjectOf("game", record.id), { canPost: false }),
  };
}

export const gameTopic: TopicOf = async (services, id, notice) => {
  const { club } = services;
  const record = await loadGame(club.db, id);
  if (!record) return null;
  const isAlert = notice.kind === "turn" || notice.kind === "deadline";
  return {
    ...leadingTo(services, record, notice, { takenDown: isAlert }),
    stillTrue: () => isStillTrue(record, notice),
    // The notice links to the shared board, so it waits until posting that board has been tried once.
    ...(!isAlert &&
      isOnItsWay(await loadMessage(club.db, notice.subject)) && { holdUntil: club.now() + SECOND }),
  };
};
