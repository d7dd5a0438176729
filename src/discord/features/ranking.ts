import { BOARDS, leaderboard } from "../../club/leaderboard.js";
import { profileOf } from "../../club/profile.js";
import { settingsOf } from "../../club/servers.js";
import { privately, type Reply, say } from "../answer.js";
import { command, type Handlers } from "../command.js";
import type { Look } from "../message.js";
import { leaderboardView } from "../views/leaderboard.js";
import { profileView } from "../views/profile.js";
import type { Visit } from "../visit.js";

async function showLadder(
  visit: Visit,
  scope: string,
  named: string,
  season: number,
  page: number,
): Promise<Reply> {
  const { club, place, person, message } = visit;
  const board = BOARDS.find((known) => known === named);
  if (!board) return say("notice.old-button");
  if (scope === "server" && place.serverId === null) return say("notice.server-only");
  const serverId = scope === "server" ? place.serverId : null;
  const [data, { language }] = await Promise.all([
    leaderboard(club, { serverId, board, season, page }, person.id),
    settingsOf(club.db, place.serverId),
  ]);
  const view = (look: Look) => leaderboardView(look, data, { inServer: place.serverId !== null });
  if (message?.isPrivate) return { how: "update", view };
  // It shows the place of whoever asked, so others turn the pages of a copy of their own.
  if (message?.askedBy && message.askedBy !== person.id) return privately(view);
  return { how: message ? "update" : "public", view, voice: { language, locale: place.locale } };
}

export const commands = {
  leaderboard: command(
    {
      scope: { type: "string", choices: ["server", "global"] },
      board: { type: "string", choices: BOARDS },
      page: { type: "integer", range: [1, 999_999] },
    },
    (visit, { scope = visit.place.serverId === null ? "global" : "server", board = "rating", page = 1 }) =>
      showLadder(visit, scope, board, 0, page - 1),
  ),

  profile: command({ user: { type: "user" } }, async ({ club, place, person }, { user }) => {
    if (user?.isBot) return say("notice.bot-profile");
    const { id, name, nickname } = user ?? person;
    const profile = await profileOf(club, place.serverId, id, person.id);
    return privately((look) =>
      profileView(look, { id, name: nickname ?? name, isViewer: id === person.id }, profile),
    );
  }),
};

export const handlers = { ladder: showLadder } satisfies Partial<Handlers>;
