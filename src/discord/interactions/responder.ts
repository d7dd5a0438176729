import {
  type APIInteraction,
  InteractionResponseType as Callback,
  InteractionType,
  MessageFlags,
  type REST,
  Routes,
} from "discord.js";
import { orWithoutPicture } from "../delivery/pictures.js";
import type { Delivery } from "../delivery/publisher.js";
import { followUpToken } from "../delivery/tokens.js";
import { type Form, toModal } from "../ui/form.js";
import type { Message } from "../ui/message.js";
import { toEdit, toRequest } from "../ui/request.js";
import type { Suggestion } from "./command.js";
import { sourceOf } from "./context.js";
import type { ReplyMode } from "./reply.js";

const WITH_RESPONSE = new URLSearchParams({ with_response: "true" });

/** Sends an interaction's single response, whether or not it has been deferred. */
export class Responder {
  private deferral: { readonly kind: "thinking" | "update"; readonly sent: Promise<unknown> } | null = null;
  private responded = false;

  /** `rest` has no global rate limit, because Discord exempts interaction responses from it. */
  constructor(
    private readonly rest: REST,
    private readonly interaction: APIInteraction,
  ) {}

  /** Asks for more time. "thinking" shows a private placeholder, and "update" shows nothing. */
  defer(kind: "thinking" | "update"): void {
    if (this.deferral || this.responded) return;
    const body =
      kind === "update"
        ? { type: Callback.DeferredMessageUpdate }
        : { type: Callback.DeferredChannelMessageWithSource, data: { flags: MessageFlags.Ephemeral } };
    this.deferral = { kind, sent: this.callback({ body }) };
    // Avoids an unhandled rejection. `send` awaits this promise, and throws the error then.
    this.deferral.sent.catch(() => {});
  }

  /**
   * Defers in the way that suits the interaction, and returns whether there can still be a reply. Suggestions
   * cannot be deferred, so there are none.
   */
  async askForTime(): Promise<boolean> {
    const { type } = this.interaction;
    try {
      if (type === InteractionType.ApplicationCommandAutocomplete) await this.suggest([]);
      else this.defer(sourceOf(this.interaction) ? "update" : "thinking");
      await this.deferral?.sent;
      return this.deferral !== null;
    } catch {
      return false;
    }
  }

  async suggest(choices: readonly Suggestion[]): Promise<void> {
    if (this.responded) return;
    this.responded = true;
    await this.callback({ body: { type: Callback.ApplicationCommandAutocompleteResult, data: { choices } } });
  }

  /** Returns false, and sends nothing, after a deferral: Discord takes a form only as the first response. */
  async open(form: Form): Promise<boolean> {
    if (this.deferral) return false;
    this.responded = true;
    await this.callback({ body: { type: Callback.Modal, data: toModal(form) } });
    return true;
  }

  send(mode: ReplyMode, message: Message): Promise<Delivery> {
    return orWithoutPicture(message, (sent) => this.respond(mode, sent));
  }

  private async respond(mode: ReplyMode, message: Message): Promise<Delivery> {
    this.responded = true;
    const { interaction, deferral, rest } = this;
    const { token, application_id: applicationId } = interaction;
    const clicked = sourceOf(interaction);
    // Discord does not let a message leave Components V2.
    const staysV2 = mode === "update" && (clicked?.flags ?? 0) & MessageFlags.IsComponentsV2;
    const edited = staysV2 ? { lead: [], ...message } : message;
    const { body, files } =
      mode === "update" ? toEdit(edited) : toRequest(message, { isPrivate: mode === "private" });
    if (!deferral) {
      const type = mode === "update" ? Callback.UpdateMessage : Callback.ChannelMessageWithSource;
      const query = mode === "update" ? undefined : WITH_RESPONSE;
      const sent = (await this.callback({ body: { type, data: body }, files, query })) as {
        resource?: { message?: { id: string } };
      };
      return { messageId: (mode === "update" ? clicked : sent?.resource?.message)?.id ?? null, token };
    }

    await deferral.sent;
    const original = Routes.webhookMessage(applicationId, token);
    if (deferral.kind === "update" ? mode === "update" : mode !== "public") {
      const sent = (await rest.patch(original, { ...toEdit(edited), auth: false })) as { id: string };
      return { messageId: sent.id, token };
    }
    // A follow-up would take the place of an unedited "thinking", and so be private.
    if (deferral.kind === "thinking") await rest.patch(original, { body: { content: "✓" }, auth: false });
    const followUp = (await rest.post(Routes.webhook(applicationId, token), {
      body,
      files,
      auth: false,
    })) as { id: string };
    return { messageId: followUp.id, token: followUpToken(token, followUp.id) };
  }

  /** Where a reply that failed is, if it arrived. Null for a follow-up, which cannot be found without its id. */
  unconfirmed(mode: "private" | "update"): Delivery | null {
    const { id, token } = this.interaction;
    return mode === "private" && this.deferral?.kind === "update" ? null : { messageId: id, token };
  }

  private callback(request: Parameters<REST["post"]>[1]): Promise<unknown> {
    const { id, token } = this.interaction;
    return this.rest.post(Routes.interactionCallback(id, token), { auth: false, ...request });
  }
}
