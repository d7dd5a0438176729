import type { Logger } from "pino";
import {
  type AlertMessage,
  type AlertPlan,
  planAlert,
  recordAlert,
  stopDirectAlerts,
} from "../club/alerts.js";
import { type Club, DAY } from "../club/club.js";
import type { Claim } from "../club/due.js";
import { updatePost } from "../club/posts.js";
import { preferencesOf } from "../club/preferences.js";
import { dailyPuzzle } from "../club/puzzle-book.js";
import { puzzlePosted } from "../club/puzzles.js";
import { loadServer } from "../club/servers.js";
import { type Channels, isFinal } from "./channels.js";
import type { Looks } from "./looks.js";
import { alertView } from "./views/game.js";
import { dailyPuzzleView } from "./views/puzzle.js";

/** Sends the messages that nobody has just asked for. A passing failure is thrown, and the claim comes round again. */
export class Courier {
  constructor(private readonly parts: { club: Club; looks: Looks; channels: Channels; log: Logger }) {}

  async alert(claim: Claim): Promise<void> {
    const { club, channels } = this.parts;
    const plan = await planAlert(club, claim.id);
    if (!plan) return;
    const old = plan.remove?.message;
    if (old) await this.unlessRefused(channels.remove(old.channelId, old.messageId));
    await recordAlert(club, claim, plan, await this.sendAlert(plan));
  }

  async dailyPuzzle(claim: Claim): Promise<void> {
    const { club, looks, channels } = this.parts;
    const server = await loadServer(club.db, claim.id);
    if (!server?.puzzleChannelId) return puzzlePosted(club, claim, { refused: true });
    const now = club.now();
    const message = dailyPuzzleView(looks.of(server), dailyPuzzle(now));
    const sent = await this.unlessRefused(
      channels.send(server.puzzleChannelId, message, `puzzle ${Math.floor(now / DAY)}`),
    );
    await puzzlePosted(club, claim, { refused: sent === null });
  }

  private async sendAlert({ record, send }: AlertPlan): Promise<AlertMessage | null> {
    if (!send) return null;
    const { club, looks, channels } = this.parts;
    const { alerts, language } = await preferencesOf(club, send.playerId);
    const look = looks.of({ language: language ?? record.language, locale: record.locale });
    const post = async (channelId: string): Promise<AlertMessage> => {
      const purpose = `alert ${record.id} ${send.turn} ${send.kind}`;
      return { channelId, messageId: await channels.send(channelId, alertView(look, record, send), purpose) };
    };
    if (alerts === "none") return null;
    if (alerts === "dm") {
      const sent = await this.unlessRefused(channels.directChannel(send.playerId).then(post));
      if (sent) return sent;
      await stopDirectAlerts(club, send.playerId);
    }
    if (!record.canPost) return null;
    const sent = await this.unlessRefused(post(record.channelId));
    if (!sent) await updatePost(club, "game", record.id, { canPost: false });
    return sent;
  }

  private async unlessRefused<T>(request: Promise<T>): Promise<T | null> {
    try {
      return await request;
    } catch (error) {
      if (!isFinal(error)) throw error;
      this.parts.log.info({ err: error }, "Discord refused a notice");
      return null;
    }
  }
}
