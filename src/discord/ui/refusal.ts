import { PAIR_CAP } from "../../club/games/stakes.js";
import type { Refusal } from "../../club/refusal.js";
import { formatDuration } from "../../club/times/duration.js";
import type { Message } from "./message.js";
import type { RenderOptions } from "./render-options.js";
import { linkTo, timestamp } from "./text.js";

export function channelList(ids: readonly string[]): string {
  return ids.map((id) => `<#${id}>`).join(", ");
}

export function refusalView(
  { t }: RenderOptions,
  { code, until, limit, lengths, channelIds, post }: Refusal,
): Message {
  return {
    content: t(`refusal.${code}`, {
      time: timestamp(until ?? 0),
      limit: limit ?? 0,
      min: formatDuration(lengths?.min ?? 0),
      max: formatDuration(lengths?.max ?? 0),
      cap: PAIR_CAP,
      link: post ? linkTo(post) : "",
      channels: channelList(channelIds ?? []),
    }),
  };
}
