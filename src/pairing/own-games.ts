// Each player's own games, and what follows from them. A long arena has thousands of games, of which few change
// between two steps, so a player's list stays the same object until one of theirs does, and is scored only once.

import type { Progress, TournamentGame } from "./progress.js";

export type Games = readonly TournamentGame[];

const indexes = new WeakMap<Games, ReadonlyMap<string, Games>>();

/** The games of the players that `includes` picks, oldest first. */
function listsOf(games: Games, includes: (playerId: string) => boolean): Map<string, TournamentGame[]> {
  const lists = new Map<string, TournamentGame[]>();
  const add = (playerId: string, game: TournamentGame): void => {
    if (includes(playerId) && !lists.get(playerId)?.push(game)) lists.set(playerId, [game]);
  };
  for (const game of games) {
    add(game.firstId, game);
    add(game.secondId, game);
  }
  for (const list of lists.values()) list.sort((a, b) => a.round - b.round);
  return lists;
}

/** Carries over what is known of `before` to its successor. Neither list, nor any of their games, may change later. */
export function carryOver(before: Games, games: Games): void {
  const index = new Map(indexes.get(before));
  const known = indexes.has(before) ? before : [];
  const changed = new Set<string>();
  for (let at = 0; at < Math.max(known.length, games.length); at++) {
    if (known[at] === games[at]) continue;
    for (const game of [known[at], games[at]]) if (game) changed.add(game.firstId).add(game.secondId);
  }
  const lists = listsOf(changed.size > 0 ? games : [], (playerId) => changed.has(playerId));
  for (const playerId of changed) index.set(playerId, lists.get(playerId) ?? []);
  indexes.set(games, index);
}

/** Each entrant's games, oldest first. */
export function gamesByPlayer({ games }: Pick<Progress, "games">): (playerId: string) => Games {
  const index = indexes.get(games) ?? listsOf(games, () => true);
  return (playerId) => index.get(playerId) ?? [];
}

/** Makes a function that works something out once for a player's games. `key` must name all else that it depends on. */
export function oncePerList<Value>(): (own: Games, key: string, workOut: () => Value) => Value {
  const known = new WeakMap<Games, { key: string; value: Value }>();
  return (own, key, workOut) => {
    const last = known.get(own);
    const latest = last?.key === key ? last : { key, value: workOut() };
    known.set(own, latest);
    return latest.value;
  };
}
