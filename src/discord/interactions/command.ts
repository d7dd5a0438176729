import {
  type APIApplicationCommandAutocompleteInteraction,
  type APIApplicationCommandInteraction,
  type APIUser,
  type APIUserApplicationCommandInteractionData,
  ApplicationCommandOptionType,
  ApplicationCommandType,
  InteractionType,
} from "discord.js";
import type { Person } from "../../club/club.js";
import { type Key, TRANSLATORS } from "../../i18n/translate.js";
import type { RenderOptions } from "../ui/render-options.js";
import { type Context, personOf } from "./context.js";
import type { Action, FieldsOf } from "./custom-id.js";
import type { Reply } from "./reply.js";

export const OPTION_TYPES = {
  string: ApplicationCommandOptionType.String,
  integer: ApplicationCommandOptionType.Integer,
  boolean: ApplicationCommandOptionType.Boolean,
  user: ApplicationCommandOptionType.User,
} as const;

export interface Suggestion {
  readonly name: string;
  readonly value: string;
}

/** A command's option. Its description has the i18n key `option.<name>`, and a choice's `choice.<name>.<value>`. */
export interface Option {
  readonly type: keyof typeof OPTION_TYPES;
  readonly required?: true;
  readonly choices?: readonly (string | number)[];
  readonly range?: readonly [number, number];
  /** For text that may be longer than the usual 100 characters. */
  readonly maxLength?: number;
  /** For an option whose name means something else in another command. */
  readonly description?: Key;
  /** `others` holds what has been typed for the other options so far. */
  suggest?(
    context: Context,
    render: RenderOptions,
    typed: string,
    others: Readonly<Record<string, unknown>>,
  ): Promise<Suggestion[]> | Suggestion[];
}

export type PickedUser = Person & { readonly isBot: boolean };
type Types = { string: string; integer: number; boolean: boolean; user: PickedUser };
type ValueOf<O extends Option> = O extends { choices: readonly (infer Choice)[] } ? Choice : Types[O["type"]];
export type OptionValues<Options extends Record<string, Option>> = {
  readonly [Name in keyof Options]:
    | ValueOf<Options[Name]>
    | (Options[Name] extends { required: true } ? never : undefined);
};

/** A subcommand of /kalah, whose description has the i18n key `command.<name>`. */
export interface Command {
  readonly options: Readonly<Record<string, Option>>;
  /** Also offers the command in a member's context menu under `name`, with that member as the value of `option`. */
  readonly onMember?: { readonly name: Key; readonly option: string };
  run(context: Context, values: never): Promise<Reply> | Reply;
}

export function command<const Options extends Record<string, Option>>(
  options: Options,
  run: (context: Context, values: OptionValues<Options>) => Promise<Reply> | Reply,
): Command {
  return { options, run };
}

export type Handlers = {
  readonly [A in Action]: (context: Context, ...fields: FieldsOf<A>) => Promise<Reply> | Reply;
};

/** A subcommand as somebody sent it, or is still typing it. */
interface Invocation {
  readonly command: Command;
  readonly values: Readonly<Record<string, unknown>>;
  /** The name of the option being typed. */
  readonly focused: string | null;
}

/** Null if the subcommand or its options do not match ours, as when a client has cached an old version. */
export function readInvocation(
  commands: Readonly<Record<string, Command>>,
  interaction: APIApplicationCommandInteraction | APIApplicationCommandAutocompleteInteraction,
): Invocation | null {
  const { data } = interaction;
  if (data.type === ApplicationCommandType.User) return readMemberMenu(commands, data);
  if (data.type !== ApplicationCommandType.ChatInput) return null;
  const [sent] = data.options ?? [];
  if (sent?.type !== ApplicationCommandOptionType.Subcommand || !Object.hasOwn(commands, sent.name))
    return null;
  const command = commands[sent.name] as Command;
  const values: Record<string, unknown> = {};
  let focused: string | null = null;
  for (const sentOption of sent.options ?? []) {
    const { name, type, value } = sentOption;
    const option = Object.hasOwn(command.options, name) ? command.options[name] : undefined;
    if (!option || OPTION_TYPES[option.type] !== type || !isAllowed(option, value)) return null;
    const user = option.type === "user" ? data.resolved?.users?.[String(value)] : undefined;
    values[name] = user ? pickedUser(user, data.resolved?.members?.[user.id]) : value;
    if ("focused" in sentOption && sentOption.focused) focused = name;
  }
  const complete = Object.entries(command.options).every(
    ([name, { required }]) => !required || name in values,
  );
  const typing = interaction.type === InteractionType.ApplicationCommandAutocomplete;
  return complete || typing ? { command, values, focused } : null;
}

/** Discord sends the English name, whatever the person's language. */
function readMemberMenu(
  commands: Readonly<Record<string, Command>>,
  { name, target_id: id, resolved }: APIUserApplicationCommandInteractionData,
): Invocation | null {
  const command = Object.values(commands).find(
    ({ onMember }) => onMember && TRANSLATORS.en(onMember.name) === name,
  );
  const user = resolved.users[id];
  if (!command?.onMember || !user) return null;
  return {
    command,
    values: { [command.onMember.option]: pickedUser(user, resolved.members?.[id]) },
    focused: null,
  };
}

function pickedUser(user: APIUser, member: { nick?: string | null } | undefined): PickedUser {
  return { ...personOf(user, member), isBot: user.bot ?? false };
}

function isAllowed({ choices, range }: Option, value: unknown): boolean {
  if (choices) return choices.some((choice) => choice === value);
  return !range || (Number(value) >= range[0] && Number(value) <= range[1]);
}
