import { closeDisallowed } from "../../../club/challenges/challenges.js";
import { formatClock } from "../../../club/games/clock.js";
import { changeDefaultRules, type KnockOn, type RulePick } from "../../../club/games/default-rules.js";
import { DEFAULT_STYLE, styleNamed } from "../../../club/players/styles.js";
import { narrowSeeks } from "../../../club/seeks/anywhere.js";
import { weeksOf } from "../../../club/servers/activity.js";
import {
  allowsGames,
  changeSettings,
  type ServerSettings,
  settingsOf,
} from "../../../club/servers/servers.js";
import { clearTroubles, markTold, suspectTrouble, troublesOf } from "../../../club/servers/troubles.js";
import { LANGUAGES } from "../../../i18n/translate.js";
import { RULE_KEYS, RULE_OPTIONS } from "../../../kalah/rules.js";
import { obstacleTo } from "../../delivery/access.js";
import { reviewTroubles } from "../../delivery/troubles.js";
import { command } from "../../interactions/command.js";
import { forManagers, type ManagerContext } from "../../interactions/permissions.js";
import { inPlace, type Reply } from "../../interactions/reply.js";
import type { PermittedHandlers } from "../permitted.js";
import { styleView } from "../styles/views.js";
import { activityView } from "./activity-view.js";
import { CLOCKS, MAX_CHANNELS, settingsPanel, type Warning } from "./views.js";

/** Shows the settings and the server's troubles. Troubles shown here count as told, so no notice repeats them. */
async function showPanel(
  context: ManagerContext,
  settings: ServerSettings,
  warnings: readonly Warning[] = [],
  knockOn: KnockOn | null = null,
): Promise<Reply> {
  const { club, place, access } = context;
  if (settings.threads && place.threads === "forbidden" && allowsGames(settings, place))
    await suspectTrouble(club.db, place, "threads");
  const findings = await reviewTroubles(context, await troublesOf(club, place.serverId));
  const noBot: Warning[] =
    access?.kind === "no-bot" && warnings.length === 0 ? [{ about: "server", obstacle: access }] : [];
  return inPlace(context, async (render) => {
    const { message, shown } = settingsPanel(render, settings, [...warnings, ...noBot], findings, knockOn);
    const checked = shown.filter(({ cause }) => cause !== "unchecked").map(({ trouble }) => trouble);
    await markTold(club, checked, true);
    return message;
  });
}

async function change(
  context: ManagerContext,
  decide: (settings: ServerSettings) => Partial<ServerSettings>,
): Promise<Reply> {
  return showPanel(context, await changeSettings(context.club, context.place, decide));
}

/** A warning for each picked channel in which the bot could not post. */
function warningsOn({ picked }: ManagerContext): Warning[] {
  return [...picked.values()].flatMap((access) => {
    const obstacle = obstacleTo("post", access);
    return obstacle ? { about: "channels", obstacle } : [];
  });
}

function channelsPicked({ values }: ManagerContext): string[] {
  return values.filter((id) => /^\d+$/.test(id)).slice(0, MAX_CHANNELS);
}

function rulePicked({ values: [picked] }: ManagerContext): RulePick {
  const rules = RULE_KEYS.flatMap((key) => RULE_OPTIONS[key].map((value) => [key, value] as const));
  const all = [...rules, ["dealt", true], ["dealt", false], ["dealt", null]];
  return Object.fromEntries(all.filter(([key, value]) => `${key}=${value}` === picked));
}

async function openPanel(context: ManagerContext): Promise<Reply> {
  const { club, place } = context;
  const settings = await settingsOf(club.db, place.serverId);
  if (!allowsGames(settings, place))
    await suspectTrouble(club.db, { serverId: place.serverId, channelId: "" }, "channels");
  return showPanel(context, settings);
}

export const commands = { settings: command({}, forManagers(openPanel)) };

export const handlers = {
  settings: openPanel,
  "set-preview": (context, name) =>
    inPlace(context, (render) => styleView(render, "server", styleNamed(name) ?? DEFAULT_STYLE)),
  "set-style": async (context, name) => {
    await clearTroubles(context.club, context.place.serverId, "picture");
    return change(context, () => ({ boardStyle: styleNamed(name) ?? DEFAULT_STYLE }));
  },
  "set-language": (context) =>
    change(context, () => ({
      language: LANGUAGES.find((language) => language === context.values[0]) ?? null,
    })),
  "set-rule": async (context) => {
    const { settings, knockOn } = await changeDefaultRules(context.club, context.place, rulePicked(context));
    return showPanel(context, settings, [], knockOn);
  },
  // The channels are saved even if the bot cannot post in them, because playing by buttons needs no permission.
  "set-channels": async (context) => {
    const { club, place } = context;
    await clearTroubles(club, place.serverId, "channels");
    const settings = await changeSettings(club, place, () => ({ channelIds: channelsPicked(context) }));
    await closeDisallowed(club, place.serverId, settings.channelIds);
    return showPanel(context, settings, warningsOn(context));
  },
  "set-threads": (context, on) => change(context, () => ({ threads: on > 0 })),
  "set-clock": (context) =>
    change(context, ({ clock }) => ({
      clock: CLOCKS.find((each) => formatClock(each) === context.values[0]) ?? clock,
    })),
  "set-anywhere": async (context, on) => {
    const { club, place } = context;
    const settings = await changeSettings(club, place, () => ({ anywhere: on > 0 }));
    if (!settings.anywhere) await narrowSeeks(club, [place.serverId]);
    return showPanel(context, settings);
  },
  activity: async (context) => {
    const weeks = await weeksOf(context.club, context.place.serverId);
    return inPlace(context, (render) => activityView(render, weeks));
  },
} satisfies Partial<PermittedHandlers>;
