import type { APIInteraction, REST } from "discord.js";
import type { Logger } from "pino";
import { Tokens } from "../delivery/tokens.js";
import type { View } from "../ui/message.js";
import type { RenderOptionsProvider } from "../ui/render-options.js";
import type { Context } from "./context.js";
import { sentence } from "./reply.js";

/**
 * Does a reply's slow work, and sends the outcome privately. It is a message of its own, because an edit of the reply
 * could cover up whatever a click has shown there in the meantime.
 */
export async function sendAfterword(
  { rest, renderOptions, log }: { rest: REST; renderOptions: RenderOptionsProvider; log: Logger },
  { application_id: applicationId, token }: APIInteraction,
  { person, locale }: Context,
  work: () => Promise<View>,
): Promise<void> {
  const view = await work().catch((error: unknown) => {
    log.error({ err: error }, "The work after a reply failed");
    return sentence("notice.failed");
  });
  const render = await renderOptions.forPlayer(person.id, locale, null);
  await new Tokens(rest, () => applicationId).followUp(token, await view(render));
}
