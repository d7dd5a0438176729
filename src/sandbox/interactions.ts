import { randomBytes } from "node:crypto";
import { ApiError, assertValid, orNotFound } from "./api-error.js";
import { COMPONENT, controlsOf } from "./components.js";
import { checkModal, submitData } from "./forms.js";
import type { Gateway } from "./gateway.js";
import { allRoles, interactionMemberJson, roleJson } from "./guild-json.js";
import { checkChoices, USER_COMMAND } from "./limits.js";
import { appPermissions, channelJson, pickedChannelJson } from "./permissions.js";
import { hidesReplies } from "./phone.js";
import type { Channel, CommandOption, Message, MessageBody, Modal, User } from "./types.js";
import { EPHEMERAL, type MessagePayload, type World } from "./world.js";

const DEADLINE_MS = 3000;
const TOKEN_LIFE_MS = 900_000;
const USER_INSTALL_FOLLOW_UPS = 5;
const TYPE = { command: 2, component: 3, autocomplete: 4, submit: 5 };
const CALLBACK = { message: 4, deferMessage: 5, deferUpdate: 6, update: 7, suggestions: 8, modal: 9 };
const CALLBACKS_ALLOWED: Readonly<Record<number, readonly number[]>> = {
  2: [4, 5, 9],
  3: [4, 5, 6, 7, 9],
  4: [8],
  5: [4, 5, 6, 7],
};

export interface OptionValue {
  readonly name: string;
  readonly type: number;
  readonly value: string | number | boolean;
  readonly focused?: boolean;
}

/** One interaction, and the bot's responses to it. */
export interface InteractionRecord {
  readonly id: string;
  readonly token: string;
  readonly type: number;
  readonly user: User;
  readonly channel: Channel;
  readonly command: string | null;
  readonly sourceId: string | null;
  /** Whether the user was so far up the channel that a private reply may not be shown. */
  readonly farUp: boolean;
  readonly createdAt: number;
  /** The type of the first response, or null if none came in time. */
  readonly answered: Promise<number | null>;
  callback: number | null;
  originalId: string | null;
  readonly followUpIds: string[];
  choices: NonNullable<CommandOption["choices"]>;
  /** The form with which the bot answered, if any. */
  modal: Modal | null;
}

/** Sends commands and clicks to the bot, and checks its responses against Discord's rules and deadlines. */
export class Interactions {
  private readonly open = new Map<string, InteractionRecord & { settle(callback: number | null): void }>();

  constructor(
    private readonly world: World,
    private readonly gateway: Gateway,
  ) {}

  /** Sends a slash command, or an autocomplete request if an option is focused. */
  command(
    user: User,
    channel: Channel,
    name: string,
    subcommand: string,
    options: readonly OptionValue[],
  ): InteractionRecord {
    const mentioned = options.flatMap(({ type, value }) =>
      type === 6 ? (this.world.users.get(String(value)) ?? []) : [],
    );
    const resolved = this.resolvedUsers(channel, mentioned);
    const type = options.some(({ focused }) => focused) ? TYPE.autocomplete : TYPE.command;
    const data = {
      id: this.world.bot.id,
      type: 1,
      name,
      options: [{ type: 1, name: subcommand, options }],
      resolved,
    };
    return this.begin({ type, user, channel, command: `/${name} ${subcommand}`, sourceId: null }, { data });
  }

  /** Sends a command from the menu on a user (interactions/application-commands.mdx, User Commands). */
  userCommand(user: User, channel: Channel, name: string, target: User): InteractionRecord {
    const resolved = this.resolvedUsers(channel, [target]);
    const data = { id: this.world.bot.id, type: USER_COMMAND, name, target_id: target.id, resolved };
    return this.begin({ type: TYPE.command, user, channel, command: name, sourceId: null }, { data });
  }

