import {
  ApplicationCommandOptionType,
  type AutocompleteInteraction,
  type ChatInputCommandInteraction,
} from "discord.js";
import type { Person } from "../../club/club.js";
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

/** Described by the sentence `option.<name>`, and each choice by `choice.<name>.<value>`. */
export interface Option {
  readonly type: keyof typeof OPTION_TYPES;
  readonly required?: true;
  readonly choices?: readonly (string | number)[];
  readonly range?: readonly [number, number];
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

/** A subcommand of /kalah, described by the sentence `command.<name>`. */
export interface Command {
  readonly options: Readonly<Record<string, Option>>;
  run(context: Context, given: never): Promise<Reply> | Reply;
}

export function command<const Options extends Record<string, Option>>(
  options: Options,
  run: (context: Context, given: OptionValues<Options>) => Promise<Reply> | Reply,
): Command {
  return { options, run };
}

export type Handlers = {
  readonly [A in Action]: (context: Context, ...fields: FieldsOf<A>) => Promise<Reply> | Reply;
};

/** Null if the options are not the command's own, as happens when a client has an old copy of it. */
export function readOptions(
  { options }: Command,
  interaction: ChatInputCommandInteraction | AutocompleteInteraction,
): Record<string, unknown> | null {
  const given: Record<string, unknown> = {};
  for (const { name, type, value, user, member } of interaction.options.data[0]?.options ?? []) {
    const option = Object.hasOwn(options, name) ? options[name] : undefined;
    if (!option || OPTION_TYPES[option.type] !== type) return null;
    if (option.choices && !option.choices.some((choice) => choice === value)) return null;
    if (option.range && !(Number(value) >= option.range[0] && Number(value) <= option.range[1])) return null;
    given[name] = user ? { ...personOf(user, member ?? null), isBot: user.bot } : value;
  }
  const complete = Object.entries(options).every(([name, { required }]) => !required || name in given);
  return complete || interaction.isAutocomplete() ? given : null;
}
