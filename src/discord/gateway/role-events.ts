import {
  type Client,
  GatewayDispatchEvents as Dispatch,
  Events,
  type GatewayDispatchPayload,
} from "discord.js";
import type { Club } from "../../club/club.js";
import { recheckRoles } from "../../club/roles/setup.js";

/** Notes the servers in which a role was edited or deleted. One that is missed is found by the daily check. */
export class RoleEvents {
  private readonly changed = new Set<string>();

  /** `onEvent` should see to it that there is another `flush`. */
  constructor(
    private readonly club: Club,
    client: Client,
    onEvent: () => void,
  ) {
    // Ahead of `ServerEvents`, which empties the packet.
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
