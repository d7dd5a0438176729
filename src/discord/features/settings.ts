import { changeSettings, type Settings, settingsOf } from "../../club/servers.js";
import { LANGUAGES } from "../../i18n/translate.js";
import { RULE_KEYS, RULE_OPTIONS, type Rules } from "../../kalah/rules.js";
import { inPlace, privately, type Reply, say } from "../answer.js";
import { command, type Handlers } from "../command.js";
import { MOST_CHANNELS, settingsView } from "../views/settings.js";
import { forManagers, type ManagerVisit } from "./managers.js";

async function change(
  visit: ManagerVisit,
  decide: (settings: Settings) => Partial<Settings>,
): Promise<Reply> {
  const settings = await changeSettings(visit.club, visit.place, decide);
  return inPlace(visit, (look) => settingsView(look, settings));
}

function channelsPicked({ values }: ManagerVisit): string[] {
  return values.filter((id) => /^\d+$/.test(id)).slice(0, MOST_CHANNELS);
}

function rulePicked({ values: [picked] }: ManagerVisit): Partial<Rules> {
  const all = RULE_KEYS.flatMap((key) => RULE_OPTIONS[key].map((value) => [key, value] as const));
  return Object.fromEntries(all.filter(([key, value]) => `${key}=${value}` === picked));
}

export const commands = {
  settings: command(
    {},
    forManagers(async ({ club, place }) => {
      const settings = await settingsOf(club.db, place.serverId);
      return privately((look) => settingsView(look, settings));
    }),
  ),
};

export const handlers = {
  "set-language": forManagers((visit) =>
    change(visit, () => ({ language: LANGUAGES.find((language) => language === visit.values[0]) ?? null })),
  ),
  "set-rule": forManagers((visit) =>
    change(visit, ({ rules }) => ({ rules: { ...rules, ...rulePicked(visit) } })),
  ),
  "set-channels": forManagers((visit) => change(visit, () => ({ channelIds: channelsPicked(visit) }))),
  "set-threads": forManagers((visit, on: number) => change(visit, () => ({ threads: on > 0 }))),
  "set-puzzle": forManagers((visit) => {
    const [puzzleChannelId = null] = channelsPicked(visit);
    if (puzzleChannelId && !visit.place.canPost) return say("notice.not-installed");
    return change(visit, () => ({ puzzleChannelId, puzzleAt: puzzleChannelId ? visit.club.now() : null }));
  }),
} satisfies Partial<Handlers>;
