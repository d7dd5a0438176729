import { type REST, Routes } from "discord.js";
import { type GameRecord, waitsFor } from "../../club/games/record.js";
import { privateGameView } from "../features/games/views.js";
import { toRequest } from "../ui/message.js";
import type { RenderOptions } from "../ui/render-options.js";

const MAX_KEPT = 1000;

/** Lets a private board show the computer's reply. It is a courtesy: if this is lost, the board has Refresh. */
export class PrivateBoards {
  private readonly waiting = new Map<string, { token: string; render: RenderOptions }>();

  constructor(
    private readonly rest: REST,
    private readonly applicationId: () => string,
  ) {}

  expect(record: GameRecord, token: string, render: RenderOptions): void {
    if (!waitsFor(record, null)) return;
    this.waiting.set(record.id, { token, render });
    const [oldest = ""] = this.waiting.keys();
    if (this.waiting.size > MAX_KEPT) this.waiting.delete(oldest);
  }

  /** Only once the turn is whole, so that a screen reader reads it once. */
  async update(record: GameRecord): Promise<void> {
    const echo = this.waiting.get(record.id);
    if (!echo || waitsFor(record, null)) return;
    this.waiting.delete(record.id);
    const request = toRequest(privateGameView(echo.render, record));
    await this.rest
      .patch(Routes.webhookMessage(this.applicationId(), echo.token), { ...request, auth: false })
      .catch(() => {});
  }
}
