import { type REST, Routes } from "discord.js";
import { type GameRecord, waitsFor } from "../club/game-record.js";
import { type Look, toRequest } from "./message.js";
import { privateGameView } from "./views/game.js";

const MOST_KEPT = 1000;

/** Lets a private board show the computer's reply. It is a courtesy: if this is lost, the board has Refresh. */
export class Echoes {
  private readonly waiting = new Map<string, { token: string; look: Look }>();

  constructor(
    private readonly rest: REST,
    private readonly applicationId: () => string,
  ) {}

  expect(record: GameRecord, token: string, look: Look): void {
    if (!waitsFor(record, null)) return;
    this.waiting.set(record.id, { token, look });
    const [oldest = ""] = this.waiting.keys();
    if (this.waiting.size > MOST_KEPT) this.waiting.delete(oldest);
  }

  /** Only once the turn is whole, so that a screen reader reads it once. */
  async update(record: GameRecord): Promise<void> {
    const echo = this.waiting.get(record.id);
    if (!echo || waitsFor(record, null)) return;
    this.waiting.delete(record.id);
    const request = toRequest(privateGameView(echo.look, record));
    await this.rest
      .patch(Routes.webhookMessage(this.applicationId(), echo.token), { ...request, auth: false })
      .catch(() => {});
  }
}
