import { type APIInteraction, InteractionType } from "discord.js";
import { type Command, type Handlers, readInvocation } from "./command.js";
import type { Context, Typed } from "./context.js";
import { parseId } from "./custom-id.js";
import { type Reply, say } from "./reply.js";

/** What a command, a click or a form asks for. It keeps nothing else of its interaction, so it can be run later. */
export interface Request {
  /** The id of the button or the form. Null for a command. */
  readonly id: string | null;
  /** `changes` replace the command's options of the same names. */
  run(context: Context, changes?: Typed): Promise<Reply> | Reply;
}

export function requestOf(
  interaction: APIInteraction,
  { commands, handlers }: { commands: Readonly<Record<string, Command>>; handlers: Handlers },
): Request {
  if (interaction.type === InteractionType.ApplicationCommand) {
    const invocation = readInvocation(commands, interaction);
    return {
      id: null,
      run: (context, changes) =>
        invocation
          ? invocation.command.run(context, { ...invocation.values, ...changes } as never)
          : say("notice.old-command"),
    };
  }
  const hasId =
    interaction.type === InteractionType.MessageComponent || interaction.type === InteractionType.ModalSubmit;
  const id = hasId ? interaction.data.custom_id : null;
  const parsed = id === null ? null : parseId(id);
  if (!parsed) return { id, run: () => say("notice.old-button") };
  const handler = handlers[parsed.action] as (
    context: Context,
    ...fields: unknown[]
  ) => Promise<Reply> | Reply;
  return { id, run: (context) => handler(context, ...parsed.fields) };
}
