import { randomBytes } from "node:crypto";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { ApiError, INVALID_BODY } from "./api-error.js";
import { ChannelLimit } from "./channel-limit.js";
import { Gateway } from "./gateway.js";
import { guildRoutes } from "./guild-routes.js";
import { Interactions } from "./interactions.js";
import { closeServer, listenOnLoopback } from "./loopback.js";
import { PictureRefused } from "./pictures.js";
import { applicationRoutes, channelRoutes, interactionRoutes, type Request } from "./routes.js";
import { World } from "./world.js";

/** A delay or an error to inject into one request. */
export interface Fault {
  readonly delayMs?: number;
  readonly refuse?: ApiError;
  /** Whether the request takes effect although it is refused, as when only the response is lost. */
  readonly applied?: boolean;
}

/** Error codes that only a bug in the bot can cause: an invalid body, and an empty message. */
const BOT_BUG_CODES = [INVALID_BODY, 50006];

/** A fake of Discord's REST API and gateway, on loopback. It refuses what Discord is documented to refuse. */
export class StandIn {
  readonly token = `${randomBytes(12).toString("hex")}.stand.${randomBytes(16).toString("hex")}`;
  readonly world: World;
  readonly gateway: Gateway;
  readonly interactions: Interactions;
  readonly invalidRequests: string[] = [];
  /** Called before every request is handled. */
  injectFault: (request: Request) => Fault | undefined = () => undefined;
  /** Called after every request is handled, with the error if there was one. */
  observe: (request: Request, apiError: ApiError | null) => void = () => {};

  private readonly server = createServer((request, response) => void this.serve(request, response));
  private readonly routes: ReturnType<typeof channelRoutes>;
  /** The global rate limit, which is counted in real time. */
  requestsPerSecond = 50;
  private address = "";
  private recentRequestTimes: number[] = [];

  private constructor(
    now: () => number,
    private readonly rateLimited: boolean,
    maxWaitSeconds: number,
  ) {
    const gatewayUrl = (): string => `ws://${this.address}`;
    this.world = new World(now);
    this.gateway = new Gateway(this.server, this.world, this.token, gatewayUrl);
    this.interactions = new Interactions(this.world, this.gateway);
    this.routes = [
      ...interactionRoutes(this.world, this.interactions),
      ...channelRoutes(this.world, this.gateway, rateLimited ? new ChannelLimit(now, maxWaitSeconds) : null),
      ...guildRoutes(this.world),
      ...applicationRoutes(this.world, this.gateway, gatewayUrl),
    ];
    this.server.keepAliveTimeout = 60_000;
  }

  static async start({
    now = Date.now,
    rateLimited = true,
    maxWaitSeconds = Number.POSITIVE_INFINITY,
  }: {
    now?: () => number;
    rateLimited?: boolean;
    /** The longest wait that a channel's rate limit asks for. Tests on a simulated clock gain nothing by a real wait. */
    maxWaitSeconds?: number;
  } = {}): Promise<StandIn> {
    const standIn = new StandIn(now, rateLimited, maxWaitSeconds);
    standIn.address = await listenOnLoopback(standIn.server, 0);
    return standIn;
  }

  get apiUrl(): string {
    return `http://${this.address}/api`;
  }

  close(): Promise<void> {
    this.gateway.drop();
    return closeServer(this.server);
  }

  private async serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    let request: Request | undefined;
    let apiError: ApiError | null = null;
    let json: unknown;
    try {
      request = await readRequest(incoming);
      const fault = this.injectFault(request);
      if (fault?.delayMs) await sleep(fault.delayMs);
      if (!fault?.refuse || fault.applied) json = this.route(request, incoming.headers.authorization);
      if (fault?.refuse) throw fault.refuse;
    } catch (error) {
      apiError =
        error instanceof ApiError ? error : new ApiError(400, INVALID_BODY, `Invalid Form Body: ${error}`);
      json = { code: apiError.code, message: apiError.message, retry_after: apiError.retryAfter };
      if (request && BOT_BUG_CODES.includes(apiError.code) && !(apiError instanceof PictureRefused))
        this.invalidRequests.push(`${request.method} ${request.path}: ${apiError.message}`);
    }
    if (request) this.observe(request, apiError);
    const retry = apiError?.retryAfter === undefined ? {} : { "retry-after": String(apiError.retryAfter) };
    response.setHeader("date", new Date(this.world.now()).toUTCString());
    if (request) response.setHeaders(request.responseHeaders);
    if (json === undefined) response.writeHead(204).end();
    else
      response
        .writeHead(apiError?.status ?? 200, { "content-type": "application/json", ...retry })
        .end(JSON.stringify(json));
  }

  private route(request: Request, authorization: string | undefined): unknown {
    if (!/^\/(interactions\/|webhooks\/|gateway$)/.test(request.path)) {
      if (authorization !== `Bot ${this.token}`) throw new ApiError(401, 0, "401: Unauthorized");
      const now = performance.now();
      this.recentRequestTimes = this.recentRequestTimes.filter((at) => now - at < 1000);
      if (this.rateLimited && this.recentRequestTimes.length >= this.requestsPerSecond)
        throw new ApiError(429, 0, "You are being rate limited.", 0.25);
      this.recentRequestTimes.push(now);
    }
    for (const [method, path, handle] of this.routes) {
      const match = method === request.method && path.exec(request.path);
      if (match) return handle(request, ...match.slice(1));
    }
    throw new ApiError(404, 0, "404: Not Found");
  }
}

async function readRequest(incoming: IncomingMessage): Promise<Request> {
  const url = new URL(incoming.url ?? "", "http://stand-in");
  const head = {
    method: incoming.method ?? "",
    path: decodeURIComponent(url.pathname).replace(/^\/api\/v10/, ""),
    query: url.searchParams,
    responseHeaders: new Map<string, string>(),
  };
  const chunks: Buffer[] = [];
  for await (const chunk of incoming) chunks.push(chunk as Buffer);
  const bytes = Buffer.concat(chunks);
  const type = incoming.headers["content-type"] ?? "";
  if (!type.startsWith("multipart/"))
    return { ...head, body: bytes.length > 0 ? JSON.parse(String(bytes)) : undefined, files: [] };

  const form = await new Response(bytes, { headers: { "content-type": type } }).formData();
  const files: Request["files"] = [];
  for (const part of form.values()) {
    if (typeof part !== "string")
      files.push({ name: part.name, base64: Buffer.from(await part.arrayBuffer()).toString("base64") });
  }
  return { ...head, body: JSON.parse(String(form.get("payload_json"))), files };
}
