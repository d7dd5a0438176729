import { SECOND } from "../../pairing/clock.js";
import type { FeatureJob } from "./job.js";

const redrawJob: FeatureJob = {
  name: "redraw",
  owner: "message",
  dueColumn: "dueAt",
  leaseMs: 15 * SECOND,
  concurrency: 64,
  shares: { channel: 4, server: 16 },
  backOffMs: 2 * SECOND,
  run: ({ publisher }, { id }) => publisher.redraw(id),
};

const notifyJob: FeatureJob = {
  name: "notify",
  owner: "notice",
  dueColumn: "dueAt",
  leaseMs: 15 * SECOND,
  concurrency: 32,
  // One at a time in a channel, so that no two runs merge the same notices.
  shares: { channel: 1, server: 4 },
  unhurried: true,
  backOffMs: 10 * SECOND,
  run: ({ router }, claim) => router.run(claim),
};

export const jobs = [redrawJob, notifyJob];
