import { type APIApplication, type REST, Routes } from "discord.js";
import { FolderInUse } from "../../db/database.js";
import { appliedMigrations, knownMigrations } from "../../db/migrations.js";
import { connect, isNotCreated } from "../../db/open.js";
import { restFor } from "../../discord/gateway/rest.js";
import { listUploadedTiles } from "../../discord/setup/emojis.js";
import { inviteLink } from "../../discord/setup/invite.js";
import { registeredInstallScope } from "../../discord/setup/registration.js";
import { adviceFor } from "../runtime/advice.js";
import { type Config, NO_TOKEN } from "../runtime/config.js";
import { Problem } from "../runtime/problem.js";

/** Runs read-only checks, and returns whether they all passed. */
export async function runDoctor(config: Config, _options: { channel?: string } = {}): Promise<boolean> {
  let healthy = true;
  const check = async (name: string, run: () => Promise<string>): Promise<void> => {
    try {
      console.log(`ok    ${name}: ${await run()}`);
    } catch (error) {
      healthy = false;
      console.log(`MEND  ${name}: ${adviceFor(error) ?? (error as Error).message}`);
    }
  };
  const skip = (names: string[], reason: string): void => {
    for (const name of names) console.log(`skip  ${name}: ${reason}`);
  };

  const found: { rest?: REST; id?: string; migrations?: number } = {};
  await check("token", async () => {
    if (!config.token) throw new Problem(NO_TOKEN);
    const rest = restFor({ ...config, token: config.token });
    const { id, name, interactions_endpoint_url } = (await rest.get(
      Routes.currentApplication(),
    )) as APIApplication;
    Object.assign(found, { rest, id });
    if (interactions_endpoint_url)
      throw new Problem(
        "Discord sends this bot's clicks elsewhere: clear Interactions Endpoint URL in the developer portal.",
      );
    return `it belongs to ${JSON.stringify(name)}, which is invited by ${inviteLink(id)}`;
  });
  await check("database", async () => {
    if (isNotCreated(config)) {
      found.migrations = 0;
      return `the embedded one will be made in ${config.dataDir} at the first start`;
    }
    const database = await connect(config).catch((error) =>
      error instanceof FolderInUse ? null : Promise.reject(error),
    );
    if (!database) return `the embedded one in ${config.dataDir} is in use by a running Kalah`;
    found.migrations = await appliedMigrations(database.db).finally(() => database.close());
    return config.databaseUrl ? "Postgres answers" : `the embedded one in ${config.dataDir} opens`;
  });

  const { rest, id, migrations } = found;
  if (migrations === undefined) skip(["migrations"], "the database could not be looked into");
  else {
    await check("migrations", async () => {
      const pending = knownMigrations().length - migrations;
      if (pending > 0) throw new Problem(`${pending} not yet applied: start the bot, which applies them.`);
      return `all ${migrations} are applied`;
    });
  }
  if (!rest || !id) {
    skip(["commands", "emojis"], "mend the token first");
    return false;
  }
  await check("commands", async () => {
    const scope = await registeredInstallScope(rest, id);
    if (!scope) throw new Problem("/kalah is missing or out of date: start the bot, which registers it.");
    return scope === "everywhere"
      ? "/kalah is up to date"
      : "/kalah is up to date (to allow user installation too, tick it under Installation in the developer portal)";
  });
  await check("emojis", async () => {
    const { missing } = await listUploadedTiles(rest, id);
    if (missing.length === 0) return "the drawn board is complete";
    throw new Problem(
      `${missing.length} are missing, so the Unicode board serves: leave the bot running to upload them, and read its log if none arrive.`,
    );
  });
  return healthy;
}
