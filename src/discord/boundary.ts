import type { AutocompleteInteraction, Interaction, REST } from "discord.js";
import type { Logger } from "pino";
import type { Club } from "../club/club.js";
import { type Answer, privately, type Reply, say } from "./answer.js";
import { readOptions, type Suggestion } from "./command.js";
import { COMMANDS, HANDLERS } from "./features.js";
import { Gate } from "./gate.js";
import { parseId } from "./ids.js";
import type { Looks } from "./looks.js";
import type { Look, Message } from "./message.js";
import type { Publisher } from "./publisher.js";
import type { Pulse } from "./pulse.js";
import { Responder } from "./responder.js";
import { refusalView } from "./views/refusal.js";
import { type Visit, visitOf } from "./visit.js";

export type Verdict = "answered" | "refused" | "busy" | "failed" | "undelivered";

export interface BoundaryParts {
  readonly club: Club;
  readonly rest: REST;
  readonly looks: Looks;
  readonly publisher: Publisher;
  readonly pulse: Pulse;
  readonly log: Logger;
  observe?(verdict: Verdict, seconds: number): void;
}

// Discord allows three seconds. The rest is left for the network.
const BUSY_AFTER_MS = 1500;
const DEFER_AFTER_MS = 2000;
const AT_ONCE = 64;
const MAX_SUGGESTIONS = 25;

/** Where every interaction comes in and gets an answer, and where every fault stops. */
export class Boundary {
  private readonly gate = new Gate(AT_ONCE, BUSY_AFTER_MS);

  constructor(private readonly parts: BoundaryParts) {}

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
      const visit = visitOf(interaction, club, parentId, () => {
        stall("thinking");
        leave?.();
      });
      leave = await this.gate.enter();
      if (interaction.isAutocomplete()) {
        const choices = leave ? await this.suggestions(interaction, visit) : [];
        await responder.suggest(choices.slice(0, MAX_SUGGESTIONS));
        verdict = "answered";
      } else {
        const prepared = await (leave ? this.prepare(interaction, visit) : this.excuse(visit, "busy"));
        leave?.();
        await this.deliver(responder, visit, prepared);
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

  private async prepare(interaction: Interaction, visit: Visit): Promise<Prepared> {
    const { looks, pulse, log } = this.parts;
    try {
      await pulse.beforeServing(visit.place.shardKey);
      const reply = await route(interaction, visit);
      const answer = "ok" in reply ? privately((look) => refusalView(look, reply.error)) : reply;
      const look =
        answer.voice && !visit.aloneWithBot
          ? looks.of(answer.voice)
          : await looks.own(visit.person.id, visit.locale);
      return {
        answer,
        look,
        message: await answer.view(look),
        verdict: "ok" in reply ? "refused" : "answered",
      };
    } catch (error) {
      log.error({ err: error }, "An interaction failed");
      return this.excuse(visit, "failed");
    }
  }

  /** Needs nothing from the database, which may be the trouble. */
  private async excuse({ locale }: Visit, verdict: "busy" | "failed"): Promise<Prepared> {
    const answer = say(verdict === "busy" ? "refusal.busy" : "notice.failed");
    const look = this.parts.looks.of({ language: null, locale });
    return { answer, look, message: await answer.view(look), verdict };
  }

  private async deliver(
    responder: Responder,
    visit: Visit,
    { answer, look, message }: Prepared,
  ): Promise<void> {
    const { publisher } = this.parts;
    const behind = [...(answer.elsewhere ?? [])];
    try {
      const delivery = await responder.send(answer.how, message);
      if (answer.shows) await publisher.shown(answer.shows, visit.place, delivery);
      if (answer.copies && delivery.token) publisher.echoes.expect(answer.copies, delivery.token, look);
    } catch (error) {
      if (answer.shows) behind.push(answer.shows);
      throw error;
    } finally {
      for (const live of behind) await publisher.hurry(live);
    }
  }

  private async suggestions(interaction: AutocompleteInteraction, visit: Visit): Promise<Suggestion[]> {
    const command = commandNamed(interaction.options.getSubcommand(false));
    const { name, value } = interaction.options.getFocused(true);
    const option = command?.options[name];
    if (!command || !option?.suggest) return [];
    try {
      const look = await this.parts.looks.own(visit.person.id, visit.locale);
      return await option.suggest(visit, look, value, readOptions(command, interaction) ?? {});
    } catch (error) {
      this.parts.log.error({ err: error }, "Suggestions failed");
      return [];
    }
  }
}

interface Prepared {
  readonly answer: Answer;
  readonly look: Look;
  readonly message: Message;
  readonly verdict: Verdict;
}

function commandNamed(name: string | null): (typeof COMMANDS)[string] | undefined {
  return name !== null && Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
}

function route(interaction: Interaction, visit: Visit): Promise<Reply> | Reply {
  if (interaction.isChatInputCommand()) {
    const command = commandNamed(interaction.options.getSubcommand(false));
    const given = command && readOptions(command, interaction);
    return command && given ? command.run(visit, given as never) : say("notice.old-command");
  }
  const parsed = interaction.isMessageComponent() ? parseId(interaction.customId) : null;
  if (!parsed) return say("notice.old-button");
  const handler = HANDLERS[parsed.action] as (visit: Visit, ...fields: unknown[]) => Promise<Reply> | Reply;
  return handler(visit, ...parsed.fields);
}
