import { loadGame } from "../../../club/games/record.js";
import { endGame, moderationPanel, setBarred, startSeason } from "../../../club/moderation/moderation.js";
import { voidGames } from "../../../club/moderation/voiding.js";
import { podiumOf } from "../../../club/ratings/seasons.js";
import type { ClubResult } from "../../../club/refusal.js";
import { settingsOf } from "../../../club/servers/servers.js";
import { command, type Handlers, type PickedUser } from "../../interactions/command.js";
import { formatId } from "../../interactions/custom-id.js";
import { forManagers, type ManagerContext } from "../../interactions/permissions.js";
import {
  confirmation,
  inPlace,
  privately,
  type Reply,
  refused,
  shareOnce,
} from "../../interactions/reply.js";
import type { View } from "../../ui/message.js";
import { timestamp } from "../../ui/text.js";
import { seasonPodiumView } from "../ratings/podium-view.js";
import { moderationView, playersOf } from "./views.js";

async function showPanel(
  context: ManagerContext,
  playerId: string | null,
  result?: ClubResult<unknown>,
): Promise<Reply> {
  if (result && !result.ok) return refused(result.error);
  const panel = await moderationPanel(context.club, context.place.serverId, playerId);
  return inPlace(context, (render) => moderationView(render, panel));
}

async function confirmPicked(
  { club, place, values: [id = ""] }: ManagerContext,
  action: "end" | "void",
): Promise<Reply> {
  const record = await loadGame(club.db, id);
  if (record?.serverId !== place.serverId || !record.shared) return refused({ code: "no-such-game" });
  return privately((render) => {
    const game = `${playersOf(render, record)} (${timestamp(record.endedAt ?? record.turnStartedAt, "f")})`;
    const sureId = formatId(`mod-${action}-sure`, id);
    return confirmation(`confirm.${action}`, `button.${action}`, sureId, { game }).view(render);
  });
}

/** Where the bot can post, the publisher announces the podium. Elsewhere this reply has to. */
async function beginSeason(context: ManagerContext, after: number): Promise<Reply> {
  const { club, place } = context;
  const started = await startSeason(club, context, after);
  if (!started || place.hasSendPermission) return showPanel(context, null);
  const [podium, panel, { language }] = await Promise.all([
    podiumOf(club, place.serverId, after),
    moderationPanel(club, place.serverId, null),
    settingsOf(club.db, place.serverId),
  ]);
  const view: View = (render) => seasonPodiumView(render, podium);
  return shareOnce(view, { language, locale: place.locale }, (render) => moderationView(render, panel));
}

export const commands = {
  moderate: command(
    { user: { type: "user" } },
    forManagers((context, { user }: { user: PickedUser | undefined }) =>
      showPanel(context, user?.id ?? null),
    ),
  ),
};

export const handlers = {
  "mod-end": forManagers((context) => confirmPicked(context, "end")),
  "mod-end-sure": forManagers(async (context, id: string) =>
    showPanel(context, null, await endGame(context.club, context, id)),
  ),
  "mod-void": forManagers((context) => confirmPicked(context, "void")),
  "mod-void-sure": forManagers(async (context, gameId: string) =>
    showPanel(context, null, await voidGames(context.club, context, { gameId })),
  ),
  "mod-void-all": forManagers((_context, id: string) =>
    confirmation("confirm.void-all", "button.void-all", formatId("mod-void-all-sure", id), {
      player: `<@${id}>`,
    }),
  ),
  "mod-void-all-sure": forManagers(async (context, playerId: string) =>
    showPanel(context, playerId, await voidGames(context.club, context, { playerId })),
  ),
  "mod-bar": forManagers(async (context, id: string, on: number) => {
    await setBarred(context.club, context, id, { barred: on > 0 });
    return showPanel(context, id);
  }),
  "mod-season": forManagers((_context, season: number) =>
    confirmation("confirm.season", "button.season", formatId("mod-season-sure", season), {
      season: season + 1,
    }),
  ),
  "mod-season-sure": forManagers(beginSeason),
} satisfies Partial<Handlers>;
