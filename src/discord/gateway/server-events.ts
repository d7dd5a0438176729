import { Mutex } from "async-mutex";
import {
  type APIGuild,
  ChannelType,
  type Client,
  GatewayDispatchEvents as Dispatch,
  Events,
  type GatewayDispatchPayload,
} from "discord.js";
import type { Logger } from "pino";
import { type Club, SECOND } from "../../club/club.js";
import { publish } from "../../club/events.js";
import { serversAreBack, serversAreDown } from "../../club/games/outages.js";
import {
  recordAnnounced,
  recordJoined,
  recordRemoved,
  recordShardServers,
} from "../../club/memberships/memberships.js";
import { type Deletion, leaveDeletedChannel } from "../../club/servers/deleted-channels.js";
import { type ServerFacts, serversDescribed } from "../../club/servers/events.js";

type ServerEvent =
  | { readonly kind: "joined"; readonly servers: ServerFacts[] }
  | { readonly kind: "changed"; readonly server: ServerFacts }
  | { readonly kind: "removed"; readonly ids: string[] }
  | { readonly kind: "down"; readonly ids: string[]; readonly since: number }
  | { readonly kind: "channel-deleted"; readonly channel: Deletion }
  | { readonly kind: "listed"; readonly ids: string[]; readonly shard: number };

/** A login lists the servers, and Discord then announces each one that is up. One that stays silent this long is down. */
const ANNOUNCED_WITHIN = 15 * SECOND;

function factsOf(server: Pick<APIGuild, "id"> & Partial<APIGuild> & { joined_at?: string }): ServerFacts {
  return {
    id: server.id,
    locale: server.preferred_locale ?? null,
    systemChannelId: server.system_channel_id ?? null,
    joinedAt: server.joined_at ? Date.parse(server.joined_at) : null,
  };
}

const FOR_DISCORD_JS: readonly Dispatch[] = [Dispatch.Ready, Dispatch.Resumed];

/**
 * discord.js cannot be told not to cache servers, channels and roles. It emits each packet before it reads it,
 * so emptying the packet here means that it never learns of any. Nor does it then build objects for an interaction.
 */
function hideServers(packet: GatewayDispatchPayload): void {
  if (packet.t === Dispatch.Ready) packet.d.guilds = [];
  else if (!FOR_DISCORD_JS.includes(packet.t)) Object.assign(packet, { t: "HIDDEN", d: null });
}

/** Records which servers the bot is in, and which are down. Events are queued in order until they have been saved. */
export class ServerEvents {
  private readonly waiting: ServerEvent[] = [];
  /** The servers that a login has listed and Discord has yet to announce, each with the time of that login. */
  private readonly unannounced = new Map<string, number>();
  private readonly saving = new Mutex();

  /** `onEvent` should bring the next `flush` forward. */
  constructor(
    private readonly club: Club,
    private readonly client: Client,
    private readonly log: Logger,
    private readonly onEvent: () => void,
  ) {
    client.on(Events.Raw, (packet: GatewayDispatchPayload, shard: number) => {
      this.receive(packet, shard);
      hideServers(packet);
    });
  }

  /** Runs before jobs are started, so that none is run for a server that the bot is known to have left. */
  flush(): Promise<void> {
    for (const [id, since] of this.unannounced) {
      if (this.club.now() - since < ANNOUNCED_WITHIN) continue;
      this.unannounced.delete(id);
      this.waiting.push({ kind: "down", ids: [id], since });
    }
    return this.saving.runExclusive(async () => {
      for (let count = this.waiting.length; count > 0; count -= 1) {
        const event = this.waiting.shift() as ServerEvent;
        await this.save(event).catch((error: unknown) => {
          this.waiting.unshift(event);
          throw error;
        });
      }
    });
  }

  private receive({ t: type, d: data }: GatewayDispatchPayload, shard: number): void {
    const since = this.club.now();
    if (type === Dispatch.Ready) {
      for (const { id } of data.guilds) this.unannounced.set(id, since);
      this.add({ kind: "listed", shard, ids: data.guilds.map(({ id }) => id) });
    }
    if (type === Dispatch.GuildCreate || type === Dispatch.GuildDelete) {
      this.unannounced.delete(data.id);
      if (data.unavailable) this.add({ kind: "down", ids: [data.id], since });
      else if (type === Dispatch.GuildCreate) this.add({ kind: "joined", servers: [factsOf(data)] });
      else this.add({ kind: "removed", ids: [data.id] });
    }
    if (type === Dispatch.GuildUpdate) this.add({ kind: "changed", server: factsOf(data) });
    if (type === Dispatch.ThreadDelete || type === Dispatch.ChannelDelete) {
      const parentId = data.type === ChannelType.PublicThread ? (data.parent_id ?? null) : null;
      this.add({ kind: "channel-deleted", channel: { serverId: data.guild_id, id: data.id, parentId } });
    }
  }

  private add(event: ServerEvent): void {
    const last = this.waiting.at(-1);
    // Every server is announced after a login, and they are saved together.
    if (event.kind === "joined" && last?.kind === "joined") last.servers.push(...event.servers);
    else this.waiting.push(event);
    this.onEvent();
  }

  private async save(event: ServerEvent): Promise<void> {
    const { club, client, log } = this;
    const botId = client.user?.id ?? "";
    if (event.kind === "down") {
      log.warn({ server: event.ids[0] }, "Discord says that a server is down, so its clocks are stopped");
      await recordJoined(club, botId, event.ids);
      return serversAreDown(club, event.ids, event.since);
    }
    if (event.kind === "channel-deleted") return leaveDeletedChannel(club, event.channel);
    if (event.kind === "changed") return publish(club, club.db, serversDescribed, [event.server]);
    if (event.kind === "joined") {
      await recordAnnounced(club, botId, event.servers);
      return serversAreBack(
        club,
        event.servers.map(({ id }) => id),
      );
    }
    let removed = event.ids;
    if (event.kind === "listed") {
      const shard = { count: client.options.shardCount ?? 1, id: event.shard };
      removed = await recordShardServers(club, botId, shard, event.ids);
    } else await recordRemoved(club, botId, removed);
    for (const server of removed) log.info({ server }, "The bot was removed from a server");
  }
}
