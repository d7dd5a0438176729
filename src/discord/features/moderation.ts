import { loadGame } from "../../club/game-record.js";
import { endGame, moderationDesk, setBarred, startSeason, voidGames } from "../../club/moderation.js";
import { type Outcome, refuse } from "../../club/refusal.js";
import { inPlace, privately, type Reply } from "../answer.js";
import { command, type Guest, type Handlers } from "../command.js";
import { formatId } from "../ids.js";
import { escaped } from "../text.js";
import { deskView } from "../views/moderation.js";
import { versus } from "../views/names.js";
import { confirmation } from "../views/refusal.js";
import { forManagers, type ManagerVisit } from "./managers.js";

async function desk(visit: ManagerVisit, playerId: string | null, done?: Outcome<unknown>): Promise<Reply> {
  if (done && !done.ok) return done;
  const data = await moderationDesk(visit.club, visit.place.serverId, playerId);
  return inPlace(visit, (look) => deskView(look, data));
}

async function confirmPicked(
  { club, place, values: [id = ""] }: ManagerVisit,
  action: "end" | "void",
): Promise<Reply> {
  const record = await loadGame(club.db, id);
  if (record?.serverId !== place.serverId) return refuse("no-such-game");
  return privately((look) => {
    const game = `${id} (${escaped(versus(look, record), 60)})`;
    return confirmation(`confirm.${action}`, `button.${action}`, formatId(`mod-${action}-sure`, id), {
      game,
    })(look);
  });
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
