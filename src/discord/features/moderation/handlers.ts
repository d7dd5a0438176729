import type { GameRecord } from "../../../club/games/record.js";
import { barsIn, liftBar } from "../../../club/moderation/bars.js";
import { logPage, moderationPanel, ratedPage, runningPage } from "../../../club/moderation/lists.js";
import { endGame, setBarred, startSeason } from "../../../club/moderation/moderation.js";
import { voidGames } from "../../../club/moderation/voiding.js";
import { preferencesOf } from "../../../club/players/preferences.js";
import { podiumOf } from "../../../club/ratings/seasons.js";
import type { ClubResult } from "../../../club/refusal.js";
import { settingsOf } from "../../../club/servers/servers.js";
import { FIELDS } from "../../interactions/actions.js";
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
import { lines, linkTo } from "../../ui/text.js";
import type { PermittedHandlers } from "../permitted.js";
import { seasonPodiumView } from "../ratings/podium-view.js";
import { withEvidence } from "./evidence.js";
import { barredView, barText, EVERYBODY, moderatedGamesView, moderationLogView } from "./list-views.js";
import { gameText, waitText } from "./text.js";
import { moderationView } from "./views.js";

async function zoneOf({ club, person }: ManagerContext): Promise<string> {
  return (await preferencesOf(club, person.id)).timeZone ?? "UTC";
}

async function showPanel(
  context: ManagerContext,
  playerId: string | null,
  result?: ClubResult<unknown>,
): Promise<Reply> {
  if (result && !result.ok) return refused(result.error);
  const panel = await moderationPanel(context.club, context.place.serverId, playerId);
  const zone = await zoneOf(context);
  return inPlace(context, (render) => moderationView(render, panel, zone));
}

async function openPanel(context: ManagerContext, playerId: string | undefined): Promise<Reply> {
  return withEvidence(context, playerId, await showPanel(context, playerId ?? null));
}

async function drawList(context: ManagerContext, list: string, userId: string, page: number): Promise<View> {
  const { club, place } = context;
  const scope = { serverId: place.serverId, playerId: userId === EVERYBODY ? null : userId };
  if (list === "running" || list === "rated") {
    const games = await (list === "running" ? runningPage : ratedPage)(club, scope, page);
    const zone = await zoneOf(context);
    return (render) => moderatedGamesView(render, games, zone);
  }
  if (list === "barred") {
    const bars = await barsIn(club, place.serverId);
    return (render) => barredView(render, bars, page);
  }
  const log = await logPage(club, scope, page);
  return (render) => moderationLogView(render, log);
}

async function confirmLift(context: ManagerContext, page: number): Promise<Reply> {
  const bars = await barsIn(context.club, context.place.serverId);
  const bar = bars.find(({ key }) => key === context.values[0]);
  if (!bar) return inPlace(context, (render) => barredView(render, bars, page));
  const sureId = formatId("mod-lift-sure", page, bar.key);
  return privately((render) =>
    confirmation("confirm.unbar", "button.unbar", sureId, { player: barText(render, bar, bars) }).view(
      render,
    ),
  );
}

function confirmPicked(record: GameRecord, action: "end" | "void"): Reply {
  return privately((render) => {
    const link = record.messageId && linkTo(record);
    const game = lines(gameText(render, record), waitText(render, record), link);
    const sureId = formatId(`mod-${action}-sure`, record.id);
    return confirmation(`confirm.${action}`, `button.${action}`, sureId, { game }).view(render);
  });
}

/** Where the bot can post, the publisher announces the podium. Elsewhere this reply has to. */
async function beginSeason(context: ManagerContext, after: number): Promise<Reply> {
  const { club, place } = context;
  const started = await startSeason(club, context, after);
  if (!started || place.hasSendPermission) return showPanel(context, null);
  const [podium, panel, zone, { language }] = await Promise.all([
    podiumOf(club, place.serverId, after),
    moderationPanel(club, place.serverId, null),
    zoneOf(context),
    settingsOf(club.db, place.serverId),
  ]);
  const view: View = (render) => seasonPodiumView(render, podium);
  return shareOnce(view, { language, locale: place.locale }, (render) => moderationView(render, panel, zone));
}

export const commands = {
  moderate: command(
    { user: { type: "user" } },
    forManagers((context, { user }: { user: PickedUser | undefined }) => openPanel(context, user?.id)),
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
  "mod-player": (context) =>
    openPanel(
      context,
      context.values.find((id) => FIELDS.user.test(id)),
    ),
  // The panel's menus are the first page of their lists.
  "mod-list": async (context, list, userId) =>
    privately(await drawList(context, list, userId, list === "running" || list === "rated" ? 1 : 0)),
  // A month that was picked begins with its page.
  "mod-page": async (context, list, userId, page) =>
    inPlace(
      context,
      await drawList(context, list, userId, Number(context.values[0]?.match(/^\d+/)?.[0] ?? page)),
    ),
  "mod-lift": confirmLift,
  "mod-lift-sure": async (context, page, key) => {
    await liftBar(context.club, context, key);
    return inPlace(context, await drawList(context, "barred", EVERYBODY, page));
  },
  "mod-season": (_context, season) =>
    confirmation("confirm.season", "button.season", formatId("mod-season-sure", season), {
      season: season + 1,
    }),
  "mod-season-sure": beginSeason,
} satisfies Partial<PermittedHandlers>;
