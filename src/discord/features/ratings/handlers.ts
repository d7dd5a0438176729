import { preferencesOf, setPreferences } from "../../../club/players/preferences.js";
import { profileOf } from "../../../club/profiles/profile.js";
import { LEADERBOARD_KINDS, leaderboard } from "../../../club/ratings/leaderboard.js";
import { settingsOf } from "../../../club/servers/servers.js";
import { command, type Handlers } from "../../interactions/command.js";
import type { Context } from "../../interactions/context.js";
import { privately, type Reply, refused, say } from "../../interactions/reply.js";
import type { RenderOptions } from "../../ui/render-options.js";
import { leaderboardView } from "./leaderboard-view.js";
import { profileView } from "./profile-view.js";

async function showLeaderboard(
  context: Context,
  scope: string,
  boardName: string,
  season: number,
  page: number,
  { fromPodium = false }: { fromPodium?: boolean } = {},
): Promise<Reply> {
  const { club, place, person, message } = context;
  const kind = LEADERBOARD_KINDS.find((known) => known === boardName);
  if (!kind) return say("notice.old-button");
  if (scope === "server" && place.serverId === null) return refused({ code: "server-only" });
  const serverId = scope === "server" ? place.serverId : null;
  const [data, { language }, preferences] = await Promise.all([
    leaderboard(club, { serverId, kind, season, page }, person.id),
    settingsOf(club.db, place.serverId),
    serverId === null ? preferencesOf(club, person.id) : null,
  ]);
  const asker = {
    name: (serverId === null ? null : person.nickname) ?? person.name,
    listedGlobally: preferences?.listedGlobally ?? false,
  };
  const view = (render: RenderOptions) =>
    leaderboardView(render, data, { inServer: place.serverId !== null, asker });
  if (message?.isPrivate) return { kind: "message", mode: "update", view };
  // A public leaderboard shows the rank of whoever asked for it, so anybody else gets a private copy.
  if (fromPodium || (message?.askedBy && message.askedBy !== person.id)) return privately(view);
  return {
    kind: "message",
    mode: message ? "update" : "public",
    view,
    audience: { language, locale: place.locale },
  };
}

export const commands = {
  leaderboard: command(
    {
      scope: { type: "string", choices: ["server", "global"] },
      board: { type: "string", choices: LEADERBOARD_KINDS },
      page: { type: "integer", range: [1, 999_999] },
    },
    (
      context,
      { scope = context.place.serverId === null ? "global" : "server", board = "rating", page = 1 },
    ) => showLeaderboard(context, scope, board, 0, page - 1),
  ),

  profile: command({ user: { type: "user" } }, async ({ club, place, person }, { user }) => {
    if (user?.isBot) return say("notice.bot-profile");
    const { id, name, nickname } = user ?? person;
    const profile = await profileOf(club, place.serverId, id, person.id);
    return privately((render) =>
      profileView(render, { id, name: nickname ?? name, isViewer: id === person.id }, profile),
    );
  }),
};

export const handlers = {
  ladder: showLeaderboard,
  "ladder-listed": async (context, boardName, page, on) => {
    await setPreferences(context.club, context.person, { listedGlobally: on > 0 });
    return showLeaderboard(context, "global", boardName, 0, page);
  },
  "season-table": (context, season) =>
    showLeaderboard(context, "server", "rating", season, 0, { fromPodium: true }),
} satisfies Partial<Handlers>;
