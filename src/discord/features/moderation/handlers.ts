import type { GameRecord } from "../../../club/games/record.js";
import { endGame, moderationPanel, setBarred, startSeason } from "../../../club/moderation/moderation.js";
import { voidGames } from "../../../club/moderation/voiding.js";
import { podiumOf } from "../../../club/ratings/seasons.js";
import type { ClubResult } from "../../../club/refusal.js";
import { settingsOf } from "../../../club/servers/servers.js";
import { command, type PickedUser } from "../../interactions/command.js";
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
import type { PermittedHandlers } from "../permitted.js";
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

function confirmPicked(record: GameRecord, action: "end" | "void"): Reply {
  return privately((render) => {
    const game = `${playersOf(render, record)} (${timestamp(record.endedAt ?? record.turnStartedAt, "f")})`;
    const sureId = formatId(`mod-${action}-sure`, record.id);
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
  "mod-end": ({ game }) => confirmPicked(game, "end"),
  "mod-end-sure": async (context, id) => showPanel(context, null, await endGame(context.club, context, id)),
  "mod-void": ({ game }) => confirmPicked(game, "void"),
  "mod-void-sure": async (context, gameId) =>
    showPanel(context, null, await voidGames(context.club, context, { gameId })),
  "mod-void-all": (_context, id) =>
    confirmation("confirm.void-all", "button.void-all", formatId("mod-void-all-sure", id), {
      player: `<@${id}>`,
    }),
  "mod-void-all-sure": async (context, playerId) =>
    showPanel(context, playerId, await voidGames(context.club, context, { playerId })),
  "mod-bar": async (context, id, on) => {
    await setBarred(context.club, context, id, { barred: on > 0 });
    return showPanel(context, id);
  },
  "mod-season": (_context, season) =>
    confirmation("confirm.season", "button.season", formatId("mod-season-sure", season), {
      season: season + 1,
    }),
  "mod-season-sure": beginSeason,
} satisfies Partial<PermittedHandlers>;
