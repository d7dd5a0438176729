import { TRANSLATORS, type Translate } from "../../i18n/translate.js";
import { type INVITE_PERMISSIONS, inviteLink } from "./invite.js";
import { channelList } from "./refusal.js";

export type Permission = (typeof INVITE_PERMISSIONS)[number] | "Connect";

/** Why the bot cannot post somewhere. */
export type Obstacle =
  | { readonly kind: "gone" | "locked" | "timed-out" }
  | { readonly kind: "no-bot"; readonly applicationId: string }
  /** `channelId` is the channel whose permissions need changing: for a thread, its parent. */
  | { readonly kind: "permissions"; readonly channelId: string; readonly missing: readonly Permission[] };

/** The permissions as Discord's settings name them. English is the default, for the owner's command line. */
export function permissionNames(permissions: readonly Permission[], t: Translate = TRANSLATORS.en): string {
  return permissions.map((name) => t(`permission.${name}`)).join(", ");
}

/** Says what stops the bot, and how to fix it. `channelIds` lists several channels that lack the same permissions. */
export function obstacleText(t: Translate, obstacle: Obstacle, channelIds?: readonly string[]): string {
  switch (obstacle.kind) {
    case "no-bot":
      // In angle brackets, a link gets no preview.
      return t("obstacle.no-bot", { link: `<${inviteLink(obstacle.applicationId)}>` });
    case "permissions":
      return t("obstacle.permissions", {
        channel: channelList(channelIds ?? [obstacle.channelId]),
        permissions: permissionNames(obstacle.missing, t),
      });
    default:
      return t(`obstacle.${obstacle.kind}`);
  }
}
