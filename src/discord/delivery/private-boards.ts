import { type REST, Routes } from "discord.js";
import type { Message } from "../ui/message.js";
import { toRequest } from "../ui/message.js";
import type { RenderOptions } from "../ui/render-options.js";

const MAX_REMEMBERED = 1000;

/**
 * Keeps the tokens of ephemeral boards, to edit them once the computer has moved. They are only in memory, so
 * after a restart the player has to press Refresh.
 */
export class PrivateBoards {
  private readonly waiting = new Map<string, { token: string; render: RenderOptions }>();

  constructor(
    private readonly rest: REST,
    private readonly applicationId: () => string,
  ) {}

  remember(gameId: string, token: string, render: RenderOptions): void {
    this.waiting.set(gameId, { token, render });
    const [oldest = ""] = this.waiting.keys();
    if (this.waiting.size > MAX_REMEMBERED) this.waiting.delete(oldest);
  }

  /** Edits the game's private board once, if one is waiting. */
  async update(gameId: string, view: (render: RenderOptions) => Message): Promise<void> {
    const board = this.waiting.get(gameId);
    if (!board) return;
    this.waiting.delete(gameId);
    await this.rest
      .patch(Routes.webhookMessage(this.applicationId(), board.token), {
        ...toRequest(view(board.render)),
        auth: false,
      })
      .catch(() => {});
  }
}
