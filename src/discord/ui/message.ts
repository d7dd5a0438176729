import {
  type APIButtonComponentWithCustomId,
  type APIComponentInMessageActionRow,
  type APISelectMenuOption,
  ButtonStyle,
  ComponentType,
} from "discord.js";
import type { RenderOptions } from "./render-options.js";
import { plainLabel } from "./text.js";

export type Row = readonly (APIComponentInMessageActionRow | false | null)[];

export interface Attachment {
  readonly name: string;
  readonly data: Buffer;
  /** Alt text. */
  readonly description?: string;
}

/** Text, a row of components, or a picture at full width. */
export type Block = string | { readonly row: Row } | { readonly picture: Attachment };

export interface Message {
  /**
   * Blocks above the content, where a change in the content cannot move them. With a lead, the message uses Discord's
   * Components V2, and must then do so in every later edit.
   */
  readonly lead?: readonly Block[];
  readonly content: string;
  /** Rows of buttons and menus. False and null components, and empty rows, are left out. */
  readonly rows?: readonly Row[];
  readonly files?: readonly Attachment[];
  /** The only people whom the message may notify. */
  readonly pings?: readonly string[];
  /** The only role that the message may notify. */
  readonly rolePing?: string;
  /** Whether it is posted without a notification, even for those who are told of every message in its channel. */
  readonly silent?: boolean;
  /** What to send instead if Discord refuses the picture. */
  readonly withoutPicture?: Message;
}

export const MAX_CONTENT = 2000;
const MAX_OPTION_LABEL = 100;

const STYLES = {
  plain: ButtonStyle.Secondary,
  main: ButtonStyle.Primary,
  good: ButtonStyle.Success,
  danger: ButtonStyle.Danger,
} as const;
type Style = keyof typeof STYLES;

export function button(
  id: string,
  label: string,
  { style = "plain", disabled = false }: { style?: Style; disabled?: boolean } = {},
): APIButtonComponentWithCustomId {
  return {
    type: ComponentType.Button,
    style: STYLES[style],
    custom_id: id,
    label,
    disabled,
  };
}

export function menu(id: string, placeholder: string, options: APISelectMenuOption[]): Row {
  const fitted = options.map((option) => ({ ...option, label: plainLabel(option.label, MAX_OPTION_LABEL) }));
  return options.length > 0
    ? [{ type: ComponentType.StringSelect, custom_id: id, placeholder, options: fitted }]
    : [];
}

/** The buttons for the previous and the next page, or none if there is only one page. */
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

export type View = (render: RenderOptions) => Message | Promise<Message>;
