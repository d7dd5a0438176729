import { changeSettings, type ServerSettings, settingsOf } from "../../../club/servers/servers.js";
import { LANGUAGES } from "../../../i18n/translate.js";
import { RULE_KEYS, RULE_OPTIONS, type Rules } from "../../../kalah/rules.js";
import { command, type Handlers } from "../../interactions/command.js";
import { forManagers, type ManagerContext } from "../../interactions/permissions.js";
import { inPlace, privately, type Reply, say } from "../../interactions/reply.js";
import { MAX_CHANNELS, settingsView } from "./views.js";

async function change(
  context: ManagerContext,
  decide: (settings: ServerSettings) => Partial<ServerSettings>,
): Promise<Reply> {
  const settings = await changeSettings(context.club, context.place, decide);
  return inPlace(context, (render) => settingsView(render, settings));
}

function channelsPicked({ values }: ManagerContext): string[] {
  return values.filter((id) => /^\d+$/.test(id)).slice(0, MAX_CHANNELS);
}

function rulePicked({ values: [picked] }: ManagerContext): Partial<Rules> {
  const all = RULE_KEYS.flatMap((key) => RULE_OPTIONS[key].map((value) => [key, value] as const));
  return Object.fromEntries(all.filter(([key, value]) => `${key}=${value}` === picked));
}

export const commands = {
  settings: command(
    {},
    forManagers(async ({ club, place }) => {
      const settings = await settingsOf(club.db, place.serverId);
      return privately((render) => settingsView(render, settings));
    }),
  ),
};

export const handlers = {
  "set-language": forManagers((context) =>
    change(context, () => ({
      language: LANGUAGES.find((language) => language === context.values[0]) ?? null,
    })),
  ),
  "set-rule": forManagers((context) =>
    change(context, ({ rules }) => ({ rules: { ...rules, ...rulePicked(context) } })),
  ),
  "set-channels": forManagers((context) => change(context, () => ({ channelIds: channelsPicked(context) }))),
  "set-threads": forManagers((context, on: number) => change(context, () => ({ threads: on > 0 }))),
  "set-puzzle": forManagers((context) => {
    const [puzzleChannelId = null] = channelsPicked(context);
    if (puzzleChannelId && !context.place.canPost) return say("notice.not-installed");
    return change(context, () => ({
      puzzleChannelId,
      puzzleAt: puzzleChannelId ? context.club.now() : null,
    }));
  }),
} satisfies Partial<Handlers>;
