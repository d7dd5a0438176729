import {
  type Client,
  GatewayDispatchEvents as Dispatch,
  Events,
  type GatewayDispatchPayload,
} from "discord.js";
import type { Club } from "../../club/club.js";
import { recheckRoles } from "../../club/roles/setup.js";

/** Notes the servers in which a role was edited or deleted. The daily check catches any event that is missed. */
export class RoleEvents {
  private readonly changed = new Set<string>();

  /** `onEvent` must make sure that `flush` is called again. */
  constructor(
    private readonly club: Club,
    client: Client,
    onEvent: () => void,
  ) {
    // This listener must run before that of `ServerEvents`, which empties the packet.
    client.prependListener(Events.Raw, ({ t: type, d: data }: GatewayDispatchPayload) => {
      if (type !== Dispatch.GuildRoleUpdate && type !== Dispatch.GuildRoleDelete) return;
      this.changed.add(data.guild_id);
      onEvent();
    });
  }

  async flush(): Promise<void> {
    const serverIds = [...this.changed];
    this.changed.clear();
    if (serverIds.length > 0) await recheckRoles(this.club, serverIds);
  }
}
