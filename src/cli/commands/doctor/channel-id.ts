import { Problem } from "../../runtime/problem.js";

const FORMS = [
  /^(\d{17,20})$/,
  /^<#(\d{17,20})>$/,
  // A link names the server, then the channel, and then perhaps a message.
  /^<?(?:https?:\/\/)?(?:\w+\.)?discord(?:app)?\.com\/channels\/(?:\d+|@me)\/(\d{17,20})(?:\/\d+)?\/?(?:\?[^\s>]*)?>?$/i,
];

/** Reads a channel's id, its mention, or a link to it or to a message in it. */
export function parseChannelId(pasted: string): string {
  const [id] = FORMS.flatMap((form) => form.exec(pasted.trim())?.[1] ?? []);
  if (id && BigInt(id) < 2n ** 64n) return id;
  throw new Problem(
    `${JSON.stringify(pasted)} is not a channel's id, mention or link: right-click the channel in Discord, choose Copy Link, and pass that to --channel.`,
  );
}
