import {
  ApplicationCommandOptionType,
  ApplicationCommandType,
  DiscordAPIError,
  type REST,
  RESTJSONErrorCodes,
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

function optionJson([name, { type, required, choices, range, suggest }]: [string, Option]): object {
  return {
    type: OPTION_TYPES[type],
    name,
    ...localised("description", `option.${name}`),
    ...(required && { required }),
    ...(choices && {
      choices: choices.map((value) => ({ ...localised("name", `choice.${name}.${value}`), value })),
    }),
    ...(range && { min_value: range[0], max_value: range[1] }),
    ...(type === "string" && !choices && { max_length: MAX_OPTION_LENGTH }),
    ...(suggest && { autocomplete: true }),
  };
}

/** The command for servers alone, or also for people who install the app for themselves. */
export function commandJson(scope: "servers" | "everywhere"): object {
  const options = Object.entries(COMMANDS).map(([name, command]) => ({
    type: ApplicationCommandOptionType.Subcommand,
    name,
    ...localised("description", `command.${name}`),
    options: Object.entries(command.options).map(optionJson),
  }));
  const where =
    scope === "servers"
      ? { integration_types: [0], contexts: [0, 1] }
      : { integration_types: [0, 1], contexts: [0, 1, 2] };
  return {
    type: ApplicationCommandType.ChatInput,
    name: "kalah",
    ...localised("description", "command.kalah"),
    ...where,
    options,
  };
}

/** Discord adds fields of its own, and leaves out empty ones. */
function matches(stored: unknown, wanted: unknown): boolean {
  if (typeof wanted !== "object" || wanted === null) return stored === wanted;
  const have = (stored ?? []) as Record<string, unknown>;
  if (Array.isArray(wanted) && have.length !== wanted.length) return false;
  const dropped = ["required", "autocomplete", "choices"].some((key) => have[key] && !(key in wanted));
  return !dropped && Object.entries(wanted).every(([key, value]) => matches(have[key], value));
}

export async function registeredInstallScope(
  rest: REST,
  applicationId: string,
): Promise<"servers" | "everywhere" | null> {
  const query = new URLSearchParams({ with_localizations: "true" });
  const stored = await rest.get(Routes.applicationCommands(applicationId), { query });
  return (["everywhere", "servers"] as const).find((scope) => matches(stored, [commandJson(scope)])) ?? null;
}

/** Registers only if needed. Discord refuses user installation unless the developer portal enables it. */
export async function registerCommands(rest: REST, applicationId: string): Promise<void> {
  const route = Routes.applicationCommands(applicationId);
  const scope = await registeredInstallScope(rest, applicationId).catch(() => null);
  if (scope === "everywhere") return;
  try {
    await rest.put(route, { body: [commandJson("everywhere")] });
  } catch (error) {
    if (!(error instanceof DiscordAPIError) || error.code !== RESTJSONErrorCodes.InvalidFormBodyOrContentType)
      throw error;
    if (scope === null) await rest.put(route, { body: [commandJson("servers")] });
  }
}
