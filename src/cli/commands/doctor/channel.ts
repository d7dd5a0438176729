import { randomUUID } from "node:crypto";
import {
  type APIApplication,
  type APIChannel,
  type APIMessage,
  ChannelType,
  RESTJSONErrorCodes as Codes,
  DiscordAPIError,
  type REST,
  Routes,
} from "discord.js";
import { type Access, obstacleTo, type Purpose, takesThreads } from "../../../discord/delivery/access.js";
import { Channels, codeOf } from "../../../discord/delivery/channels.js";
import { Inspector } from "../../../discord/delivery/inspector.js";
import { type Sample, samplesOf } from "../../../discord/setup/samples.js";
import { inviteLink } from "../../../discord/ui/invite.js";
import type { Message } from "../../../discord/ui/message.js";
import type { Tiles } from "../../../discord/ui/render-options.js";
import { toRequest } from "../../../discord/ui/request.js";
import { linkTo } from "../../../discord/ui/text.js";
import { Problem } from "../../runtime/problem.js";
import { refusalAdvice } from "./channel-advice.js";
import { type Report, within } from "./report.js";

interface TrialParts {
  readonly rest: REST;
  readonly application: APIApplication;
  readonly tiles: Tiles | null;
  /** How long to wait for each request. */
  readonly timeLimitMs: number;
}

interface Target {
  readonly serverId: string;
  readonly channelId: string;
  readonly name: string;
  readonly type: ChannelType;
  /** The bot's permissions in the channel, or null if they could not be read. */
  readonly access: Access | null;
}

const WITHOUT_MESSAGES = [ChannelType.GuildCategory, ChannelType.GuildForum, ChannelType.GuildMedia];

function botIdOf({ id, bot }: APIApplication): string {
  return bot?.id ?? id;
}

/** Posts, edits and deletes each kind of public message in a channel, and reports on each. */
export async function tryChannel(report: Report, parts: TrialParts, channelId: string): Promise<void> {
  const found: { target?: Target } = {};
  await report.check("channel", async () => {
    found.target = await within(parts.timeLimitMs, findTarget(parts, channelId));
    return `the bot sees ${JSON.stringify(found.target.name)}, and tries each kind of message there`;
  });
  const { target } = found;
  if (!target) return report.skip(["messages"], "mend the channel first");

  const site = { ...target, botId: botIdOf(parts.application), now: Date.now() };
  const { challenge, board, ping, all } = await samplesOf(parts.tiles, site);
  const trial = new Trial(parts, target);
  const check = async (name: string, run: () => Promise<string>): Promise<void> =>
    trial.hopeless ? report.skip([name], "it would fail in the same way") : report.check(name, run);
  for (const sample of all) await check(sample.name, () => trial.message(sample));
  await check("ping", () => trial.ping(ping));
  if (takesThreads(target.type)) await check("thread", () => trial.thread(challenge, board));
  else report.skip(["thread"], "games get no threads in this kind of channel");
}

async function findTarget({ rest, application }: TrialParts, channelId: string): Promise<Target> {
  const channel = (await rest.get(Routes.channel(channelId)).catch((error) => {
    if (codeOf(error) === Codes.UnknownChannel)
      throw new Problem(
        `Discord knows no channel ${channelId}, so that may be a server's or a message's id: right-click the channel, choose Copy Link, and pass that.`,
      );
    if (codeOf(error) !== Codes.MissingAccess) throw error;
    throw new Problem(
      `The bot cannot see channel ${channelId}: give it View Channel under Edit Channel, Permissions, or, if it is not among the server's members, add it by ${inviteLink(application.id)}`,
    );
  })) as APIChannel;
  const serverId = "guild_id" in channel ? channel.guild_id : undefined;
  if (!serverId) throw new Problem("That is a direct message: pick a channel of a server.");
  if (WITHOUT_MESSAGES.includes(channel.type))
    throw new Problem("A category or a forum holds no messages itself: pick a channel or a post in it.");
  const inspector = new Inspector({
    rest,
    applicationId: () => application.id,
    botId: () => botIdOf(application),
    now: Date.now,
  });
  const access = await inspector
    .of(serverId)(channelId)
    .catch(() => null);
  return { serverId, channelId, name: channel.name ?? "", type: channel.type, access };
}

class Trial {
  /** True once Discord cannot be reached, or lets the bot post nothing here. */
  hopeless = false;
  private readonly channels: Channels;
  /** What has gone wrong in the current check. */
  private readonly problems: string[] = [];

