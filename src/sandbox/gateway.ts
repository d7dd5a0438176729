import type { Server } from "node:http";
import { type WebSocket, WebSocketServer } from "ws";
import { orNotFound } from "./api-error.js";
import { guildCreateJson, roleJson } from "./guild-json.js";
import { channelJson, overwritesJson } from "./permissions.js";
import type { Role } from "./types.js";
import type { World } from "./world.js";

const OP = {
  dispatch: 0,
  heartbeat: 1,
  identify: 2,
  resume: 6,
  invalidSession: 9,
  hello: 10,
  acknowledge: 11,
};
const PRIVILEGED_INTENTS = (1 << 1) | (1 << 8) | (1 << 15);
const GUILDS_INTENT = 1 << 0;
const IDENTIFY_WINDOW_MS = 5000;
const EVENTS_KEPT = 500;

interface Session {
  readonly id: string;
  readonly shard: readonly [number, number];
  readonly intents: number;
  socket: WebSocket | null;
  sequence: number;
  /** The latest events, kept to be replayed on a resume. */
  readonly recent: { sequence: number; frame: string }[];
}

interface Frame {
  op: number;
  d: { token: string; intents: number; shard?: [number, number]; session_id: string; seq: number };
}

/** The WebSocket side: logins, heartbeats, shards and resumes. */
export class Gateway {
  loginsLeft = 1000;
  maxConcurrency = 16;
  /** Whether logins are rate limited. Off by default, because most tests restart the bot sooner than Discord allows. */
  limitsIdentifies = false;
  refusedIdentifies = 0;
  /** Servers that are having an outage. A login lists them, and then nothing more is heard of them. */
  readonly unavailable = new Set<string>();
  /** More fields for every Guild Create. */
  guildDetails: (guildId: string) => object = () => ({});
  private readonly identifiedAt = new Map<number, number>();
  private sessions: Session[] = [];
  private readonly sockets: WebSocketServer;
  private readonly silenced = new WeakSet<WebSocket>();

  constructor(
    server: Server,
    private readonly world: World,
    private readonly token: string,
    private readonly url: () => string,
  ) {
    this.sockets = new WebSocketServer({ server });
    this.sockets.on("connection", (socket) => {
      socket.on("error", () => socket.terminate());
      socket.on("message", (data) => this.receive(socket, JSON.parse(String(data)) as Frame));
      socket.on("close", () => {
        for (const session of this.sessions) if (session.socket === socket) session.socket = null;
      });
      socket.send(JSON.stringify({ op: OP.hello, d: { heartbeat_interval: 41_250 } }));
    });
  }

  /**
   * If the guild's shard is reconnecting, it gets the event when it resumes. If it has no session, the event
   * is lost.
   */
  dispatch(guildId: string | null, type: string, data: object): void {
    const session = this.sessions.findLast((each) => serves(each, guildId));
    if (session) this.send(session, type, data);
  }

  /** The bot joins a server, or the server's outage ends (events/gateway-events.mdx, Guild Create). */
  addBot(guildId: string): void {
    const guild = this.world.guilds.get(guildId);
    if (guild && (guild.withoutBot || !this.unavailable.has(guildId))) guild.joinedAt = this.world.now();
    if (guild?.withoutBot) this.setWithoutBot(guildId, false);
    this.unavailable.delete(guildId);
    this.dispatchGuild(guildId, "GUILD_CREATE", this.guildCreate(guildId));
  }

  /** A removal has no `unavailable` field (events/gateway-events.mdx, Guild Delete). */
  removeBot(guildId: string): void {
    this.setWithoutBot(guildId, true);
    this.dispatchGuild(guildId, "GUILD_DELETE", { id: guildId });
  }

  beginOutage(guildId: string): void {
    this.unavailable.add(guildId);
    this.dispatchGuild(guildId, "GUILD_DELETE", { id: guildId, unavailable: true });
  }

  /** Somebody edits a role (events/gateway-events.mdx, Guild Role Update). */
  editRole(guildId: string, role: Role, changes: Partial<Role>): void {
    Object.assign(role, changes);
    this.dispatchGuild(guildId, "GUILD_ROLE_UPDATE", { guild_id: guildId, role: roleJson(role) });
  }

  deleteRole(guildId: string, roleId: string): void {
    this.world.deleteRole(guildId, roleId);
    this.dispatchGuild(guildId, "GUILD_ROLE_DELETE", { guild_id: guildId, role_id: roleId });
  }

  /**
   * Somebody deletes a channel or a thread (events/gateway-events.mdx, Channel Delete and Thread Delete). The docs
   * promise no event for the threads that go with a channel, so none is sent.
   */
  deleteChannel(channelId: string): void {
    const channel = orNotFound(this.world.channels.get(channelId), 10003, "Channel");
    const { id, guildId, parentId } = channel;
    const data = parentId
      ? { id, guild_id: guildId, parent_id: parentId, type: 11 }
      : { ...channelJson(channel), permission_overwrites: overwritesJson(this.world, channel) };
    this.world.removeChannel(id);
    if (guildId) this.dispatchGuild(guildId, parentId ? "THREAD_DELETE" : "CHANNEL_DELETE", data);
  }

