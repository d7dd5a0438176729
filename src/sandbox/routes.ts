import { ApiError, assertValid, INVALID_BODY, orNotFound } from "./api-error.js";
import type { ChannelLimit } from "./channel-limit.js";
import type { Gateway } from "./gateway.js";
import type { Interactions } from "./interactions.js";
import { checkCommands } from "./limits.js";
import { assertAllowed, channelJson, overwritesJson } from "./permissions.js";
import { changeThread, type ThreadChange } from "./threads.js";
import type { Channel, CommandOption, Message, MessageBody, Permission } from "./types.js";
import type { World } from "./world.js";

export interface Request {
  readonly method: string;
  /** The part after /api/v10, URL-decoded. */
  readonly path: string;
  readonly query: URLSearchParams;
  readonly body: unknown;
  readonly files: Message["files"];
  /** The response's headers, to which a route may add. */
  readonly responseHeaders: Map<string, string>;
}

/** Returns the JSON to answer with, or nothing for a 204. */
export type Route = readonly [
  method: string,
  path: RegExp,
  handle: (request: Request, ...parts: string[]) => unknown,
];

const ENTRY_POINT = 4;
/** A nonce is checked for "the past few minutes" (resources/message.mdx, Create Message). */
const NONCE_LIFE_MS = 120_000;
const MESSAGES_LISTED = 50;
const MAX_EMOJIS = 2000;
const MAX_EMOJI_BYTES = 256 * 1024;

const uploadOf = ({ body, files }: Request) => ({ body: body as MessageBody, files });

/** The permissions that embeds and files need. Discord may refuse the message or drop them, so the stand-in refuses. */
function neededFor({ body, files }: Request): Permission[] {
  const embeds: Permission[] = (body as MessageBody).embeds?.length ? ["EmbedLinks"] : [];
  return files.length > 0 ? [...embeds, "AttachFiles"] : embeds;
}

export function interactionRoutes(world: World, interactions: Interactions): Route[] {
  const message = /^\/webhooks\/\d+\/([^/]+)\/messages\/([^/]+)$/;
  return [
    [
      "POST",
      /^\/interactions\/(\d+)\/([^/]+)\/callback$/,
      ({ body, files, query }, id, token) => {
        const { type, data = {} } = body as { type: number; data?: MessageBody };
        const response = interactions.answer(token, type, data, files);
        if (query.get("with_response") !== "true") return undefined;
        return {
          interaction: { id, type: 2, response_message_id: response?.id },
          resource: { type, message: response && world.messageJson(response) },
        };
      },
    ],
    [
      "POST",
      /^\/webhooks\/\d+\/([^/]+)$/,
      (request, token) => world.messageJson(interactions.followUp(token, uploadOf(request))),
    ],
    [
      "PATCH",
      message,
      (request, token, id) =>
        world.messageJson(world.edit(interactions.messageOf(token, id), uploadOf(request))),
    ],
    ["DELETE", message, (_request, token, id) => world.remove(interactions.messageOf(token, id).id)],
  ];
}

