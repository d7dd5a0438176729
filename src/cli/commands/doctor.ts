import { type APIApplication, type REST, Routes } from "discord.js";
import { knownMigrations } from "../../db/migrations.js";
import { restFor } from "../../discord/gateway/rest.js";
import { listUploadedTiles } from "../../discord/setup/emojis.js";
import { checkInstall } from "../../discord/setup/invite.js";
import { installScopeOf, isRegistered } from "../../discord/setup/registration.js";
import { inviteLink } from "../../discord/ui/invite.js";
import type { Tiles } from "../../discord/ui/render-options.js";
import { type Config, NO_TOKEN } from "../runtime/config.js";
import { Problem } from "../runtime/problem.js";
import { tryChannel } from "./doctor/channel.js";
import { parseChannelId } from "./doctor/channel-id.js";
import { lookIntoDatabase } from "./doctor/database.js";
import { Report, within } from "./doctor/report.js";

interface DoctorOptions {
  /** A channel to try the public messages in, as the owner pasted it. */
  readonly channel?: string | undefined;
  /** How long to wait for each check, and in the channel for each request. */
  readonly timeLimitMs?: number;
}

/** Runs every check, and returns whether all passed. It posts to Discord only if given a channel, and only there. */
export async function runDoctor(
  config: Config,
  { channel, timeLimitMs = 45_000 }: DoctorOptions = {},
): Promise<boolean> {
  const channelId = channel === undefined ? null : parseChannelId(channel);
  const report = new Report();
  const check = (name: string, run: () => Promise<string>): Promise<void> =>
    report.check(name, () => within(timeLimitMs, run()));
  const skip = report.skip.bind(report);

  const found: { rest?: REST; application?: APIApplication; migrations?: number; tiles?: Tiles | null } = {};
  await check("token", async () => {
    if (!config.token) throw new Problem(NO_TOKEN);
    const rest = restFor({ ...config, token: config.token });
    const application = (await rest.get(Routes.currentApplication())) as APIApplication;
    const { id, name, interactions_endpoint_url } = application;
    Object.assign(found, { rest, application });
    if (interactions_endpoint_url)
      throw new Problem(
        "Discord sends this bot's clicks elsewhere: clear Interactions Endpoint URL in the developer portal.",
      );
    return `it belongs to ${JSON.stringify(name)}, which is invited by ${inviteLink(id)}`;
  });
  // A large database takes long to read through, and every wait on Postgres has its own limit.
  await report.check("database", async () => {
    const { verdict, migrations } = await lookIntoDatabase(config);
    found.migrations = migrations;
    return verdict;
  });

  const { rest, application, migrations } = found;
  if (migrations === undefined) skip(["migrations"], "the database could not be looked into");
  else {
    await check("migrations", async () => {
      const pending = knownMigrations().length - migrations;
      if (pending > 0) throw new Problem(`${pending} not yet applied: start the bot, which applies them.`);
      return `all ${migrations} are applied`;
    });
  }
  if (!rest || !application) {
    skip(
      ["install", "commands", "emojis", ...(channelId ? ["channel"] : [])],
      "the token could not be confirmed",
    );
    return false;
  }
  await check("install", async () => {
    const install = checkInstall(application);
    if (!install.ok) throw new Problem(install.error);
    return install.value;
  });
  await check("commands", async () => {
    if (!(await isRegistered(rest, application)))
      throw new Problem("/kalah is missing or out of date: start the bot, which registers it.");
    return installScopeOf(application) !== "servers"
      ? "/kalah is up to date"
      : "/kalah is up to date (to allow user installation too, tick it under Installation in the developer portal)";
  });
  await check("emojis", async () => {
    const { missing, tiles } = await listUploadedTiles(rest, application.id);
    found.tiles = tiles;
    if (missing.length === 0) return "the drawn board is complete";
    throw new Problem(
      `${missing.length} are missing, so boards that need them are drawn in Unicode: leave the bot running to upload them, and read its log if none arrive.`,
    );
  });
  if (channelId)
    await tryChannel(report, { rest, application, tiles: found.tiles ?? null, timeLimitMs }, channelId);
  return report.healthy;
}
