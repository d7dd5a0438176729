import {
  type APIApplication,
  type APIApplicationCommand,
  ApplicationCommandOptionType,
  ApplicationCommandType,
  ApplicationIntegrationType,
  type REST,
  Routes,
} from "discord.js";
import { DISCORD_LOCALES, type Key, LANGUAGES, TRANSLATORS } from "../../i18n/translate.js";
import { COMMANDS } from "../features/index.js";
import { OPTION_TYPES, type Option } from "../interactions/command.js";

const MAX_OPTION_LENGTH = 100;

function localised(field: "name" | "description", key: string): object {
  const others = LANGUAGES.filter((language) => language !== "en").flatMap((language) =>
    (DISCORD_LOCALES[language] ?? []).map((locale) => [locale, TRANSLATORS[language](key as Key)]),
  );
  return { [field]: TRANSLATORS.en(key as Key), [`${field}_localizations`]: Object.fromEntries(others) };
}

function optionJson([name, option]: [string, Option]): object {
  const { type, required, choices, range, suggest, description, maxLength = MAX_OPTION_LENGTH } = option;
  return {
    type: OPTION_TYPES[type],
    name,
    ...localised("description", description ?? `option.${name}`),
    ...(required && { required }),
    ...(choices && {
      choices: choices.map((value) => ({ ...localised("name", `choice.${name}.${value}`), value })),
    }),
    ...(range && { min_value: range[0], max_value: range[1] }),
    ...(type === "string" && !choices && { max_length: maxLength }),
    ...(suggest && { autocomplete: true }),
  };
}

/** Who may install the app, and so where the command works. */
const SCOPES = {
  servers: { integration_types: [0], contexts: [0, 1] },
  users: { integration_types: [1], contexts: [0, 1, 2] },
  everywhere: { integration_types: [0, 1], contexts: [0, 1, 2] },
};
type InstallScope = keyof typeof SCOPES;

/** Who may install the app, as ticked in the developer portal. A new application allows only servers. */
export function installScopeOf({ integration_types_config: types = {} }: APIApplication): InstallScope {
  if (!(ApplicationIntegrationType.UserInstall in types)) return "servers";
  return ApplicationIntegrationType.GuildInstall in types ? "everywhere" : "users";
}

function commandJson(scope: InstallScope): object {
  const options = Object.entries(COMMANDS).map(([name, command]) => ({
    type: ApplicationCommandOptionType.Subcommand,
    name,
    ...localised("description", `command.${name}`),
    options: Object.entries(command.options).map(optionJson),
  }));
  return {
    type: ApplicationCommandType.ChatInput,
    name: "kalah",
    ...localised("description", "command.kalah"),
    ...SCOPES[scope],
    options,
  };
}

/** `/kalah`, and the commands in the menu on a member. */
export function commandsJson(scope: InstallScope): object[] {
  const onMembers = Object.values(COMMANDS).flatMap(({ onMember }) =>
    onMember
      ? { type: ApplicationCommandType.User, ...localised("name", onMember.name), ...SCOPES[scope] }
      : [],
  );
  return [commandJson(scope), ...onMembers];
}

/** Whether a stored command matches ours, given that Discord adds fields of its own and leaves out empty ones. */
function matches(stored: unknown, wanted: unknown): boolean {
  if (typeof wanted !== "object" || wanted === null) return stored === wanted;
  const have = (stored ?? []) as Record<string, unknown>;
  if (Array.isArray(wanted) && have.length !== wanted.length) return false;
  const dropped = ["required", "autocomplete", "choices"].some((key) => have[key] && !(key in wanted));
  return !dropped && Object.entries(wanted).every(([key, value]) => matches(have[key], value));
}

async function storedCommands(rest: REST, applicationId: string): Promise<APIApplicationCommand[]> {
  const query = new URLSearchParams({ with_localizations: "true" });
  return (await rest.get(Routes.applicationCommands(applicationId), { query })) as APIApplicationCommand[];
}

/** Discord makes an entry-point command when Activities are turned on, and refuses a list of commands without it. */
function isEntryPoint({ type }: APIApplicationCommand): boolean {
  return type === ApplicationCommandType.PrimaryEntryPoint;
}

function isUpToDate(stored: readonly APIApplicationCommand[], scope: InstallScope): boolean {
  return matches(
    // Discord does not promise to list them in the order that they were sent.
    stored.filter((command) => !isEntryPoint(command)).toSorted((a, b) => a.type - b.type),
    commandsJson(scope),
  );
}

export async function isRegistered(rest: REST, application: APIApplication): Promise<boolean> {
  return isUpToDate(await storedCommands(rest, application.id), installScopeOf(application));
}

/** The entry-point command as it is, less any type of install that the portal no longer allows. */
function kept(command: APIApplicationCommand, scope: InstallScope): object {
  const {
    application_id: _application,
    version: _version,
    integration_types: types = [],
    ...fields
  } = command;
  const allowed = SCOPES[scope].integration_types;
  const left = types.filter((type) => allowed.includes(type));
  return { ...fields, integration_types: left.length > 0 ? left : allowed };
}

/** Registers the commands, unless Discord already has them as they are. */
export async function registerCommands(rest: REST, applicationId: string): Promise<void> {
  const scope = installScopeOf((await rest.get(Routes.currentApplication())) as APIApplication);
  const stored = await storedCommands(rest, applicationId);
  if (isUpToDate(stored, scope)) return;
  const body = [
    ...commandsJson(scope),
    ...stored.filter(isEntryPoint).map((command) => kept(command, scope)),
  ];
  await rest.put(Routes.applicationCommands(applicationId), { body });
}