  isServing(guildId: string | null): boolean {
    return Boolean(this.sessions.findLast((each) => serves(each, guildId))?.socket);
  }

  /** Closes every connection. With no close code it cuts them abruptly, as a network failure would. */
  drop(code?: number): void {
    for (const socket of this.sockets.clients) {
      if (code) socket.close(code);
      else socket.terminate();
    }
  }

  /** Makes every open connection go silent in both directions, without closing it. New connections work. */
  silence(): void {
    for (const socket of this.sockets.clients) {
      this.silenced.add(socket);
      socket.pause();
    }
  }

  private setWithoutBot(guildId: string, withoutBot: boolean): void {
    const guild = this.world.guilds.get(guildId);
    if (guild) guild.withoutBot = withoutBot;
    for (const channel of this.world.channels.values())
      if (channel.guildId === guildId) channel.restriction = withoutBot ? "no-access" : undefined;
  }

  /** Sends a server's event, but only to a bot with the Guilds intent (events/gateway.mdx, List of Intents). */
  private dispatchGuild(guildId: string, type: string, data: object): void {
    const session = this.sessions.findLast((each) => serves(each, guildId));
    if (session && session.intents & GUILDS_INTENT) this.send(session, type, data);
  }

  private guildCreate(guildId: string): object {
    return { ...guildCreateJson(this.world, guildId), ...this.guildDetails(guildId) };
  }

  private receive(socket: WebSocket, { op, d }: Frame): void {
    if (this.silenced.has(socket)) return;
    if (op === OP.heartbeat) socket.send(JSON.stringify({ op: OP.acknowledge }));
    if (op !== OP.identify && op !== OP.resume) return;
    if (d.token !== this.token) socket.close(4004, "Authentication failed");
    else if (op === OP.resume) this.resume(socket, d);
    else if (d.intents & PRIVILEGED_INTENTS) socket.close(4014, "Disallowed intents");
    else this.identify(socket, d);
  }

  /** One identify in 5 seconds for each bucket (events/gateway.mdx, Rate Limiting and Max Concurrency). */
  private admits(shardId: number): boolean {
    const [bucket, now] = [shardId % this.maxConcurrency, performance.now()];
    const tooSoon = now - (this.identifiedAt.get(bucket) ?? Number.NEGATIVE_INFINITY) < IDENTIFY_WINDOW_MS;
    if (this.limitsIdentifies && tooSoon) return false;
    this.identifiedAt.set(bucket, now);
    return true;
  }

  private identify(socket: WebSocket, { shard = [0, 1], intents }: Frame["d"]): void {
    const { world } = this;
    if (!this.admits(shard[0])) {
      this.refusedIdentifies += 1;
      socket.send(JSON.stringify({ op: OP.invalidSession, d: false }));
      return;
    }
    this.loginsLeft -= 1;
    const session: Session = { id: world.newId(), shard, intents, socket, sequence: 0, recent: [] };
    this.sessions = [
      ...this.sessions.filter((old) => old.socket || String(old.shard) !== String(shard)),
      session,
    ];
    const guilds = [...world.guilds.keys()]
      .filter((id) => serves(session, id) && !world.guilds.get(id)?.withoutBot)
      .map((id) => ({ id, unavailable: true }));
    const application = { id: world.bot.id, flags: 0 };
    this.send(session, "READY", {
      v: 10,
      user: world.userJson(world.bot),
      guilds,
      application,
      shard,
      session_id: session.id,
      resume_gateway_url: this.url(),
    });
    for (const { id } of guilds)
      if (!this.unavailable.has(id)) this.dispatchGuild(id, "GUILD_CREATE", this.guildCreate(id));
  }

  private resume(socket: WebSocket, { session_id, seq }: Frame["d"]): void {
    const session = this.sessions.find(({ id }) => id === session_id);
    if (!session) {
      socket.send(JSON.stringify({ op: OP.invalidSession, d: false }));
      return;
    }
    session.socket = socket;
    for (const { sequence, frame } of session.recent) if (sequence > seq) socket.send(frame);
    this.send(session, "RESUMED", {});
  }

  private send(session: Session, type: string, data: object): void {
    session.sequence += 1;
    const frame = JSON.stringify({ op: OP.dispatch, t: type, s: session.sequence, d: data });
    if (session.recent.push({ sequence: session.sequence, frame }) > EVENTS_KEPT) session.recent.shift();
    if (session.socket && !this.silenced.has(session.socket)) session.socket.send(frame);
  }
}

function serves({ shard: [id, count] }: Session, guildId: string | null): boolean {
  return Number((BigInt(guildId ?? 0) >> 22n) % BigInt(count)) === id;
}