  /**
   * Sends a click or a selection. `customId` need not be on the message: a client may be stale, and
   * components/reference.mdx does not promise that Discord checks an id against its message.
   */
  component(user: User, message: Message, customId: string, values?: readonly string[]): InteractionRecord {
    const channel = orNotFound(this.world.channels.get(message.channelId), 10003, "Channel");
    const known = controlsOf(message.components).find((part) => part.custom_id === customId);
    const data = {
      component_type: known?.type ?? (values ? 3 : 2),
      custom_id: customId,
      values,
      resolved: this.resolvedPicks(user, channel, known?.type, values ?? []),
    };
    return this.begin(
      { type: TYPE.component, user, channel, command: null, sourceId: message.id },
      { data, message: this.world.messageJson(message) },
    );
  }

  /** Sends the form that answered `opener`. It comes with the message whose component opened it, if any. */
  submit(opener: InteractionRecord, typed: Readonly<Record<string, string>>): InteractionRecord {
    const { user, channel, modal } = opener;
    if (!modal) throw new Error("No form was opened.");
    const source = this.world.messages.get(opener.sourceId ?? "");
    return this.begin(
      { type: TYPE.submit, user, channel, command: null, sourceId: source?.id ?? null },
      { data: submitData(modal, typed), message: source && this.world.messageJson(source) },
    );
  }

  private resolvedUsers({ guildId }: Channel, users: readonly User[]): object {
    const { world } = this;
    return {
      users: byId(users, (each) => world.userJson(each)),
      ...(guildId && {
        members: byId(
          users.filter(({ id }) => world.isMember(guildId, id)),
          (each) => interactionMemberJson(world, guildId, each),
        ),
      }),
    };
  }

  private resolvedPicks(
    user: User,
    channel: Channel,
    menu: number | undefined,
    ids: readonly string[],
  ): object | undefined {
    const { world } = this;
    if (menu === COMPONENT.userSelect)
      return this.resolvedUsers(
        channel,
        ids.flatMap((id) => world.users.get(id) ?? []),
      );
    if (menu === COMPONENT.roleSelect && channel.guildId)
      return {
        roles: byId(
          allRoles(world, channel.guildId).filter(({ id }) => ids.includes(id)),
          roleJson,
        ),
      };
    if (menu !== COMPONENT.channelSelect) return undefined;
    const picked = ids.flatMap((id) => world.channels.get(id) ?? []);
    return { channels: byId(picked, (each) => pickedChannelJson(world, each, user)) };
  }

  private begin(
    details: Pick<InteractionRecord, "type" | "user" | "channel" | "command" | "sourceId">,
    rest: object,
  ): InteractionRecord {
    const { world } = this;
    const { type, user, channel } = details;
    const { guildId } = channel;
    let settle = (_callback: number | null): void => {};
    const answered = new Promise<number | null>((resolve) => {
      const timer = setTimeout(resolve, DEADLINE_MS, null);
      settle = (callback) => {
        clearTimeout(timer);
        resolve(callback);
      };
    });
    const id = world.newTimedId();
    const token = `aW50ZXJhY3Rpb246${randomBytes(24).toString("hex")}`;
    const source = world.messages.get(details.sourceId ?? "");
    const exchange = {
      ...details,
      id,
      token,
      farUp: source !== undefined && hidesReplies(world, source),
      createdAt: world.now(),
      answered,
      settle,
      callback: null,
      originalId: null,
      followUpIds: [],
      choices: [],
      modal: null,
    };
    this.forgetExpired();
    this.open.set(token, exchange);
    const userFields = guildId
      ? {
          guild_id: guildId,
          guild_locale: world.guilds.get(guildId)?.locale ?? "en-US",
          member: { ...interactionMemberJson(world, guildId, user), user: world.userJson(user) },
        }
      : { user: world.userJson(user) };
    this.gateway.dispatch(guildId, "INTERACTION_CREATE", {
      ...{
        id,
        token,
        type,
        version: 1,
        application_id: world.bot.id,
        locale: user.locale,
        entitlements: [],
        ...userFields,
        ...rest,
      },
      channel_id: channel.id,
      channel: channelJson(channel),
      context: guildId ? 0 : channel.recipientId ? 1 : 2,
      app_permissions: appPermissions(world, channel),
      authorizing_integration_owners:
        channel.restriction === "user-install" ? { 1: user.id } : { 0: guildId ?? "0" },
    });
    return exchange;
  }

