import { RESTJSONErrorCodes as Codes } from "discord.js";
import type { Translate } from "../../i18n/translate.js";
import { rolesInviteLink } from "./invite.js";
import { type Obstacle, obstacleText } from "./obstacle.js";

type OfRole = "gone" | "managed" | "powers" | "above-bot" | "not-yours" | "above-you" | "in-use";

/** Why a role cannot be named, given, taken or pinged. */
export type RoleObstacle =
  | Obstacle
  | { readonly kind: `role-${OfRole}`; readonly roleId: string }
  | {
      readonly kind: "role-channel-powers" | "role-silent";
      readonly roleId: string;
      readonly channelId: string;
    }
  | { readonly kind: "role-unpermitted"; readonly serverId: string; readonly applicationId: string }
  /** Discord's error code, where nothing that the bot can see explains it. */
  | { readonly kind: "role-refused"; readonly code: number };

export function roleMention(roleId: string): string {
  return `<@&${roleId}>`;
}

/** What is in the way, and how to mend it. */
export function roleObstacleText(t: Translate, obstacle: RoleObstacle): string {
  if (obstacle.kind === "role-unpermitted")
    return t("obstacle.role-unpermitted", {
      link: `<${rolesInviteLink(obstacle.applicationId, obstacle.serverId)}>`,
    });
  if (obstacle.kind === "role-refused") {
    const { code } = obstacle;
    return code === Codes.TwoFactorAuthenticationIsRequired
      ? t("obstacle.role-two-factor")
      : t("obstacle.role-refused", { code });
  }
  if (!("roleId" in obstacle)) return obstacleText(t, obstacle);
  const channel = "channelId" in obstacle ? `<#${obstacle.channelId}>` : "";
  return t(`obstacle.${obstacle.kind}`, { role: roleMention(obstacle.roleId), channel });
}
