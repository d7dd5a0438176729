import { offersChanged } from "./challenges/record.js";
import { countWalkAway } from "./challenges/walk-aways.js";
import type { Listener } from "./club.js";
import { recordLevelBeaten } from "./computer/computer.js";
import { forgetDailyOfServer } from "./daily/post.js";
import { on } from "./events.js";
import { gameEnded, gameStarted, outageEnded } from "./games/events.js";
import { rehouseGames } from "./games/lost-boards.js";
import { startNextGame } from "./games/series.js";
import {
  followLocales,
  forgetLobby,
  touchLobby,
  touchLobbyOfGame,
  welcomeNewServers,
} from "./lobby/lobbies.js";
import { askForComeback } from "./milestones/comebacks.js";
import { earnAtEnd } from "./milestones/milestones.js";
import { personDeleted } from "./players/departures.js";
import {
  followServerLocales,
  forgetProgramme,
  keepAwake,
  pauseProgrammes,
  resumeProgrammes,
  stopInDeletedChannel,
} from "./programme/following.js";
import { rateFinishedGame } from "./ratings/rate-game.js";
import { standingsChanged } from "./ratings/standings.js";
import { releaseRoles } from "./roles/grants.js";
import { forgetRoles, markRolesDue } from "./roles/setup.js";
import { renewOffer } from "./seeks/renewal.js";
import {
  channelDeleted,
  serverForgotten,
  serversAdded,
  serversDescribed,
  serversLeft,
  serversRejoined,
  settingsChanged,
  tookPart,
} from "./servers/events.js";
import { excuseOutage } from "./streaks/outages.js";
import { advanceAfterGame } from "./tournaments/advance.js";
import { tournamentChanged } from "./tournaments/change.js";
import { giveTimeBack } from "./tournaments/outages.js";
import { rehouseTournaments } from "./tournaments/rehousing.js";
import { extendVotes } from "./votes/pace.js";
import { forgetVotes } from "./votes/programme.js";

/** The listeners of one event run in this order, which must follow the order of locks in locks.ts. */
export const LISTENERS: readonly Listener[] = [
  on(gameEnded, advanceAfterGame),
  on(gameEnded, recordLevelBeaten),
  on(gameEnded, earnAtEnd),
  on(gameEnded, askForComeback),
  on(gameEnded, rateFinishedGame),
  on(gameEnded, countWalkAway),
  on(gameEnded, renewOffer),
  on(gameEnded, startNextGame),
  on(outageEnded, giveTimeBack),
  on(outageEnded, excuseOutage),
  on(outageEnded, extendVotes),
  on(channelDeleted, rehouseTournaments),
  on(channelDeleted, rehouseGames),

  on(gameEnded, (club, { ended }) => touchLobbyOfGame(club, ended)),
  on(gameStarted, touchLobbyOfGame),
  on(offersChanged, touchLobby),
  on(tournamentChanged, touchLobby),
  on(settingsChanged, touchLobby),
  on(serversAdded, welcomeNewServers),
  on(serversDescribed, followLocales),
  on(serverForgotten, forgetLobby),
  on(serverForgotten, forgetDailyOfServer),

  on(tookPart, keepAwake),
  on(gameStarted, keepAwake),
  on(channelDeleted, stopInDeletedChannel),
  on(serversDescribed, followServerLocales),
  on(serversLeft, pauseProgrammes),
  on(serversRejoined, resumeProgrammes),
  on(serverForgotten, forgetProgramme),

  on(standingsChanged, markRolesDue),
  on(personDeleted, releaseRoles),
  on(serverForgotten, forgetRoles),
  on(serverForgotten, forgetVotes),
];
