import {
  type APIButtonComponentWithCustomId,
  type APIComponentInMessageActionRow,
  type APIEmbed,
  type APISelectMenuOption,
  ButtonStyle,
  ComponentType,
  MessageFlags,
  type RawFile,
} from "discord.js";
import type { RenderOptions } from "./render-options.js";

export type Row = readonly (APIComponentInMessageActionRow | false | null)[];

export interface Message {
  readonly content: string;
  /** Missing components and empty rows are left out. */
  readonly rows?: readonly Row[];
  readonly embeds?: readonly APIEmbed[];
  readonly files?: readonly { readonly name: string; readonly data: Buffer }[];
  /** The only people whom the message may notify. */
  readonly pings?: readonly string[];
}

export const MAX_CONTENT = 2000;

const STYLES = {
  plain: ButtonStyle.Secondary,
  main: ButtonStyle.Primary,
  good: ButtonStyle.Success,
  danger: ButtonStyle.Danger,
} as const;
export type Style = keyof typeof STYLES;

export function button(
  id: string,
  label: string,
  { style = "plain", disabled = false }: { style?: Style; disabled?: boolean } = {},
): APIButtonComponentWithCustomId {
  return { type: ComponentType.Button, style: STYLES[style], custom_id: id, label, disabled };
}

export function menu(id: string, placeholder: string, options: APISelectMenuOption[]): Row {
  return options.length > 0
    ? [{ type: ComponentType.StringSelect, custom_id: id, placeholder, options }]
    : [];
}

/** Back and forward, or nothing if there is only one page. */
export function pager(
  { t }: RenderOptions,
  { page, pages }: { page: number; pages: number },
  idOf: (page: number) => string,
): Row {
  if (pages < 2) return [];
  return [
    button(idOf(Math.max(0, page - 1)), t("button.previous"), { disabled: page === 0 }),
    button(idOf(page + 1), t("button.next"), { disabled: page === pages - 1 }),
  ];
}

/** Every field is always sent, so that an edit leaves nothing of the old message and pings nobody. */
export function toRequest(
  { content, rows = [], embeds = [], files = [], pings = [] }: Message,
  { isPrivate = false }: { isPrivate?: boolean } = {},
): { body: object; files: RawFile[] } {
  const used = new Set<string>();
  const unique = (component: APIComponentInMessageActionRow): APIComponentInMessageActionRow => {
    if (!("custom_id" in component)) return component;
    const id = used.has(component.custom_id) ? `${component.custom_id}#${used.size}` : component.custom_id;
    used.add(id);
    return { ...component, custom_id: id };
  };
  const components = rows
    .map((row) => ({
      type: ComponentType.ActionRow,
      components: row.flatMap((part) => (part ? unique(part) : [])),
    }))
    .filter((row) => row.components.length > 0);
  const body = {
    content,
    components,
    embeds,
    attachments: files.map(({ name }, id) => ({ id: String(id), filename: name })),
    allowed_mentions: { parse: [], users: pings },
    ...(isPrivate && { flags: MessageFlags.Ephemeral }),
  };
  return { body, files: [...files] };
}

export type View = (render: RenderOptions) => Message | Promise<Message>;
