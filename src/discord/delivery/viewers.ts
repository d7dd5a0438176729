import { type APIOverwrite, type APIRole, PermissionFlagsBits } from "discord.js";

/** Who may view a channel, as the ids of the roles and members that its overwrites name. */
export interface Viewers {
  /** Whether every member may. */
  readonly everybody: boolean;
  readonly allowed: readonly string[];
  readonly denied: readonly string[];
}

/** The bot's own overwrite says nothing about people, and is left out. */
export function viewersOf(
  { serverId, botId }: { serverId: string; botId: string },
  roles: readonly Pick<APIRole, "id" | "permissions">[],
  overwrites: readonly APIOverwrite[],
): Viewers {
  const views = (bits: string): boolean => (BigInt(bits) & PermissionFlagsBits.ViewChannel) !== 0n;
  const named = (how: "allow" | "deny"): string[] =>
    overwrites.filter((each) => each.id !== botId && views(each[how])).map(({ id }) => id);
  const [allowed, denied] = [named("allow"), named("deny")];
  // The role @everyone has the server's id.
  const byDefault =
    allowed.includes(serverId) || roles.some(({ id, permissions }) => id === serverId && views(permissions));
  return { everybody: byDefault && denied.length === 0, allowed, denied };
}

/** True only if whoever may view `here` is sure to be allowed to view `there`, whatever roles they have. */
export function allMayView(here: Viewers, there: Viewers): boolean {
  return (
    there.everybody ||
    (there.denied.every((id) => here.denied.includes(id)) &&
      here.allowed.every((id) => there.allowed.includes(id)))
  );
}
