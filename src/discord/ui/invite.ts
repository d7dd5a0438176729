import { PermissionFlagsBits } from "discord.js";

/** The permissions for posts and edits outside an interaction. Playing by buttons needs none of them. */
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

/** An invite link that also asks for Manage Roles, for a server whose managers want the bot to give roles. */
export function rolesInviteLink(applicationId: string, serverId: string): string {
  return `${linkAskingFor(applicationId, [...INVITE_PERMISSIONS, "ManageRoles"])}&guild_id=${serverId}`;
}