  constructor(
    private readonly parts: TrialParts,
    private readonly target: Target,
  ) {
    this.channels = new Channels(parts.rest);
  }

  async message(sample: Sample): Promise<string> {
    await this.postEditDelete(
      this.target.channelId,
      sample,
      sample.edited.withoutPicture ? "picture" : "post",
    );
    return this.outcome("posted, edited and deleted");
  }

  /** A push notification is blank unless the ping is in a message's plain content, so Discord's copy must have both. */
  async ping(message: Message): Promise<string> {
    const { rest, application } = this.parts;
    const { channelId } = this.target;
    const sending = rest.post(Routes.channelMessages(channelId), toRequest(message)) as Promise<APIMessage>;
    const posting = sending.then(({ id, content, mentions }) => {
      if (!content || !mentions.some((user) => user.id === botIdOf(application)))
        this.problems.push(
          "Discord took it, but not as a ping with text, so players may miss their turns: report this line.",
        );
      return id;
    });
    await this.whilePosted(channelId, posting, "post", async () => {});
    return this.outcome("the bot pinged itself, with text for a phone to show, and deleted it");
  }

  /** Tries a thread on a message, as a challenge has. A thread without one would leave a system notice in the channel. */
  async thread(starter: Sample, board: Sample): Promise<string> {
    const { channelId } = this.target;
    let closed: string | null = null;
    await this.whilePosted(channelId, this.post(channelId, starter), "post", async (messageId) => {
      const opening = this.channels.openThread(channelId, messageId, "Kalah test");
      const threadId = await this.step("open a thread", "thread", opening);
      if (threadId === null) return;
      await this.postEditDelete(threadId, board, "thread");
      closed = await this.step("close the thread", null, this.close(threadId));
      if (closed === null) this.leftBehind(threadId, null);
    });
    return this.outcome(`opened, a board posted, edited and deleted in it, and ${closed}`);
  }

  /** Deletes the thread, or else archives it, since deleting needs Manage Threads, which the bot does not ask for. */
  private async close(threadId: string): Promise<string> {
    const { rest } = this.parts;
    try {
      await rest.delete(Routes.channel(threadId));
      return "deleted";
    } catch {
      await rest.patch(Routes.channel(threadId), { body: { archived: true } });
      const link = linkTo({ ...this.target, channelId: threadId, messageId: null });
      return `archived (only Manage Threads can delete it: ${link})`;
    }
  }

  private postEditDelete(channelId: string, sample: Sample, purpose: Purpose): Promise<void> {
    return this.whilePosted(channelId, this.post(channelId, sample), purpose, (messageId) =>
      this.step("edit it", purpose, this.channels.edit(channelId, messageId, sample.edited)),
    );
  }

  private post(channelId: string, { posted }: Sample): Promise<string> {
    return this.channels.send(channelId, posted, randomUUID());
  }

  private async whilePosted(
    channelId: string,
    posting: Promise<string>,
    purpose: Purpose,
    use: (messageId: string) => Promise<unknown>,
  ): Promise<void> {
    const { channels, target } = this;
    const messageId = await this.step("post it", purpose, posting);
    if (messageId === null) {
      if (this.hopeless) this.problems.push("If it arrives after all, delete it by hand.");
      this.hopeless ||= target.access !== null && obstacleTo("post", target.access) !== null;
      return;
    }
    await use(messageId);
    const removing = channels
      .remove(channelId, messageId)
      .catch((error) => (codeOf(error) === Codes.UnknownMessage ? undefined : Promise.reject(error)));
    if ((await this.step("delete it", null, removing)) !== null) return;
    this.leftBehind(channelId, messageId);
    // Stop here, because every further sample would be left in the channel too.
    this.hopeless = true;
  }

  /** Awaits a request, and returns null if it failed. It never throws, so that what was posted is still deleted. */
  private async step<T>(name: string, purpose: Purpose | null, request: Promise<T>): Promise<T | null> {
    const { access } = this.target;
    try {
      return await within(this.parts.timeLimitMs, request);
    } catch (error) {
      this.problems.push(refusalAdvice(name, error, purpose && access && obstacleTo(purpose, access)));
      this.hopeless ||= !(error instanceof DiscordAPIError);
      return null;
    }
  }

  private leftBehind(channelId: string, messageId: string | null): void {
    this.problems.push(`Delete it by hand: ${linkTo({ ...this.target, channelId, messageId })}`);
  }

  private outcome(success: string): string {
    const problems = this.problems.splice(0);
    if (problems.length > 0) throw new Problem(problems.join(" "));
    return success;
  }
}
