import {
  type APIApplication,
  ApplicationIntegrationType,
  OAuth2Scopes,
  PermissionsBitField,
} from "discord.js";
import { fail, type Result, succeed } from "../../kalah/result.js";
import { INVITE_PERMISSIONS } from "../ui/invite.js";
import { permissionNames } from "../ui/obstacle.js";
import { installScopeOf } from "./registration.js";

const DEFAULTS = "under Installation, Default Install Settings, Guild Install in the developer portal";

/** Says what a server gets from Discord's own Add App button, or fails with what the owner has to fix. */
export function checkInstall(application: APIApplication): Result<string, string> {
  if (installScopeOf(application) === "users")
    return fail("No server can add this app: tick Guild Install under Installation in the developer portal.");
  if (application.bot_require_code_grant)
    return fail(
      "The bot cannot join a server by a link: turn off Requires OAuth2 Code Grant on the Bot page of the developer portal.",
    );
  if (application.custom_install_url)
    return succeed(
      "Add App opens your own link, which should ask for the bot scope, as the invite link does",
    );
  const params =
    application.integration_types_config?.[ApplicationIntegrationType.GuildInstall]?.oauth2_install_params ??
    application.install_params;
  if (!params) return succeed("there are no default install settings, so add the bot by the invite link");
  const granted = new PermissionsBitField(BigInt(params.permissions));
  const missing = permissionNames(INVITE_PERMISSIONS.filter((name) => !granted.has(name)));
  if (!params.scopes.includes(OAuth2Scopes.Bot))
    return fail(
      `Add App gives a server /kalah without the bot, so it can post nothing there by itself: ${DEFAULTS}, add the scope bot${missing && `, with ${missing}`}.`,
    );
  // Missing permissions are no failure, because most servers give these to everybody anyway.
  return succeed(
    `Add App brings the bot${missing && ` (to have it ask for ${missing} too, add that ${DEFAULTS})`}`,
  );
}
