import { setTimeout as sleep } from "node:timers/promises";
import type { Person, Place } from "../../src/club/club.js";
import { sendLine, sendUserCommand, suggestFor } from "../../src/sandbox/command-line.js";
import { controlsOf } from "../../src/sandbox/components.js";
import type { InteractionRecord } from "../../src/sandbox/interactions.js";
import { Phone } from "../../src/sandbox/phone.js";
import type { StandIn } from "../../src/sandbox/stand-in.js";
import type { Channel, Component, Message, User } from "../../src/sandbox/types.js";

const GREY = 2;

export function controls(message: Message): Component[] {
  return controlsOf(message.components);
}

export function labels(message: Message): (string | undefined)[] {
  return controls(message).map(({ label }) => label);
}

/** The house buttons that can be played, as their houses stand on a shared board: A to F, or f to a. */
export function houses(message: Message): Component[] {
  const place = ({ label = "" }: Component): number => "ABCDEFfedcba".indexOf(label.charAt(0));
  return controls(message)
    .filter(({ label, disabled, style }) => /^[a-f] · /i.test(label ?? "") && !disabled && style !== GREY)
    .sort((a, b) => place(a) - place(b));
}

/** Whether a board shows a game that is over. Outside Upright, only such a board has no house buttons. */
export function isFinished(board: Message): boolean {
  return labels(board).includes("More") && !labels(board).some((label) => label?.includes(" · "));
}

/** A house by its letter, or any other control by its label or placeholder. */
export function control(message: Message, name: string): Component {
  const found = controls(message).find(
    ({ label, placeholder }) => label === name || placeholder === name || label?.startsWith(`${name} · `),
  );
  if (!found) throw new Error(`No "${name}" among ${labels(message)} in: ${message.content}`);
  return found;
}

/** A form on somebody's screen. */
export interface OpenForm {
  readonly title: string;
  /** Each input's label, and the text that it opened with, by its name. */
  readonly labels: Record<string, string>;
  readonly values: Record<string, string>;
  readonly opener: InteractionRecord;
}

/** A simulated Discord user. Every action returns the bot's reply. */
export class Player {
  constructor(
    readonly standIn: StandIn,
    readonly user: User,
    readonly channel: Channel,
    /** Waits for a bot in this process to finish. Without it, a deferred reply is polled for. */
    private readonly drain?: () => Promise<void>,
    /** Waits for it to redraw its boards too. */
    private readonly settle?: () => Promise<void>,
  ) {}

  get id(): string {
    return this.user.id;
  }

  get phone(): Phone {
    return new Phone(this.standIn.world, this.id);
  }

  /** For a test that calls the club directly. */
  get person(): Person {
    return { id: this.id, name: this.user.name, nickname: null };
  }

  get place(): Place {
    const { id: channelId, guildId: serverId } = this.channel;
    return {
      serverId,
      shardKey: 0,
      channelId,
      parentId: null,
      locale: "en-US",
      canPost: true,
      canEdit: true,
      hasSendPermission: true,
      threads: "allowed",
    };
  }

  in(channel: Channel): Player {
    return new Player(this.standIn, this.user, channel, this.drain, this.settle);
  }

  type(line: string): Promise<Message> {
    return this.result(sendLine(this.standIn, this.user, this.channel, line));
  }

  /** Picks a command from the menu on another user. */
  rightClick({ user }: { readonly user: User }, command: string): Promise<Message> {
    return this.result(sendUserCommand(this.standIn, this.user, this.channel, command, user));
  }

  async suggestions(line: string): Promise<string[]> {
    return (await suggestFor(this.standIn, this.user, this.channel, line)).map(({ label }) => label);
  }

  click(message: Message, name: string, values?: string[]): Promise<Message> {
    const { custom_id = "", disabled } = control(message, name);
    if (disabled) throw new Error(`"${name}" is disabled.`);
    return this.send(message, custom_id, values);
  }

  /** Presses a button of the panel behind a board's More, in any language. */
  async more(board: Message, name: string): Promise<Message> {
    const more = controls(board).find(({ custom_id }) => custom_id?.startsWith("more:"));
    if (!more) throw new Error(`No More among ${labels(board)} in: ${board.content}`);
    const reply = await this.click(await this.send(board, more.custom_id ?? ""), name);
    await this.settle?.();
    return reply;
  }

  /** Sends any component id, as an outdated or dishonest client could. */
  send(message: Message, customId: string, values?: string[]): Promise<Message> {
    return this.result(this.standIn.interactions.component(this.user, message, customId, values));
  }

  /** Uses a control that opens a form. */
  async openForm(message: Message, name: string, values?: string[]): Promise<OpenForm> {
    const { custom_id = "", disabled } = control(message, name);
    if (disabled) throw new Error(`"${name}" is disabled.`);
    const opener = this.standIn.interactions.component(this.user, message, custom_id, values);
    await opener.answered;
    if (!opener.modal) throw new Error(`No form opened, but: ${(await this.result(opener)).content}`);
    await this.drain?.();
    const { title, components } = opener.modal;
    return {
      title,
      labels: Object.fromEntries(components.map(({ label, component }) => [component.custom_id, label])),
      values: Object.fromEntries(
        components.map(({ component }) => [component.custom_id, component.value ?? ""]),
      ),
      opener,
    };
  }

  /** Inputs that are left out keep the text that they opened with. */
  submit({ opener }: OpenForm, typed: Record<string, string> = {}): Promise<Message> {
    return this.result(this.standIn.interactions.submit(opener, typed));
  }

  private async result(exchange: InteractionRecord): Promise<Message> {
    if ((await exchange.answered) === null) throw new Error("This interaction failed.");
    if (exchange.modal) throw new Error(`The form "${exchange.modal.title}" opened: use openForm.`);
    await this.drain?.();
    // After a reply that was not deferred, a follow-up is a notice of its own.
    const deferred = exchange.callback === 5 || exchange.callback === 6;
    const reply = (): Message =>
      this.standIn.world.message((deferred && exchange.followUpIds[0]) || exchange.originalId);
    while (reply().loading) await sleep(20);
    return reply();
  }
}
