import {
  type APIApplicationCommandAutocompleteInteraction,
  type APIInteraction,
  InteractionType,
  LimitedCollection,
  type REST,
} from "discord.js";
import type { Logger } from "pino";
import { type Club, SECOND, shardKeyOf } from "../../club/club.js";
import { FairQueue } from "../../club/limits/queue.js";
import { refreshPlayer } from "../../club/players/players.js";
import type { Inspector } from "../delivery/inspector.js";
import type { Publisher } from "../delivery/publisher.js";
import type { DiscordClock } from "../gateway/discord-clock.js";
import type { Heartbeat } from "../gateway/heartbeat.js";
import type { Form } from "../ui/form.js";
import type { Message, View } from "../ui/message.js";
import type { Painter } from "../ui/picture/painter.js";
import type { Audience, RenderOptions, RenderOptionsProvider } from "../ui/render-options.js";
import { sendAfterword } from "./afterword.js";
import { type Answer, Answers } from "./answers.js";
import { lowerBuriedLobby } from "./buried-lobby.js";
import type { Command, Handlers, Suggestion } from "./command.js";
import { readInvocation } from "./command.js";
import type { Context } from "./context.js";
import { contextOf } from "./context.js";
import { isMove } from "./custom-id.js";
import { type MessageReply, say } from "./reply.js";
import { type Request, requestOf } from "./request.js";
import { Responder } from "./responder.js";
import { tellManager } from "./trouble-notice.js";

/** How an interaction ended. It is a label of the metrics. */
export type InteractionStatus = "answered" | "refused" | "busy" | "failed" | "undelivered" | "expired";

export interface DispatcherParts {
  readonly club: Club;
  readonly log: Logger;
  readonly rest: REST;
  readonly commands: Readonly<Record<string, Command>>;
  readonly handlers: Handlers;
  readonly renderOptions: RenderOptionsProvider;
  readonly publisher: Publisher;
  readonly painter: Painter | null;
  readonly heartbeat: Heartbeat;
  readonly discordClock: DiscordClock;
  readonly inspector: Inspector;
  botId(): string;
  observe?(status: InteractionStatus, seconds: number): void;
}

/** A reply with its view rendered, ready to send. */
interface Rendered {
  readonly reply: Answer["reply"];
  readonly render: RenderOptions;
  readonly message: Message;
  readonly status: InteractionStatus;
  /** Sent in place of the message, unless it is too late for a form. */
  readonly form?: Form;
}

// Discord allows three seconds. The rest is left for the network.
const BUSY_AFTER_MS = 1500;
const DEFER_AFTER_MS = 2000;
const MAX_SUGGESTIONS = 25;
const MAX_REMEMBERED_POSTS = 1000;
const MAX_REMEMBERED_NAMES = 10_000;

/** Routes every interaction to its handler and sends the reply. Whatever a handler throws is caught here. */
export class Dispatcher {
  private readonly queue = new FairQueue({ slots: 64, placesEach: 8, maxWaitMs: BUSY_AFTER_MS });
  /** What each private message has posted, by its id. Memory is enough, as its clicks all reach one process. */
  private readonly postedFrom = new LimitedCollection<string, Promise<unknown>>({
    maxSize: MAX_REMEMBERED_POSTS,
  });

  private readonly namesSeen = new LimitedCollection<string, string>({ maxSize: MAX_REMEMBERED_NAMES });

  private readonly answers = new Answers();

  constructor(private readonly parts: DispatcherParts) {}

  async handle(interaction: APIInteraction): Promise<void> {
    const { club, rest, log, botId, inspector, painter, observe, heartbeat, discordClock } = this.parts;
    const started = performance.now();
    const responder = new Responder(rest, interaction);
    const ageMs = discordClock.ageOf(interaction.id);
    const madeAt = club.now() - ageMs;
    const noteLost = (): void => {
      if (interaction.type !== InteractionType.ApplicationCommandAutocomplete)
        heartbeat.noteLostClick(shardKeyOf(interaction.guild_id ?? null), madeAt);
    };
    // Its sender may have been told that it failed. Only Discord knows, so it is asked before anything is done.
    if (ageMs >= DEFER_AFTER_MS && !(await responder.askForTime())) {
      log.warn({ seconds: ageMs / 1000 }, "An interaction arrived too late to be answered, and was dropped");
      noteLost();
      return observe?.("expired", (performance.now() - started) / 1000);
    }
    const timer = setTimeout(() => void responder.askForTime(), Math.max(0, DEFER_AFTER_MS - ageMs));
    const turn = await this.queue.enter((interaction.member?.user ?? interaction.user)?.id ?? "");
    const release = turn.ok ? turn.value : null;
    // Slow work gives up its slot, so that it cannot keep moves waiting.
    const deferPrivately = (): void => {
      responder.defer("thinking");
      release?.();
    };
    let status: InteractionStatus = "undelivered";
    let served: Context | null = null;
    let afterword: MessageReply["afterword"];
    try {
      const context: Context = contextOf(interaction, {
        ...{ club, botId: botId(), inspector, painter, deferPrivately },
        forgetDrafts: () => this.answers.forget(context.person.id),
      });
      if (interaction.type === InteractionType.ApplicationCommandAutocomplete) {
        const choices = release ? await this.suggestions(interaction, context) : [];
        await responder.suggest(choices.slice(0, MAX_SUGGESTIONS));
        status = "answered";
      } else {
        const request = requestOf(interaction, this.parts);
        const rendered = await (release
          ? this.run(interaction, request, context)
          : this.errorReply(context, "busy", request));
        release?.();
        const unserved = rendered.status === "busy" || rendered.status === "failed";
        if (unserved && club.now() - madeAt >= SECOND) noteLost();
        await this.deliver(responder, context, rendered);
        status = rendered.status;
        // A form is no message that a notice could follow.
        if (!rendered.form && (status === "answered" || status === "refused")) served = context;
        if (rendered.reply.kind === "message") afterword = rendered.reply.afterword;
      }
    } catch (error) {
      log.warn({ err: error }, "An interaction could not be answered");
    } finally {
      clearTimeout(timer);
      release?.();
      observe?.(status, (performance.now() - started) / 1000);
    }
    if (served)
      await tellManager(this.parts, interaction, served).catch((error) =>
        log.warn({ err: error }, "A manager could not be told of a trouble"),
      );
    if (served && afterword)
      await sendAfterword(this.parts, interaction, served, afterword).catch((error) =>
        log.warn({ err: error }, "An afterword could not be sent"),
      );
  }

