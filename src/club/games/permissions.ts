import { succeed } from "../../kalah/result.js";
import type { Actor, Permission } from "../permissions.js";
import { type RefusalCode, refuse } from "../refusal.js";
import { manager } from "../servers/permissions.js";
import { type GameRecord, isAnywhere, isAtHome, loadGame, sideOf } from "./record.js";

type OnGame = Permission<"game", { game: GameRecord }>;

function onGame(objection: (game: GameRecord, actor: Actor) => RefusalCode | null): OnGame {
  return {
    names: "game",
    async check({ db }, actor, id) {
      const game = await loadGame(db, id);
      if (!game) return refuse("no-such-game");
      const code = objection(game, actor);
      return code ? refuse(code) : succeed({ game });
    },
  };
}

function unlessPlaying(game: GameRecord, { person }: Actor): RefusalCode | null {
  return sideOf(game, person.id) ? null : "not-a-player";
}

function unlessWatching(game: GameRecord, actor: Actor): RefusalCode | null {
  return game.shared && isAtHome(game, actor.place) ? null : unlessPlaying(game, actor);
}

/** A player may act from any place, because their own board can be anywhere. */
export const player = onGame(unlessPlaying);

/** A player, or anybody in the server or the chat that has the game's shared board. */
export const onlooker = onGame(unlessWatching);

/** Strangers have agreed to show their names only to each other, so neither may post their game. */
export const sharer = onGame(
  (game, actor) => unlessWatching(game, actor) ?? (isAnywhere(game) ? "no-such-game" : null),
);

const ofThisServer = onGame(({ shared, serverId }, { place }) =>
  shared && serverId === place.serverId ? null : "no-such-game",
);

/** A manager of the game's server. A private game is not theirs to see. */
export const moderator = {
  names: "game",
  async check(club, actor, id) {
    const managed = await manager.check(club, actor, id);
    if (!managed.ok) return managed;
    const found = await ofThisServer.check(club, actor, id);
    return found.ok ? succeed({ ...managed.value, ...found.value }) : found;
  },
} satisfies OnGame;
