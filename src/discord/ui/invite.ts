import { PermissionFlagsBits } from "discord.js";

/** Playing by buttons needs none of these. They are for posts and edits outside an interaction. */
export const INVITE_PERMISSIONS = [
  "ViewChannel",
  "SendMessages",
  "AttachFiles",
  "CreatePublicThreads",
  "SendMessagesInThreads",
] as const;

function linkAskingFor(applicationId: string, names: readonly (keyof typeof PermissionFlagsBits)[]): string {
  const permissions = names.reduce((bits, name) => bits | PermissionFlagsBits[name], 0n);
  return `https://discord.com/oauth2/authorize?client_id=${applicationId}&scope=bot+applications.commands&permissions=${permissions}`;
}

export function inviteLink(applicationId: string): string {
  return linkAskingFor(applicationId, INVITE_PERMISSIONS);
}

/** Only for a server whose managers want roles. */
export function rolesInviteLink(applicationId: string, serverId: string): string {
  return `${linkAskingFor(applicationId, [...INVITE_PERMISSIONS, "ManageRoles"])}&guild_id=${serverId}`;
}
