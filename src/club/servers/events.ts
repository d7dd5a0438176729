import type { ClubEvent } from "../club.js";

/** The server in which something happened. Null outside any server. */
export interface InServer {
  readonly serverId: string | null;
}

/** A server as an event describes it. What the event does not say is null. */
export interface ServerFacts {
  readonly id: string;
  readonly locale: string | null;
  readonly systemChannelId: string | null;
  /** When the bot was added. */
  readonly joinedAt: number | null;
}

export const settingsChanged: ClubEvent<InServer> = { name: "settingsChanged" };
/** The bot has just been added to these servers. A login does not publish the servers that it was in already. */
export const serversAdded: ClubEvent<readonly ServerFacts[]> = { name: "serversAdded" };
/** Discord has said what these servers are like now. */
export const serversDescribed: ClubEvent<readonly ServerFacts[]> = { name: "serversDescribed" };
/** The bot has been removed from the servers with these ids. This is published outside any transaction, and maybe twice. */
export const serversLeft: ClubEvent<readonly string[]> = { name: "serversLeft" };
/** The bot is back in these servers, in time to keep their records. */
export const serversRejoined: ClubEvent<readonly string[]> = { name: "serversRejoined" };
/** The bot was removed long ago, and what it kept about the server is being deleted. */
export const serverForgotten: ClubEvent<{ readonly serverId: string }> = { name: "serverForgotten" };

export interface DeletedChannel {
  readonly serverId: string;
  readonly id: string;
  /** Where its games and tournaments can go on, if anywhere. */
  readonly nextChannelId: string | null;
  /** Set if it is not deleted but a forum, which takes no messages itself. What is in its posts stays there. */
  readonly isForum?: boolean;
}

/** A channel or a thread is gone. This is published outside any transaction, and maybe more than once. */
export const channelDeleted: ClubEvent<DeletedChannel> = { name: "channelDeleted" };

/** Somebody has tried the daily puzzle, voted or joined a tournament here. Publish it last in a transaction, or outside any. */
export const tookPart: ClubEvent<InServer> = { name: "tookPart" };
