import { RESTJSONErrorCodes as Codes } from "discord.js";
import { type Club, DAY } from "../../club/club.js";
import { rolesToTakeBack } from "../../club/roles/grants.js";
import { namedRoles, recheckRoles } from "../../club/roles/setup.js";
import { loadProgramme } from "../../club/servers/programme.js";
import { type ServerSettings, settingsOf } from "../../club/servers/servers.js";
import {
  clearTrouble,
  hasRunningGames,
  recordTrouble,
  type Trouble,
  type TroubleKind,
  type TroubleSite,
  waitingTournament,
} from "../../club/servers/troubles.js";
import { loadTournament } from "../../club/tournaments/record.js";
import type { Finding } from "../ui/troubles.js";
import { type Access, obstacleTo, type Purpose } from "./access.js";
import { CHANNEL_REFUSALS, codeOf, isPermanent, numericCodeOf } from "./channels.js";
import type { Inspector } from "./inspector.js";
import { obstaclesAmong } from "./role-access.js";
import type { Survey } from "./server-roles.js";
import { obstacleToBoards } from "./tournament-access.js";

/** How long a refusal is reported if it is not among `CHANNEL_REFUSALS`, the only ones that can be checked again. */
const UNEXPLAINED_FOR = DAY;
/** How many troubles are checked at a time, since each costs a request or two. */
const MAX_REVIEWED = 12;

/** Records a trouble if `error` is Discord's refusal, and does nothing for a failure that may pass. */
export async function noteRefusal(
  club: Club,
  site: TroubleSite,
  kind: TroubleKind,
  error: unknown,
): Promise<void> {
  if (!isPermanent(error) || codeOf(error) === Codes.UnknownMessage) return;
  await recordTrouble(club, site, kind, numericCodeOf(error));
}

interface Review {
  readonly club: Club;
  readonly settings: ServerSettings;
  /** Null if Discord does not say. */
  look(channelId: string): Promise<Access | null>;
  surveyRoles(): Promise<Survey | null>;
}

type Verdict = Finding["cause"] | "mended";

/** Checks one server's troubles against Discord as it is now, and forgets those that have been mended. */
export async function reviewTroubles(
  { club, inspector }: { club: Club; inspector: Inspector },
  troubles: readonly Trouble[],
): Promise<Finding[]> {
  const [first] = troubles;
  if (!first) return [];
  const lookInto = inspector.of(first.serverId);
  const review: Review = {
    club,
    settings: await settingsOf(club.db, first.serverId),
    look: (channelId) => lookInto(channelId).catch(() => null),
    surveyRoles: () => inspector.surveyRoles(first.serverId),
  };
  const findings = troubles.slice(0, MAX_REVIEWED).map(async (trouble): Promise<Finding[]> => {
    const cause = await verdictOn(review, trouble);
    if (cause === "mended") await clearTrouble(club, trouble, trouble.kind);
    const mereSuspicion = cause === "unchecked" && trouble.at === null;
    return cause === "mended" || mereSuspicion ? [] : [{ trouble, cause }];
  });
  return (await Promise.all(findings)).flat();
}

async function verdictOn(review: Review, trouble: Trouble): Promise<Verdict> {
  const { club, settings } = review;
  switch (trouble.kind) {
    case "channels":
      return allChannelsGone(review);
    case "roles":
      return verdictOnRoles(review, trouble);
    case "puzzle": {
      const programme = await loadProgramme(club.db, trouble.serverId);
      if (programme)
        return programme.channelId === trouble.channelId ? causeOf(review, trouble, "post") : "mended";
      // A programme that has given up stays off until a manager starts it, even if the cause has been mended.
      const cause = await causeOf(review, trouble, "post");
      return cause === "mended" || cause === "unchecked" ? null : cause;
    }
    case "tournament": {
      const id = await waitingTournament(club, trouble);
      const tournament = id && (await loadTournament(club.db, id));
      if (!tournament) return "mended";
      const access = await review.look(trouble.channelId);
      if (access?.kind === "gone") return "mended";
      return access && obstacleToBoards(tournament, access);
    }
    case "threads":
    case "picture": {
      if (trouble.kind === "threads" && !settings.threads) return "mended";
      const cause = await causeOf(review, trouble, trouble.kind === "threads" ? "thread" : "picture");
      return isGone(cause) ? "mended" : cause;
    }
    default: {
      const cause = await causeOf(review, trouble, "post");
      return isGone(cause) && !(await hasRunningGames(club, trouble)) ? "mended" : cause;
    }
  }
}

/** A refusal that the server's roles do not explain is reported until the bot's next try has worked. */
async function verdictOnRoles({ club, surveyRoles }: Review, { serverId, code }: Trouble): Promise<Verdict> {
  const named = [...(await namedRoles(club.db, serverId)).values()];
  const former = await rolesToTakeBack(club.db, serverId, named);
  if (named.length + former.length === 0) return "mended";
  const survey = await surveyRoles();
  if (!survey) return "unchecked";
  const [obstacle] = obstaclesAmong(survey, named, former);
  if (obstacle) return obstacle;
  await recheckRoles(club, [serverId]);
  return code === null ? "mended" : { kind: "role-refused", code };
}

function isGone(verdict: Verdict): boolean {
  return typeof verdict === "object" && verdict?.kind === "gone";
}

async function causeOf(
  { club, look }: Review,
  { channelId, at, code }: Trouble,
  purpose: Purpose,
): Promise<Verdict> {
  const access = await look(channelId);
  if (!access) return "unchecked";
  const unexplained = at !== null && !CHANNEL_REFUSALS.includes(code) && club.now() - at < UNEXPLAINED_FOR;
  return obstacleTo(purpose, access) ?? (unexplained ? "refused" : "mended");
}

/** Asks about one channel at a time, since the first nearly always exists. */
async function allChannelsGone({ settings: { channelIds }, look }: Review): Promise<Verdict> {
  for (const channelId of channelIds) {
    const access = await look(channelId);
    if (!access) return "unchecked";
    if (access.kind !== "gone") return "mended";
  }
  return channelIds.length > 0 ? null : "mended";
}
