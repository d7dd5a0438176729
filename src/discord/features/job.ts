import type { Logger } from "pino";
import type { Club } from "../../club/club.js";
import type { Job } from "../../club/jobs/job.js";
import type { Notice } from "../../club/notifications/outbox.js";
import type { Channels } from "../delivery/channels.js";
import type { Inspector } from "../delivery/inspector.js";
import type { Notifier } from "../delivery/notifier.js";
import type { Publisher } from "../delivery/publisher.js";
import type { DrawRequest, Redraw } from "../delivery/redraw.js";
import type { Router } from "../delivery/router.js";
import type { ServerRoles } from "../delivery/server-roles.js";
import type { Tokens } from "../delivery/tokens.js";
import type { Topic } from "../delivery/topic.js";
import type { Heartbeat } from "../gateway/heartbeat.js";
import type { InFlight } from "../interactions/in-flight.js";
import type { RenderOptionsProvider } from "../ui/render-options.js";

/** What jobs, kept messages and topics are given to work with. */
export interface JobServices {
  readonly club: Club;
  readonly log: Logger;
  readonly inFlight: InFlight;
  readonly renderOptions: RenderOptionsProvider;
  readonly heartbeat: Heartbeat;
  readonly publisher: Publisher;
  readonly router: Router;
  readonly notifier: Notifier;
  readonly channels: Channels;
  readonly tokens: Tokens;
  readonly inspector: Inspector;
  /** Reads and gives a server's roles. It waits out a short rate limit, since nobody is waiting for a job's answer. */
  rolesIn(serverId: string): ServerRoles;
}

export type FeatureJob = Job<JobServices>;

/** Says what a kept message should show. Null if its subject no longer exists. */
export type KeptView = (services: JobServices, request: DrawRequest) => Promise<Redraw | null>;

/** Tells the router how to send a subject's notices. `id` is the subject's. Null if the subject no longer exists. */
export type TopicOf = (services: JobServices, id: string, notice: Notice) => Promise<Topic | null>;
