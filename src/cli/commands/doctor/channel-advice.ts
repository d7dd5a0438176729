import { RESTJSONErrorCodes as Codes, DiscordAPIError } from "discord.js";
import { inviteLink } from "../../../discord/ui/invite.js";
import { type Obstacle, permissionNames } from "../../../discord/ui/obstacle.js";
import { explain } from "./report.js";

const UNLOCK = "unlock the thread, or try another channel";
const GONE = "check that the channel still exists";

const PICTURE =
  "boards are shown as the grid when that happens, so games go on, but choose another board style in /kalah settings, and report this line";

const MENDS: Readonly<Record<number | string, string>> = {
  [Codes.UnknownChannel]: GONE,
  [Codes.UnknownMessage]: "something deletes the bot's messages here, so exempt it from any moderation bot",
  [Codes.MissingAccess]: "check the bot's permissions under Edit Channel, Permissions",
  [Codes.MissingPermissions]: "check the bot's permissions under Edit Channel, Permissions",
  [Codes.ThreadLocked]: UNLOCK,
  [Codes.MaximumActiveThreads]: "close some of the server's threads",
  [Codes.MessageWasBlockedByAutomaticModeration]: "exempt the bot's role under Server Settings, AutoMod",
  [Codes.InvalidFormBodyOrContentType]: "this is a fault in Kalah, so update it, or report this line",
};

function mendFor(obstacle: Obstacle): string {
  switch (obstacle.kind) {
    case "permissions":
      return `give the bot ${permissionNames(obstacle.missing)} under Edit Channel, Permissions`;
    case "no-bot":
      return `add the bot to the server by ${inviteLink(obstacle.applicationId)}`;
    case "timed-out":
      return "remove the bot's timeout in this server";
    case "locked":
      return UNLOCK;
    case "gone":
      return GONE;
  }
}

/** What Discord refused, in its own words, and how to mend it. `obstacle` is what the permissions show. */
export function refusalAdvice(step: string, error: unknown, obstacle: Obstacle | null): string {
  if (!(error instanceof DiscordAPIError) || error.status === 401)
    return `Could not ${step}. ${explain(error)}`;
  const isPictureRefused =
    error.status === 400 &&
    error.requestBody.files?.length &&
    error.code !== Codes.MessageWasBlockedByAutomaticModeration;
  const usual = isPictureRefused ? PICTURE : MENDS[error.code];
  const mend = obstacle && error.status === 403 ? mendFor(obstacle) : usual;
  const said = `${error.code}, ${error.message.replaceAll("\n", "; ")}`;
  return `Discord refused to ${step} (${said}): ${mend ?? "try again later, and report this line if it stays"}.`;
}
