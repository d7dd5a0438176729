import { isOpen, loadChallenge } from "../../../club/challenges/record.js";
import { MINUTE, SECOND } from "../../../club/club.js";
import { reschedule } from "../../../club/jobs/job.js";
import { search } from "../../../club/seeks/pairing.js";
import { nextSearchAt, pingRoleOnce } from "../../../club/seeks/waiting.js";
import { settingsOf } from "../../../club/servers/servers.js";
import type { FeatureJob } from "../job.js";
import { rolePingView } from "./views.js";

export const searchOpponentJob: FeatureJob = {
  name: "searchOpponent",
  owner: "challenge",
  dueColumn: "searchAt",
  leaseMs: MINUTE / 4,
  concurrency: 4,
  shares: { channel: 1, server: 2 },
  backOffMs: 5 * SECOND,
  async run({ club, renderOptions, notifier }, claim) {
    const offer = await loadChallenge(club.db, claim.id);
    if (!offer || !isOpen(offer, club.now())) return reschedule(club.db, claim, null);
    const { kind } = await search(club, offer, { replying: false });
    if (kind === "found" || kind === "closed") return;
    if (kind === "none")
      await pingRoleOnce(club, offer, async (roleId) => {
        const { language } = await settingsOf(club.db, offer.serverId);
        const render = renderOptions.forAudience({ language, locale: offer.locale });
        await notifier.toChannel(offer, rolePingView(render, offer, roleId), `seek ${offer.id}`);
      });
    await reschedule(club.db, claim, nextSearchAt(offer, { busy: kind === "busy" }, club.now()));
  },
};
