import { ApiError, assertValid, INVALID_BODY, orNotFound } from "./api-error.js";
import type { Gateway } from "./gateway.js";
import type { Interactions } from "./interactions.js";
import { checkCommands } from "./limits.js";
import type { Channel, CommandOption, Message, MessageBody } from "./types.js";
import type { World } from "./world.js";

export interface Request {
  readonly method: string;
  /** The part after /api/v10, URL-decoded. */
  readonly path: string;
  readonly query: URLSearchParams;
  readonly body: unknown;
  readonly files: Message["files"];
}

/** Returns the JSON to answer with, or nothing for a 204. */
type Route = readonly [
  method: string,
  path: RegExp,
  handle: (request: Request, ...parts: string[]) => unknown,
];

const CHANNEL_RATE_LIMIT = { most: 5, perMs: 5000 };
const MAX_EMOJIS = 2000;
const MAX_EMOJI_BYTES = 256 * 1024;

const uploadOf = ({ body, files }: Request) => ({ body: body as MessageBody, files });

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

export function channelRoutes(world: World, rateLimited: boolean): Route[] {
  const nonces = new Map<string, Message>();
  const sends = new Map<string, number[]>();
  const accessibleChannel = (id: string): Channel => {
    const channel = orNotFound(world.channels.get(id), 10003, "Channel");
    if (channel.restriction === "no-access" || channel.restriction === "user-install")
      throw new ApiError(403, 50001, "Missing Access");
    if (channel.restriction === "no-permission") throw new ApiError(403, 50013, "Missing Permissions");
    if (channel.restriction === "locked") throw new ApiError(403, 160005, "Thread is locked");
    return channel;
  };
  const publicMessage = (channelId: string, id: string): Message => {
    if (accessibleChannel(channelId).restriction === "archived")
      throw new ApiError(400, 50083, "Thread is archived");
    const message = world.message(id);
    return world.message(message.channelId === channelId && !message.onlyFor ? id : null);
  };
  const send = (request: Request, channelId: string): object => {
    const channel = accessibleChannel(channelId);
    if (world.users.get(channel.recipientId ?? "")?.dmsClosed)
      throw new ApiError(403, 50007, "Cannot send messages to this user");
    const recent = (sends.get(channelId) ?? []).filter((at) => world.now() - at < CHANNEL_RATE_LIMIT.perMs);
    if (rateLimited && recent.length >= CHANNEL_RATE_LIMIT.most)
      throw new ApiError(429, 0, "You are being rate limited.", 0.25);
    sends.set(channelId, [...recent, world.now()]);
    const { nonce = "", enforce_nonce } = request.body as MessageBody;
    const message =
      (enforce_nonce && nonces.get(nonce)) ||
      world.post(channelId, { onlyFor: null, askedBy: null }, uploadOf(request));
    if (nonce) nonces.set(nonce, message);
    channel.restriction = undefined;
    return world.messageJson(message);
  };
  const openThread = ({ body }: Request, channelId: string, messageId?: string): object => {
    const { guildId, parentId } = accessibleChannel(channelId);
    const { name } = body as { name: string };
    assertValid(name.length >= 1 && name.length <= 100, "a thread's name must have 1 to 100 characters");
    if (!guildId || parentId) throw new ApiError(400, 50024, "Cannot execute action on this channel type");
    if (messageId && world.channels.has(messageId))
      throw new ApiError(400, 160004, "A thread has already been created for this message");
    const id = messageId ? publicMessage(channelId, messageId).id : world.newId();
    return { ...world.addChannel(name, guildId, { id, parentId: channelId }), type: 11 };
  };
  const message = /^\/channels\/(\d+)\/messages\/(\d+)$/;
  return [
    ["POST", /^\/channels\/(\d+)\/messages$/, send],
    [
      "PATCH",
      message,
      (request, channelId, id) =>
        world.messageJson(world.edit(publicMessage(channelId, id), uploadOf(request))),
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
    max_concurrency: 16,
  });
  const overwrite = ({ body }: Request): object => {
    const given = body as CommandOption[];
    checkCommands(given);
    assertValid(
      world.userInstall || !given.some((command) => command.integration_types?.includes(1)),
      "user installation is not enabled",
    );
    world.commands = given.map((command) => ({ ...command, id: world.bot.id, version: world.newId() }));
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
    ["GET", /^\/applications\/@me$/, () => ({ id: world.bot.id, name: world.bot.name })],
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