  private async run(interaction: APIInteraction, request: Request, context: Context): Promise<Rendered> {
    const { renderOptions, heartbeat, log } = this.parts;
    try {
      await heartbeat.beforeServing(context.place.shardKey);
      await this.refreshName(interaction, context);
      await lowerBuriedLobby(this.parts.publisher, interaction, context).catch((error) =>
        log.error({ err: error }, "A buried lobby could not be brought down"),
      );
      const { reply, form, refused } = await this.answers.to(request, context);
      const audience = context.inBotDm ? undefined : audienceOf(reply);
      const render = audience
        ? renderOptions.forAudience(audience)
        : await renderOptions.forPlayer(context.person.id, context.locale, context.place.serverId);
      const status = refused ? "refused" : "answered";
      return { reply, render, message: await reply.view(render), status, form: form?.(render) };
    } catch (error) {
      log.error({ err: error }, "An interaction failed");
      return this.errorReply(context, "failed", request);
    }
  }

  /** Moves are many, so a name is not looked up for one if it is as this process last saw it. */
  private async refreshName(interaction: APIInteraction, { club, person, place }: Context): Promise<void> {
    const key = `${person.id} ${place.serverId}`;
    const names = `${person.name}\n${person.username}\n${person.nickname}`;
    if (this.namesSeen.get(key) === names && isMove(interaction)) return;
    await refreshPlayer(club.db, person, place.serverId);
    this.namesSeen.set(key, names);
  }

  /** Reads nothing from the database, which may be what has failed. */
  private async errorReply(
    context: Context,
    status: "busy" | "failed",
    request?: Request,
  ): Promise<Rendered> {
    const said = say(status === "busy" ? "refusal.busy" : "notice.failed");
    const reply = request ? this.answers.reopening(request, context, said) : said;
    const render = this.parts.renderOptions.forAudience({ language: null, locale: context.locale });
    return { reply, render, message: await reply.view(render), status };
  }

  private async deliver(responder: Responder, context: Context, rendered: Rendered): Promise<void> {
    const { reply, form } = rendered;
    if (form && (await responder.open(form))) return;
    return reply.kind !== "private-board" && reply.receipt
      ? this.postOnce(responder, context, rendered, reply.receipt)
      : this.send(responder, context, rendered);
  }

  private async send(
    responder: Responder,
    context: Context,
    { reply, render, message }: Rendered,
  ): Promise<void> {
    const { publisher } = this.parts;
    const outdated = reply.kind === "private-board" ? [reply.live] : [...(reply.redraw ?? [])];
    try {
      const delivery = await responder.send(reply.mode, message);
      if (reply.kind === "live") await publisher.recordReply(reply.live, context.place, delivery, render.now);
      else await reply.onShown?.(delivery, render);
    } catch (error) {
      if (reply.kind === "live") outdated.push(reply.live);
      if (reply.kind === "private-board") {
        const unconfirmed = responder.unconfirmed(reply.mode);
        if (unconfirmed) await reply.onUnconfirmed(unconfirmed, render);
      }
      throw error;
    } finally {
      for (const { subject } of outdated) publisher.hurry(subject);
    }
  }

  /** Posts, then turns the clicked message into the receipt. A second tap meanwhile waits for that same post. */
  private async postOnce(
    responder: Responder,
    context: Context,
    rendered: Rendered,
    receipt: View,
  ): Promise<void> {
    const { person, locale, message: clicked } = context;
    const id = clicked?.id ?? "";
    // Only a deferred update can both post a message and edit the clicked one.
    responder.defer("update");
    await this.postedFrom.ensure(id, () =>
      this.send(responder, context, rendered).catch(async (error) => {
        this.postedFrom.delete(id);
        // Discord shows no failure of a click that was deferred.
        await responder.send("private", (await this.errorReply(context, "failed")).message);
        throw error;
      }),
    );
    const render = await this.parts.renderOptions.forPlayer(person.id, locale, null);
    await responder.send("update", await receipt(render));
  }

  private async suggestions(
    interaction: APIApplicationCommandAutocompleteInteraction,
    context: Context,
  ): Promise<Suggestion[]> {
    const { commands, renderOptions, log } = this.parts;
    const invocation = readInvocation(commands, interaction);
    if (!invocation?.focused) return [];
    const { command, values, focused } = invocation;
    try {
      // A suggestion draws no board, so the server's style is not read.
      const render = await renderOptions.forPlayer(context.person.id, context.locale, null);
      return (
        (await command.options[focused]?.suggest?.(context, render, String(values[focused]), values)) ?? []
      );
    } catch (error) {
      log.error({ err: error }, "Suggestions failed");
      return [];
    }
  }
}

/** Undefined if the reply is for the person who asked, and so follows their preferences. */
function audienceOf(reply: Rendered["reply"]): Audience | undefined {
  switch (reply.kind) {
    case "message":
      return reply.audience;
    case "live":
      return reply.live.audience;
    case "private-board":
      return undefined;
  }
}
