import { stopDirectAlerts } from "../../../club/games/alerts.js";
import { type GameRecord, originOf } from "../../../club/games/record.js";
import { preferencesOf } from "../../../club/players/preferences.js";
import { updatePost } from "../../../club/posts.js";
import type { SentMessage } from "../../delivery/notifier.js";
import type { JobServices } from "../job.js";
import { type Alert, alertView } from "./notice-views.js";

/**
 * Null if the player wants no alerts, or none could be left for them. One `occasion` gives one message. `token` is
 * of an interaction of theirs, and is tried if the channel is closed to the bot.
 */
export async function alertPlayer(
  { club, renderOptions, notifier, tokens }: JobServices,
  record: GameRecord,
  alert: Alert,
  occasion: string,
  token: string | null = null,
): Promise<SentMessage | null> {
  const { kind, playerId } = alert;
  const { alerts, language } = await preferencesOf(club, playerId);
  // Whoever seeks a game has asked to be told when there is one.
  if (alerts === "none" && kind !== "found") return null;
  const origin = originOf(record, playerId);
  const site = origin ?? record;
  const render = renderOptions.forAudience({ language: language ?? record.language, locale: site.locale });
  const message = alertView(render, record, alert);
  const idempotencyKey = `alert ${record.id} ${kind} ${occasion}`;
  const directly = (): Promise<SentMessage | null> => notifier.toPerson(playerId, message, idempotencyKey);
  if (alerts === "dm") {
    const sent = await directly();
    if (sent) return sent;
    await stopDirectAlerts(club, playerId);
  }
  if (site.canPost) {
    const sent = await notifier.toChannel(site, message, idempotencyKey);
    if (sent) return sent;
    // A first board is still being tried, and must go on being tried.
    if (!origin && record.messageId) await updatePost(club, "game", record.id, { canPost: false });
  }
  if (token && (await tokens.followUp(token, message))) return null;
  // These players have no board in sight that could tell them.
  return alerts !== "dm" && (origin || kind === "found") ? directly() : null;
}
