import { endGame, moderationDesk, setBarred, startSeason, voidGames } from "../../club/moderation.js";
import type { Outcome } from "../../club/refusal.js";
import { inPlace, privately, type Reply, say } from "../answer.js";
import { command, type Guest, type Handlers } from "../command.js";
import { formatId, parseId } from "../ids.js";
import { deskView } from "../views/moderation.js";
import { confirmation } from "../views/refusal.js";
import { forManagers, type ManagerVisit } from "./managers.js";

async function desk(visit: ManagerVisit, playerId: string | null, done?: Outcome<unknown>): Promise<Reply> {
  if (done && !done.ok) return done;
  const data = await moderationDesk(visit.club, visit.place.serverId, playerId);
  return inPlace(visit, (look) => deskView(look, data));
}

function confirmPicked({ values: [game = ""] }: ManagerVisit, action: "end" | "void"): Reply {
  const sureId = formatId(`mod-${action}-sure`, game);
  return parseId(sureId)
    ? privately(confirmation(`confirm.${action}`, `button.${action}`, sureId, { game }))
    : say("notice.old-button");
}

export const commands = {
  moderate: command(
    { user: { type: "user" } },
    forManagers((visit, { user }: { user: Guest | undefined }) => desk(visit, user?.id ?? null)),
  ),
};

export const handlers = {
  "mod-end": forManagers((visit) => confirmPicked(visit, "end")),
  "mod-end-sure": forManagers(async (visit, id: string) =>
    desk(visit, null, await endGame(visit.club, visit, id)),
  ),
  "mod-void": forManagers((visit) => confirmPicked(visit, "void")),
  "mod-void-sure": forManagers(async (visit, gameId: string) =>
    desk(visit, null, await voidGames(visit.club, visit, { gameId })),
  ),
  "mod-void-all": forManagers((_visit, id: string) =>
    privately(
      confirmation("confirm.void-all", "button.void-all", formatId("mod-void-all-sure", id), {
        player: `<@${id}>`,
      }),
    ),
  ),
  "mod-void-all-sure": forManagers(async (visit, playerId: string) =>
    desk(visit, playerId, await voidGames(visit.club, visit, { playerId })),
  ),
  "mod-bar": forManagers(async (visit, id: string, on: number) => {
    await setBarred(visit.club, visit, id, { barred: on > 0 });
    return desk(visit, id);
  }),
  "mod-season": forManagers((_visit, season: number) =>
    privately(
      confirmation("confirm.season", "button.season", formatId("mod-season-sure", season), {
        season: season + 1,
      }),
    ),
  ),
  "mod-season-sure": forManagers(async (visit, season: number) => {
    await startSeason(visit.club, visit, season);
    return desk(visit, null);
  }),
} satisfies Partial<Handlers>;
