import {
  CALLS_TO_PLAYER,
  type GameNoticeKind,
  isStillTrue,
  restartArrival,
} from "../../../club/games/alerts.js";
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
): Pick<Topic, "route" | "view" | "betweenStrangers" | "onChannelRefused"> {
  const origin = originOf(record, notice.playerId);
  const site = origin ?? record;
  return {
    route: () => ({ channels: site.canPost ? [site] : [], ...route }),
    view({ notices: [{ kind, playerId, language }, also] }) {
      const own = also ? null : language;
      const render = renderOptions.forAudience({ language: own ?? record.language, locale: site.locale });
      return alertView(render, record, { kind: kind as Alert["kind"], playerId, alsoId: also?.playerId });
    },
    betweenStrangers: !record.shared,
    // If the first board has yet to be posted, `canPost` must stay set so that it is tried again.
    onChannelRefused: async () =>
      !origin && record.messageId && changeMessage(club.db, subjectOf("game", record.id), { canPost: false }),
  };
}

const TAKEN_DOWN: readonly string[] = [
  ...CALLS_TO_PLAYER,
  "begun",
  "reposted",
  "lost",
] satisfies GameNoticeKind[];

export const gameTopic: TopicOf = async (services, id, notice) => {
  const { club, publisher } = services;
  const record = await loadGame(club.db, id);
  if (!record) return null;
  const isAlert = notice.kind === "turn" || notice.kind === "deadline";
  // Only an edit finds out that a board was deleted, and an alert must link to one that is there.
  if (isAlert && notice.sentAt === null && record.messageId !== null && isStillTrue(record, notice))
    await publisher.redraw(notice.subject);
  const leading = leadingTo(services, record, notice);
  const isNews =
    notice.kind === "begun" || notice.kind === "reposted" || (notice.kind === "resumed" && record.shared);
  const waits = record.shared && !isNews && isOnItsWay(await loadMessage(club.db, notice.subject));
  return {
    ...leading,
    route: (each) => ({ ...leading.route(each), takenDown: TAKEN_DOWN.includes(each.kind) }),
    stillTrue: (each) => isStillTrue(record, each),
    ...(isNews && { toldTogether: [] }),
    // The notice links to the shared board, so it waits until that board has been brought up to date, or has failed.
    ...(waits && { holdUntil: club.now() + SECOND }),
    onSent: async ({ kinds }) => kinds.includes("begun") && restartArrival(club, record),
  };
};
