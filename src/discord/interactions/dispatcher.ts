import type { AutocompleteInteraction, Interaction, REST } from "discord.js";
import type { Logger } from "pino";
import type { Club } from "../../club/club.js";
import type { Publisher } from "../delivery/publisher.js";
import { COMMANDS, HANDLERS } from "../features/index.js";
import type { Heartbeat } from "../gateway/heartbeat.js";
import type { Message } from "../ui/message.js";
import { refusalView } from "../ui/refusal.js";
import type { RenderOptions, RenderOptionsProvider } from "../ui/render-options.js";
import { readOptions, type Suggestion } from "./command.js";
import { type Context, contextOf } from "./context.js";
import { parseId } from "./custom-id.js";
import { Limiter } from "./limiter.js";
import { type Answer, privately, type Reply, say } from "./reply.js";
import { Responder } from "./responder.js";

export type Verdict = "answered" | "refused" | "busy" | "failed" | "undelivered";

export interface DispatcherParts {
  readonly club: Club;
  readonly rest: REST;
  readonly renderOptions: RenderOptionsProvider;
  readonly publisher: Publisher;
  readonly heartbeat: Heartbeat;
  readonly log: Logger;
  observe?(verdict: Verdict, seconds: number): void;
}

// Discord allows three seconds. The rest is left for the network.
const BUSY_AFTER_MS = 1500;
const DEFER_AFTER_MS = 2000;
const CONCURRENCY = 64;
const MAX_SUGGESTIONS = 25;

/** Where every interaction comes in and gets an answer, and where every fault stops. */
export class Dispatcher {
  private readonly limiter = new Limiter(CONCURRENCY, BUSY_AFTER_MS);

  constructor(private readonly parts: DispatcherParts) {}

  async handle(interaction: Interaction, parentId: string | null): Promise<void> {
    const { club, rest, log, observe } = this.parts;
    const started = performance.now();
    const responder = new Responder(rest, interaction);
    let leave: (() => void) | null = null;
    const stall = (kind: "thinking" | "update"): void => {
      if (interaction.isAutocomplete()) responder.suggest([]).catch(() => {});
      else responder.defer(kind);
    };
    const timer = setTimeout(stall, DEFER_AFTER_MS, interaction.isMessageComponent() ? "update" : "thinking");
    let verdict: Verdict = "undelivered";
    try {
      const context = contextOf(interaction, club, parentId, () => {
        stall("thinking");
        leave?.();
      });
      leave = await this.limiter.enter();
      if (interaction.isAutocomplete()) {
        const choices = leave ? await this.suggestions(interaction, context) : [];
        await responder.suggest(choices.slice(0, MAX_SUGGESTIONS));
        verdict = "answered";
      } else {
        const prepared = await (leave ? this.prepare(interaction, context) : this.excuse(context, "busy"));
        leave?.();
        await this.deliver(responder, context, prepared);
        verdict = prepared.verdict;
      }
    } catch (error) {
      log.warn({ err: error }, "An interaction could not be answered");
    } finally {
      clearTimeout(timer);
      leave?.();
      observe?.(verdict, (performance.now() - started) / 1000);
    }
  }

  private async prepare(interaction: Interaction, context: Context): Promise<Prepared> {
    const { renderOptions, heartbeat, log } = this.parts;
    try {
      await heartbeat.beforeServing(context.place.shardKey);
      const reply = await route(interaction, context);
      const answer = "ok" in reply ? privately((render) => refusalView(render, reply.error)) : reply;
      const render =
        answer.audience && !context.inBotDm
          ? renderOptions.of(answer.audience)
          : await renderOptions.own(context.person.id, context.locale);
      return {
        answer,
        render,
        message: await answer.view(render),
        verdict: "ok" in reply ? "refused" : "answered",
      };
    } catch (error) {
      log.error({ err: error }, "An interaction failed");
      return this.excuse(context, "failed");
    }
  }

  /** Needs nothing from the database, which may be the trouble. */
  private async excuse({ locale }: Context, verdict: "busy" | "failed"): Promise<Prepared> {
    const answer = say(verdict === "busy" ? "refusal.busy" : "notice.failed");
    const render = this.parts.renderOptions.of({ language: null, locale });
    return { answer, render, message: await answer.view(render), verdict };
  }

  private async deliver(
    responder: Responder,
    context: Context,
    { answer, render, message }: Prepared,
  ): Promise<void> {
    const { publisher } = this.parts;
    const behind = [...(answer.elsewhere ?? [])];
    try {
      const delivery = await responder.send(answer.how, message);
      if (answer.shows) await publisher.shown(answer.shows, context.place, delivery);
      if (answer.copies && delivery.token)
        publisher.privateBoards.expect(answer.copies, delivery.token, render);
    } catch (error) {
      if (answer.shows) behind.push(answer.shows);
      throw error;
    } finally {
      for (const live of behind) await publisher.requestRedraw(live);
    }
  }

  private async suggestions(interaction: AutocompleteInteraction, context: Context): Promise<Suggestion[]> {
    const command = commandNamed(interaction.options.getSubcommand(false));
    const { name, value } = interaction.options.getFocused(true);
    const option = command?.options[name];
    if (!command || !option?.suggest) return [];
    try {
      const render = await this.parts.renderOptions.own(context.person.id, context.locale);
      return await option.suggest(context, render, value, readOptions(command, interaction) ?? {});
    } catch (error) {
      this.parts.log.error({ err: error }, "Suggestions failed");
      return [];
    }
  }
}

interface Prepared {
  readonly answer: Answer;
  readonly render: RenderOptions;
  readonly message: Message;
  readonly verdict: Verdict;
}

function commandNamed(name: string | null): (typeof COMMANDS)[string] | undefined {
  return name !== null && Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
}

function route(interaction: Interaction, context: Context): Promise<Reply> | Reply {
  if (interaction.isChatInputCommand()) {
    const command = commandNamed(interaction.options.getSubcommand(false));
    const given = command && readOptions(command, interaction);
    return command && given ? command.run(context, given as never) : say("notice.old-command");
  }
  const parsed = interaction.isMessageComponent() ? parseId(interaction.customId) : null;
  if (!parsed) return say("notice.old-button");
  const handler = HANDLERS[parsed.action] as (
    context: Context,
    ...fields: unknown[]
  ) => Promise<Reply> | Reply;
  return handler(context, ...parsed.fields);
}
