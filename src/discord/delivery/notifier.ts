import type { Logger } from "pino";
import { type Club, DAY } from "../../club/club.js";
import {
  type AlertMessage,
  type AlertPlan,
  planAlert,
  recordAlert,
  stopDirectAlerts,
} from "../../club/games/alerts.js";
import type { Claim } from "../../club/jobs/job.js";
import { preferencesOf } from "../../club/players/preferences.js";
import { updatePost } from "../../club/posts.js";
import { dailyPuzzle } from "../../club/puzzles/collection.js";
import { puzzlePosted } from "../../club/puzzles/daily.js";
import { loadServer } from "../../club/servers/servers.js";
import { alertView } from "../features/games/views.js";
import { dailyPuzzleView } from "../features/puzzles/views.js";
import type { RenderOptionsProvider } from "../ui/render-options.js";
import { type Channels, isFinal } from "./channels.js";

/** Sends the messages that nobody has just asked for. A passing failure is thrown, and the claim comes round again. */
export class Notifier {
  constructor(
    private readonly parts: {
      club: Club;
      renderOptions: RenderOptionsProvider;
      channels: Channels;
      log: Logger;
    },
  ) {}

  async alert(claim: Claim): Promise<void> {
    const { club, channels } = this.parts;
    const plan = await planAlert(club, claim.id);
    if (!plan) return;
    const old = plan.remove?.message;
    if (old) await this.unlessRefused(channels.remove(old.channelId, old.messageId));
    await recordAlert(club, claim, plan, await this.sendAlert(plan));
  }

  async dailyPuzzle(claim: Claim): Promise<void> {
    const { club, renderOptions, channels } = this.parts;
    const server = await loadServer(club.db, claim.id);
    if (!server?.puzzleChannelId) return puzzlePosted(club, claim, { refused: true });
    const now = club.now();
    const message = dailyPuzzleView(renderOptions.of(server), dailyPuzzle(now));
    const sent = await this.unlessRefused(
      channels.send(server.puzzleChannelId, message, `puzzle ${Math.floor(now / DAY)}`),
    );
    await puzzlePosted(club, claim, { refused: sent === null });
  }

  private async sendAlert({ record, send }: AlertPlan): Promise<AlertMessage | null> {
    if (!send) return null;
    const { club, renderOptions, channels } = this.parts;
    const { alerts, language } = await preferencesOf(club, send.playerId);
    const render = renderOptions.of({ language: language ?? record.language, locale: record.locale });
    const post = async (channelId: string): Promise<AlertMessage> => {
      const purpose = `alert ${record.id} ${send.turn} ${send.kind}`;
      return {
        channelId,
        messageId: await channels.send(channelId, alertView(render, record, send), purpose),
      };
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
