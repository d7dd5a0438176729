import { PermissionFlagsBits } from "discord.js";

/** Playing by buttons needs none of these. They are for posts and edits outside an interaction. */
export const INVITE_PERMISSIONS = [
  "ViewChannel",
  "SendMessages",
  "AttachFiles",
  "CreatePublicThreads",
  "SendMessagesInThreads",
] as const;

export function inviteLink(applicationId: string): string {
  const permissions = INVITE_PERMISSIONS.reduce((bits, name) => bits | PermissionFlagsBits[name], 0n);
  return `https://discord.com/oauth2/authorize?client_id=${applicationId}&scope=bot+applications.commands&permissions=${permissions}`;
}