export function channelRoutes(world: World, gateway: Gateway, limit: ChannelLimit | null): Route[] {
  const nonces = new Map<string, { message: Message; at: number }>();
  const knownChannel = (id: string): Channel => orNotFound(world.channels.get(id), 10003, "Channel");
  /** Editing and deleting one's own message need only access (resources/message.mdx). */
  const accessibleChannel = (id: string, needed: readonly Permission[] = []): Channel => {
    const channel = knownChannel(id);
    assertAllowed(world, channel, needed);
    if (channel.restriction === "no-permission") throw new ApiError(403, 50013, "Missing Permissions");
    if (channel.restriction === "locked") throw new ApiError(403, 160005, "Thread is locked");
    return channel;
  };
  const publicMessage = (channelId: string, id: string, needed: readonly Permission[] = []): Message => {
    if (accessibleChannel(channelId, needed).restriction === "archived")
      throw new ApiError(400, 50083, "Thread is archived");
    const message = world.message(id);
    return world.message(message.channelId === channelId && !message.onlyFor ? id : null);
  };
  const send = (request: Request, channelId: string): object => {
    const sending = knownChannel(channelId).parentId ? "SendMessagesInThreads" : "SendMessages";
    const channel = accessibleChannel(channelId, [sending, ...neededFor(request)]);
    if (channel.kind === "forum")
      throw new ApiError(400, 50008, "Cannot send messages in a non-text channel");
    if (world.users.get(channel.recipientId ?? "")?.dmsClosed)
      throw new ApiError(403, 50007, "Cannot send messages to this user");
    limit?.take(channelId, request.responseHeaders);
    const { nonce = "", enforce_nonce } = request.body as MessageBody;
    const earlier = enforce_nonce ? nonces.get(nonce) : undefined;
    const isRepeat = earlier !== undefined && world.now() - earlier.at < NONCE_LIFE_MS;
    const message = isRepeat
      ? earlier.message
      : world.post(channelId, { onlyFor: null, askedBy: null }, uploadOf(request));
    if (nonce && !isRepeat) nonces.set(nonce, { message, at: world.now() });
    channel.restriction = undefined;
    return world.messageJson(message);
  };
  /** The newest come first, and none without Read Message History (resources/message.mdx, Get Channel Messages). */
  const listMessages = (_request: Request, channelId: string): object[] => {
    const { denied = [] } = accessibleChannel(channelId);
    const listed = denied.includes("ReadMessageHistory")
      ? []
      : world.visible(channelId).slice(-MESSAGES_LISTED);
    return listed.reverse().map((each) => world.messageJson(each));
  };
  const openThread = ({ body }: Request, channelId: string, messageId?: string): object => {
    const { guildId, parentId, kind } = accessibleChannel(channelId, ["CreatePublicThreads"]);
    const { name } = body as { name: string };
    assertValid(name.length >= 1 && name.length <= 100, "a thread's name must have 1 to 100 characters");
    if (!guildId || parentId || kind)
      throw new ApiError(400, 50024, "Cannot execute action on this channel type");
    if (messageId && world.channels.has(messageId))
      throw new ApiError(400, 160004, "A thread has already been created for this message");
    const id = messageId ? publicMessage(channelId, messageId).id : world.newId();
    return {
      ...world.addChannel(name, guildId, { id, parentId: channelId, ownerId: world.bot.id }),
      type: 11,
    };
  };
  const readChannel = (_request: Request, id: string): object => {
    const channel = knownChannel(id);
    assertAllowed(world, channel, []);
    return { ...channelJson(channel), permission_overwrites: overwritesJson(world, channel) };
  };
  const editThread = ({ body }: Request, id: string): object => {
    const thread = knownChannel(id);
    changeThread(world, thread, body as ThreadChange);
    return channelJson(thread);
  };
  /** Deleting a thread needs Manage Threads, even for its creator (topics/threads.mdx). */
  const deleteThread = (_request: Request, id: string): object => {
    const thread = accessibleChannel(id, ["ManageThreads"]);
    assertValid(thread.parentId, "the stand-in deletes only threads");
    gateway.deleteChannel(id);
    return channelJson(thread);
  };
  const channel = /^\/channels\/(\d+)$/;
  const message = /^\/channels\/(\d+)\/messages\/(\d+)$/;
  return [
    ["GET", channel, readChannel],
    ["PATCH", channel, editThread],
    ["DELETE", channel, deleteThread],
    ["GET", /^\/channels\/(\d+)\/messages$/, listMessages],
    ["POST", /^\/channels\/(\d+)\/messages$/, send],
    [
      "PATCH",
      message,
      (request, channelId, id) =>
        world.messageJson(world.edit(publicMessage(channelId, id, neededFor(request)), uploadOf(request))),
    ],
    ["DELETE", message, (_request, channelId, id) => world.remove(publicMessage(channelId, id).id)],
    ["POST", /^\/channels\/(\d+)(?:\/messages\/(\d+))?\/threads$/, openThread],
    [
      "POST",
      /^\/users\/@me\/channels$/,
      ({ body }) => ({
        id: world.directChannel((body as { recipient_id: string }).recipient_id).id,
        type: 1,
      }),
    ],
  ];
}

