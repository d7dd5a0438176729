import { author, challenged, passerBy, reader, seeker } from "../../club/challenges/permissions.js";
import { moderator, onlooker, player, sharer } from "../../club/games/permissions.js";
import { anybody, type Named, type Permission } from "../../club/permissions.js";
import { manager, member } from "../../club/servers/permissions.js";
import { follower, joiner, organiser } from "../../club/tournaments/permissions.js";
import { voteWatcher } from "../../club/votes/voting.js";
import type { ACTIONS } from "../interactions/actions.js";
import type { Action } from "../interactions/custom-id.js";

/** Every puzzle is public. */
const solver: Permission<"puzzle"> = { ...anybody, names: "puzzle" };

/** The Rules button is on games, challenges and tournaments alike. An accepted challenge shares its id with its game. */
const termsReader: Permission<"terms"> = {
  names: "terms",
  async check(...asked) {
    const game = await onlooker.check(...asked);
    if (game.ok || game.error.code !== "no-such-game") return game;
    const offer = await passerBy.check(...asked);
    if (offer.ok) return offer;
    const tournament = await follower.check(...asked);
    return tournament.ok ? tournament : game;
  },
};

/** An action whose first field is an id must have a permission that checks an id. */
type Permissions = {
  readonly [A in Action]: (typeof ACTIONS)[A] extends readonly ["id", ...unknown[]]
    ? Permission<Named>
    : Permission;
};

/** Who may use each action, and where. */
export const PERMISSIONS = {
  // Games, challenges, seeks, lessons and preferences
  accept: reader,
  "accept-sure": reader,
  decline: challenged,
  cancel: author,
  rematch: player,
  sow: player,
  "sow-sure": player,
  takeback: player,
  "takeback-accept": player,
  "takeback-decline": player,
  "draw-decline": player,
  more: onlooker,
  house: onlooker,
  own: onlooker,
  turn: onlooker,
  "turn-step": onlooker,
  draw: player,
  "draw-accept": player,
  abort: player,
  resign: player,
  "resign-sure": player,
  "never-mind": anybody,
  terms: termsReader,
  "terms-page": termsReader,
  refresh: onlooker,
  show: onlooker,
  games: anybody,
  picture: player,
  computer: anybody,
  level: player,
  hint: player,
  "hint-sure": player,
  "hint-why": player,
  "hint-line": player,
  undo: player,
  "undo-sure": player,
  history: anybody,
  lesson: anybody,
  "lesson-sow": anybody,
  "learn-theme": anybody,
  learn: anybody,
  lessons: anybody,
  course: anybody,
  "course-play": anybody,
  "course-show": anybody,
  preferences: anybody,
  "pref-language": anybody,
  "pref-alerts": anybody,
  "pref-text": anybody,
  "pref-listed": anybody,
  "pref-confirm": anybody,
  "pref-preview": anybody,
  "pref-style": anybody,
  "pref-block": anybody,
  "pref-zone": anybody,
  "pref-zone-type": anybody,
  "pref-zone-clear": anybody,
  block: anybody,
  "data-kept": anybody,
  "data-stays": anybody,
  "data-export": anybody,
  "data-delete": anybody,
  "data-delete-sure": anybody,
  seek: anybody,
  "seek-anywhere": anybody,
  widen: author,
  "stop-seek": seeker,
  take: passerBy,
  "take-sure": passerBy,
  "block-stranger": player,
  "unblock-strangers": anybody,
  practice: anybody,

  // Finished games
  review: onlooker,
  "review-refresh": onlooker,
  "review-page": onlooker,
  "review-summary": onlooker,
  "review-show": onlooker,
  "explain-review": anybody,
  "explain-numbers": anybody,
  retry: onlooker,
  "retry-move": onlooker,
  "retry-show": onlooker,
  "retry-answer": onlooker,
  replay: onlooker,
  export: onlooker,
  animation: onlooker,
  "animation-share": sharer,

  // Puzzles
  puzzle: solver,
  "puzzle-next": anybody,
  "puzzle-aside": anybody,
  "puzzle-daily": anybody,
  "puzzle-theme": anybody,
  "puzzle-themes": anybody,
  "puzzle-show": solver,
  solution: solver,
  solve: solver,

  // The daily puzzle
  daily: anybody,
  "daily-move": anybody,
  "daily-share": anybody,
  "daily-solution": anybody,
  "daily-solution-sure": anybody,
  "daily-show": anybody,

  // Streaks
  streak: anybody,
  "streak-remind": anybody,
  "streak-unnamed": anybody,
  "pref-unnamed": anybody,

  // The vote game
  vote: voteWatcher,
  "vote-show": voteWatcher,
  "vote-words": voteWatcher,
  "vote-next": voteWatcher,

  // The recap

  // A server's programme
  programme: manager,
  "programme-start": manager,
  "programme-stop": manager,
  "programme-move": manager,
  "programme-part": manager,
  "programme-seasons": manager,
  "programme-zone": manager,
  "programme-zone-type": manager,

  // The coach
  coach: anybody,
  "own-puzzle-next": anybody,
  "own-puzzle": player,
  "own-puzzle-move": player,
  "own-puzzle-answer": player,
  "own-puzzle-show": player,

  // The study board
  "study-game": onlooker,
  study: anybody,
  "study-deep": anybody,
  "study-why": anybody,
  "study-grey": anybody,
  "study-rule": anybody,
  "study-type": anybody,
  "study-share": anybody,
  "study-post": anybody,
  "study-play": anybody,
  "study-start": anybody,

  // The lobby
  lobby: anybody,
  "lobby-post": manager,
  avalanche: anybody,
  "avalanche-seek": anybody,
  "avalanche-practice": anybody,

  // Ratings and moderation
  ladder: anybody,
  "ladder-listed": anybody,
  "season-table": member,
  "mod-end": moderator,
  "mod-end-sure": moderator,
  "mod-void": moderator,
  "mod-void-sure": moderator,
  "mod-void-all": manager,
  "mod-void-all-sure": manager,
  "mod-bar": manager,
  "mod-player": manager,
  "mod-list": manager,
  "mod-page": manager,
  "mod-lift": manager,
  "mod-lift-sure": manager,
  "mod-season": manager,
  "mod-season-sure": manager,

  // A server's settings
  settings: manager,
  "set-preview": manager,
  "set-style": manager,
  "set-language": manager,
  "set-rule": manager,
  "set-channels": manager,
  "set-puzzle": manager,
  "set-threads": manager,
  "set-clock": manager,
  "set-anywhere": manager,
  activity: manager,

  // Roles
  roles: manager,
  "role-slot": manager,
  "role-set": manager,
  "seek-role": member,

  // Tournaments
  event: follower,
  join: joiner,
  withdraw: follower,
  "withdraw-sure": follower,
  pause: follower,
  here: follower,
  table: follower,
  standings: follower,
  "tie-breaks": follower,
  pairings: follower,
  "pairings-of": follower,
  "pairings-own": follower,
  crosstable: follower,
  "event-rules": follower,
  "event-details": follower,
  events: member,
  "events-page": member,

  // Organising a tournament
  start: organiser,
  "start-sure": organiser,
  manage: organiser,
  edit: organiser,
  edited: organiser,
  // A draft is found only for its author, and is checked again when it runs.
  "draft-zone": anybody,
  "draft-zone-type": anybody,
  "draft-start": anybody,
  weekly: organiser,
  entrants: organiser,
  remove: organiser,
  "remove-sure": organiser,
  "call-off": organiser,
  "call-off-all": organiser,
  "call-off-sure": organiser,
} as const satisfies Permissions;
