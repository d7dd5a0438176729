// When each player last clicked in a running game. Whoever did so just now sees its result on the board, and needs no ping.

import { succeed } from "../../kalah/result.js";
import type { Club } from "../club.js";
import type { ClubResult } from "../refusal.js";
import { tellsOfChanges } from "./alerts.js";
import { changeGame, type Decide } from "./change.js";
import { type GameRecord, sideOf } from "./record.js";
import { saveClick } from "./writer.js";

function clickColumn(
  record: GameRecord,
  playerId: string | null,
): "firstClickedAt" | "secondClickedAt" | null {
  const side = record.endedAt === null && tellsOfChanges(record) && sideOf(record, playerId);
  return side ? `${side}ClickedAt` : null;
}

/** Records a click that saves nothing else. An onlooker's is ignored. */
export async function noteClick(
  { db, now }: Club,
  record: GameRecord,
  playerId: string | null,
): Promise<void> {
  const column = clickColumn(record, playerId);
  if (column) await saveClick(db, record.id, column, now());
}

/** `changeGame` for a player's click. The click is saved in the change's own statement, if there is one. */
export async function changeGameAs(
  club: Club,
  playerId: string | null,
  game: string | GameRecord,
  decide: Decide,
): Promise<ClubResult<GameRecord>> {
  let unchanged: GameRecord | null = null;
  const result = await changeGame(club, game, (record, now) => {
    const decided = decide(record, now);
    const change = decided.ok ? decided.value : null;
    const column = clickColumn(record, playerId);
    unchanged = change ? null : record;
    return change && column ? succeed({ [column]: now, ...change }) : decided;
  });
  if (unchanged) await noteClick(club, unchanged, playerId);
  return result;
}
