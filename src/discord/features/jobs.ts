import { expireChallenge } from "../../club/challenges/challenges.js";
import { MINUTE, SECOND } from "../../club/club.js";
import { computerMove } from "../../club/computer/turn.js";
import { alertIfAway } from "../../club/games/alerts.js";
import { forgetServer } from "../../club/memberships/removal.js";
import { checkComeback } from "../../club/milestones/comebacks.js";
import { continueVoiding } from "../../club/moderation/voiding.js";
import { forgetDeparture } from "../../club/players/departures.js";
import { runProgramme } from "../../club/programme/run.js";
import { ageStandings } from "../../club/ratings/ranking.js";
import { deepenReview } from "../../club/reviews/searches.js";
import { subjectOf } from "../../club/subjects.js";
import { advanceTournament } from "../../club/tournaments/advance.js";
import { repeatWeekly } from "../../club/tournaments/weekly.js";
import { checkTimedStart } from "../delivery/tournament-access.js";
import { checkFlagJob } from "./games/jobs.js";
import { renameThreadJob } from "./games/thread-job.js";
import type { FeatureJob } from "./job.js";
import { syncRolesJob } from "./roles/jobs.js";
import { searchOpponentJob } from "./seeks/jobs.js";
import { playVoteJob } from "./votes/jobs.js";

export const deepenReviewJob: FeatureJob = {
  name: "deepenReview",
  owner: "review",
  dueColumn: "deepenAt",
  leaseMs: 30 * SECOND,
  concurrency: 1,
  backOffMs: 10 * SECOND,
  run: ({ club }, claim) => deepenReview(club, claim),
};

/** All background work. A job that needs more than a few lines is defined in its feature's folder. */
export const JOBS: readonly FeatureJob[] = [
  checkFlagJob,
  {
    name: "alertIfAway",
    owner: "game",
    dueColumn: "alertAt",
    leaseMs: null,
    concurrency: 8,
    backOffMs: 10 * SECOND,
    run: ({ club }, { id }) => alertIfAway(club, id),
  },
  renameThreadJob,
  {
    name: "computerMove",
    owner: "game",
    dueColumn: "thinkAt",
    leaseMs: 10 * SECOND,
    concurrency: 32,
    backOffMs: 2 * SECOND,
    run: ({ club }, { id }) => computerMove(club, id),
  },
  {
    name: "expireChallenge",
    owner: "challenge",
    dueColumn: "dueAt",
    leaseMs: null,
    concurrency: 4,
    backOffMs: 10 * SECOND,
    async run({ club, publisher }, { id }) {
      await expireChallenge(club, id);
      publisher.hurry(subjectOf("challenge", id));
    },
  },
  searchOpponentJob,
  {
    name: "advanceTournament",
    owner: "tournament",
    dueColumn: "dueAt",
    leaseMs: null,
    concurrency: 2,
    backOffMs: 2 * SECOND,
    async run(services, { id }) {
      // The weekly repeat comes first: it relies on a finished tournament being due, which advancing clears.
      await repeatWeekly(services.club, id);
      await checkTimedStart(services, id);
      await advanceTournament(services.club, id);
    },
  },
  {
    name: "runProgramme",
    owner: "programme",
    dueColumn: "dueAt",
    leaseMs: null,
    concurrency: 4,
    // Discord allows 50 requests a second, and the boards keep the rest.
    perSecond: 20,
    backOffMs: MINUTE,
    run: ({ club }, { id }) => runProgramme(club, id),
  },
  playVoteJob,
  // Each run does one step for one server, so that the database is free for everybody else in between.
  {
    name: "continueVoiding",
    owner: "server",
    dueColumn: "recomputeAt",
    leaseMs: null,
    concurrency: 1,
    backOffMs: 5 * SECOND,
    run: ({ club }, { id }) => continueVoiding(club, id),
  },
  // Each run ages many standings besides the one that it was started for.
  {
    name: "ageStandings",
    owner: "standing",
    dueColumn: "ageAt",
    leaseMs: null,
    concurrency: 1,
    backOffMs: MINUTE,
    run: ({ club }) => ageStandings(club),
  },
  {
    name: "forgetDeparture",
    owner: "departure",
    dueColumn: "forgetAt",
    leaseMs: null,
    concurrency: 4,
    backOffMs: MINUTE,
    run: ({ club }, { id }) => forgetDeparture(club, id),
  },
  syncRolesJob,
  {
    name: "forgetServer",
    owner: "membership",
    dueColumn: "forgetAt",
    leaseMs: null,
    concurrency: 1,
    backOffMs: MINUTE,
    run: ({ club }, { id }) => forgetServer(club, id),
  },
  deepenReviewJob,
  {
    name: "checkComeback",
    owner: "comebackCheck",
    dueColumn: "dueAt",
    leaseMs: MINUTE,
    concurrency: 1,
    backOffMs: MINUTE,
    run: ({ club }, { id }) => checkComeback(club, id),
  },
  {
    name: "redraw",
    owner: "message",
    dueColumn: "dueAt",
    leaseMs: 15 * SECOND,
    concurrency: 64,
    shares: { channel: 4, server: 16 },
    backOffMs: 2 * SECOND,
    run: ({ publisher }, { id }) => publisher.redraw(id),
  },
  {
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
  },
];
