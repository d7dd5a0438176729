import { type APIComponentInMessageActionRow, ComponentType, MessageFlags, type RawFile } from "discord.js";
import type { Attachment, Block, Message } from "./message.js";

// A message in the form that Discord's API takes.

export interface Request {
  readonly body: object;
  readonly files: RawFile[];
}

const MAX_DESCRIPTION = 1024;

function altTextOf({ description }: Attachment): string | undefined {
  return description?.slice(0, MAX_DESCRIPTION);
}

function componentsOf(blocks: readonly Block[]): object[] {
  const used = new Set<string>();
  const unique = (component: APIComponentInMessageActionRow): APIComponentInMessageActionRow => {
    if (!("custom_id" in component)) return component;
    const id = used.has(component.custom_id) ? `${component.custom_id}#${used.size}` : component.custom_id;
    used.add(id);
    return { ...component, custom_id: id };
  };
  return blocks.flatMap((block): object | [] => {
    if (typeof block === "string") return block ? { type: ComponentType.TextDisplay, content: block } : [];
    if ("picture" in block) {
      const item = {
        media: { url: `attachment://${block.picture.name}` },
        description: altTextOf(block.picture),
      };
      return { type: ComponentType.MediaGallery, items: [item] };
    }
    const components = block.row.flatMap((part) => (part ? unique(part) : []));
    return components.length > 0 ? { type: ComponentType.ActionRow, components } : [];
  });
}

function requestFor(
  { lead, content, rows = [], files = [], pings = [], rolePing }: Message,
  flags: number,
): Request {
  const controls = rows.map((row): Block => ({ row }));
  const blocks = lead ? [...lead, content, ...files.map((picture) => ({ picture })), ...controls] : controls;
  const attached = lead
    ? blocks.flatMap((block) => (typeof block === "object" && "picture" in block ? block.picture : []))
    : files;
  const allFlags = flags | (lead ? MessageFlags.IsComponentsV2 : 0);
  const body = {
    components: componentsOf(blocks),
    attachments: attached.map((file, id) => ({
      id: String(id),
      filename: file.name,
      description: altTextOf(file),
    })),
    allowed_mentions: { parse: [], users: pings, ...(rolePing && { roles: [rolePing] }) },
    ...(!lead && { content }),
    ...(allFlags !== 0 && { flags: allFlags }),
  };
  return { body, files: attached.map(({ name, data }) => ({ name, data })) };
}

export function toRequest(message: Message, { isPrivate = false }: { isPrivate?: boolean } = {}): Request {
  const silence = message.silent ? MessageFlags.SuppressNotifications : 0;
  return requestFor(message, isPrivate ? MessageFlags.Ephemeral : silence);
}

/** An edit sends every field, so that nothing is left of the old message. */
export function toEdit(message: Message): Request {
  const { body, files } = requestFor(message, 0);
  return { body: { content: null, embeds: [], ...body }, files };
}