  private forgetExpired(): void {
    for (const [token, { createdAt }] of this.open) {
      if (this.world.now() - createdAt <= TOKEN_LIFE_MS) return;
      this.open.delete(token);
    }
  }

  /** Handles the bot's first response. Returns the message that it created or changed. */
  answer(
    token: string,
    type: number,
    data: MessageBody & Partial<Pick<InteractionRecord, "choices">>,
    files: MessagePayload["files"],
  ): Message | null {
    const { world } = this;
    const exchange = orNotFound(this.open.get(token), 10062, "interaction");
    if (exchange.callback !== null)
      throw new ApiError(400, 40060, "Interaction has already been acknowledged");
    if (world.now() - exchange.createdAt > DEADLINE_MS) throw new ApiError(404, 10062, "Unknown interaction");
    assertValid(
      CALLBACKS_ALLOWED[exchange.type]?.includes(type),
      `callback ${type} cannot answer interaction type ${exchange.type}`,
    );
    assertValid(
      exchange.sourceId || (type !== CALLBACK.update && type !== CALLBACK.deferUpdate),
      "only a form that a component opened has a message to update",
    );
    // interactions/receiving-and-responding.mdx: the Components V2 flag belongs in the later edit.
    assertValid(
      type !== CALLBACK.deferMessage || !((data.flags ?? 0) & ~EPHEMERAL),
      "a deferred reply takes only the ephemeral flag",
    );
    let message: Message | null = null;
    if (type === CALLBACK.suggestions) {
      checkChoices(data.choices ?? []);
      exchange.choices = data.choices ?? [];
    } else if (type === CALLBACK.modal) {
      checkModal(data as Modal);
      exchange.modal = data as Modal;
    } else if (type === CALLBACK.update)
      message = world.edit(world.message(exchange.sourceId), { body: data, files });
    else if (type === CALLBACK.deferUpdate) message = world.message(exchange.sourceId);
    else
      message = world.post(
        exchange.channel.id,
        originOf(exchange, data),
        type === CALLBACK.message ? { body: data, files } : null,
      );
    exchange.callback = type;
    exchange.originalId = message?.id ?? null;
    exchange.settle(type);
    return message;
  }

  followUp(token: string, upload: MessagePayload): Message {
    const exchange = this.acknowledged(token);
    orNotFound(this.world.channels.get(exchange.channel.id), 10003, "Channel");
    const original = this.world.messages.get(exchange.originalId ?? "");
    if (original?.loading) return this.world.edit(original, upload);
    if (
      exchange.channel.restriction === "user-install" &&
      exchange.followUpIds.length >= USER_INSTALL_FOLLOW_UPS
    ) {
      throw new ApiError(400, 40094, "This interaction has hit the maximum number of follow up messages");
    }
    const message = this.world.post(exchange.channel.id, originOf(exchange, upload.body), upload);
    exchange.followUpIds.push(message.id);
    return message;
  }

  /** Finds a message that this token may edit or delete, or throws. */
  messageOf(token: string, messageId: string): Message {
    const { originalId, followUpIds } = this.acknowledged(token);
    const id = messageId === "@original" ? originalId : messageId;
    return this.world.message(id === originalId || followUpIds.includes(messageId) ? id : null);
  }

  private acknowledged(token: string): InteractionRecord {
    const exchange = this.open.get(token);
    if (!exchange || this.world.now() - exchange.createdAt > TOKEN_LIFE_MS)
      throw new ApiError(401, 50027, "Invalid Webhook Token");
    if (exchange.callback === null) throw new ApiError(404, 10015, "Unknown Webhook");
    return exchange;
  }
}

function byId<T extends { readonly id: string }>(things: readonly T[], json: (thing: T) => object): object {
  return Object.fromEntries(things.map((thing) => [thing.id, json(thing)]));
}

function originOf(
  { user, command, farUp }: InteractionRecord,
  { flags = 0 }: MessageBody,
): Pick<Message, "onlyFor" | "askedBy" | "unseen"> {
  const askedBy = { userId: user.id, command };
  return flags & EPHEMERAL ? { onlyFor: user.id, askedBy, unseen: farUp } : { onlyFor: null, askedBy };
}