export function applicationRoutes(world: World, gateway: Gateway, gatewayUrl: () => string): Route[] {
  const commands = /^\/applications\/\d+\/commands$/;
  const emojis = /^\/applications\/\d+\/emojis$/;
  const sessionLimit = (): object => ({
    total: 1000,
    remaining: gateway.loginsLeft,
    reset_after: 43_200_000,
    max_concurrency: gateway.maxConcurrency,
  });
  /** `integration_types_config` has a key for each allowed type of install (resources/application.mdx). */
  const installTypes = (): object => ({
    ...(world.guildInstall && { 0: { oauth2_install_params: world.defaultInstall ?? undefined } }),
    ...(world.userInstall && {
      1: { oauth2_install_params: { scopes: ["applications.commands"], permissions: "0" } },
    }),
  });
  const application = (): object => ({
    id: world.bot.id,
    name: world.bot.name,
    bot: world.userJson(world.bot),
    integration_types_config: installTypes(),
    ...world.portal,
  });
  const overwrite = ({ body }: Request): object => {
    const given = body as CommandOption[];
    checkCommands(given);
    // The docs name no error for this, so it counts as a bug in the bot.
    const types = given.flatMap((command) => command.integration_types ?? []);
    assertValid(
      types.every((type) => type in installTypes()),
      "that type of installation is not enabled",
    );
    // Not in the docs. Reported in serenity-rs/serenity, issue 2993.
    const hasEntryPoint = (list: CommandOption[]): boolean => list.some(({ type }) => type === ENTRY_POINT);
    if (hasEntryPoint(world.commands) && !hasEntryPoint(given))
      throw new ApiError(400, 50240, "A bulk update cannot remove the Entry Point command");
    world.commands = given.map((command) => ({
      ...command,
      description: command.description ?? "",
      id: world.bot.id,
      version: world.newId(),
    }));
    return world.commands;
  };
  const upload = ({ body }: Request): object => {
    const { name, image } = body as { name: string; image: string };
    const [, base64] = /^data:image\/(?:png|jpeg|gif|webp|avif);base64,(.+)$/.exec(image) ?? [];
    assertValid(base64 && /^\w{2,32}$/.test(name), "an emoji needs a name of 2 to 32 letters and an image");
    const emoji = { id: world.newId(), name, image: Buffer.from(base64, "base64") };
    assertValid(emoji.image.length <= MAX_EMOJI_BYTES, "the image is too large");
    if (world.emojis.size >= MAX_EMOJIS) throw new ApiError(400, 30008, "Maximum number of emojis reached");
    if ([...world.emojis.values()].some((other) => other.name === name))
      throw new ApiError(400, INVALID_BODY, "APPLICATION_EMOJI_NAME_ALREADY_TAKEN");
    world.emojis.set(emoji.id, emoji);
    return { id: emoji.id, name };
  };
  return [
    ["GET", /^\/gateway$/, () => ({ url: gatewayUrl() })],
    [
      "GET",
      /^\/gateway\/bot$/,
      () => ({ url: gatewayUrl(), shards: 1, session_start_limit: sessionLimit() }),
    ],
    ["GET", /^\/applications\/@me$/, application],
    ["GET", commands, () => world.commands],
    ["PUT", commands, overwrite],
    ["GET", emojis, () => ({ items: [...world.emojis.values()].map(({ id, name }) => ({ id, name })) })],
    ["POST", emojis, upload],
    [
      "DELETE",
      /^\/applications\/\d+\/emojis\/(\d+)$/,
      (_request, id) => void world.emojis.delete(orNotFound(world.emojis.get(id), 10014, "Emoji").id),
    ],
  ];
}
