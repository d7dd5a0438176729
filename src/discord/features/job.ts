import type { Logger } from "pino";
import type { Club } from "../../club/club.js";
import type { Job } from "../../club/jobs/job.js";
import type { Channels } from "../delivery/channels.js";
import type { Inspector } from "../delivery/inspector.js";
import type { Notifier } from "../delivery/notifier.js";
import type { PostMessages } from "../delivery/post-messages.js";
import type { Publisher } from "../delivery/publisher.js";
import type { ServerRoles } from "../delivery/server-roles.js";
import type { Tokens } from "../delivery/tokens.js";
import type { Heartbeat } from "../gateway/heartbeat.js";
import type { InFlight } from "../interactions/in-flight.js";
import type { RenderOptionsProvider } from "../ui/render-options.js";

/** What a job's `run` is given to work with. */
export interface JobServices {
  readonly club: Club;
  readonly log: Logger;
  readonly inFlight: InFlight;
  readonly renderOptions: RenderOptionsProvider;
  readonly heartbeat: Heartbeat;
  readonly publisher: Publisher;
  readonly tokens: Tokens;
  readonly messages: PostMessages;
  readonly notifier: Notifier;
  readonly channels: Channels;
  readonly inspector: Inspector;
  /** Unlike the inspector's, these requests wait out a short rate limit. */
  rolesIn(serverId: string): ServerRoles;
}

export type FeatureJob = Job<JobServices>;
