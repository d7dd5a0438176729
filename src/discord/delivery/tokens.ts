import { type REST, Routes } from "discord.js";
import { MINUTE } from "../../club/club.js";
import type { Message } from "../ui/message.js";
import { toEdit, toRequest } from "../ui/request.js";
import { isPermanent, nullIf } from "./channels.js";
import { orWithoutPicture } from "./pictures.js";

/** An interaction token lasts 15 minutes. Its last minute is kept for saying that a board is no longer updated. */
export const TOKEN_LIFE = 14 * MINUTE;
export const TOKEN_MARGIN = MINUTE;

/** A token alone edits its interaction's original reply, so a follow-up's token is stored with the message's id. */
export function followUpToken(token: string, messageId: string): string {
  return `${token} ${messageId}`;
}

/** Edits messages by interaction token, which needs no permission and works on private ones too. */
export class Tokens {
  constructor(
    private readonly rest: REST,
    private readonly applicationId: () => string,
  ) {}

  async edit(stored: string, message: Message): Promise<void> {
    const route = this.messageRoute(stored);
    await orWithoutPicture(message, (sent) => this.rest.patch(route, { ...toEdit(sent), auth: false }));
  }

  /** Deletes the message, unless it is gone or out of the token's reach. */
  async remove(stored: string): Promise<void> {
    await nullIf(isPermanent, this.rest.delete(this.messageRoute(stored), { auth: false }));
  }

  /** Sends a private message to whoever made the interaction. False if Discord refuses for good. */
  async followUp(stored: string, message: Message): Promise<boolean> {
    const route = Routes.webhook(this.applicationId(), stored.split(" ")[0]);
    const request = this.rest.post(route, { ...toRequest(message, { isPrivate: true }), auth: false });
    return (await nullIf(isPermanent, request)) !== null;
  }

  private messageRoute(stored: string): `/${string}` {
    const [token = "", messageId] = stored.split(" ");
    return Routes.webhookMessage(this.applicationId(), token, messageId);
  }
}
