import { RESTJSONErrorCodes as Codes } from "discord.js";
import { MINUTE } from "../../../club/club.js";
import { loadGame } from "../../../club/games/record.js";
import {
  forgetThread,
  loadThread,
  markReopened,
  renameLater,
  type Thread,
} from "../../../club/games/threads.js";
import { reschedule } from "../../../club/jobs/job.js";
import { codeOf, isPermanent } from "../../delivery/channels.js";
import { versus } from "../../ui/names.js";
import type { FeatureJob, JobServices } from "../job.js";

export const renameThreadJob: FeatureJob = {
  name: "renameThread",
  owner: "thread",
  dueColumn: "renameAt",
  // The lease is also the wait after a failure, and Discord allows a channel only two new names in ten minutes.
  leaseMs: 10 * MINUTE,
  concurrency: 1,
  unhurried: true,
  backOffMs: MINUTE,
  async run(services, claim) {
    const { club, log } = services;
    const thread = await loadThread(club, claim.id);
    if (!thread) return;
    try {
      await rename(services, thread);
      await reschedule(club.db, claim, null);
    } catch (error) {
      if (codeOf(error) === Codes.UnknownChannel) return forgetThread(club, thread.id);
      log.warn({ err: error, id: thread.id }, "A thread could not be renamed");
      if (isPermanent(error)) await renameLater(club, claim, thread);
    }
  },
};

async function rename({ club, channels, renderOptions }: JobServices, thread: Thread): Promise<void> {
  const { id } = thread;
  const [record, found] = [await loadGame(club.db, thread.gameId), await channels.ownThread(id)];
  if (!record || !found) return forgetThread(club, id);
  const name = versus(renderOptions.forAudience(record), record);
  const renames = name !== found.name;
  // An archived thread takes no change unless it is reopened.
  const reopens = renames && found.archived;
  if (reopens) await markReopened(club, id, true);
  if (renames) await channels.changeThread(id, { name, ...(reopens && { archived: false }) });
  if (reopens || (thread.reopened && !found.archived)) await channels.changeThread(id, { archived: true });
  if (reopens || thread.reopened) await markReopened(club, id, false);
}
