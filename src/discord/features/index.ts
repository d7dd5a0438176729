import type { MessageView } from "../../club/messages/messages.js";
import type { SubjectKind } from "../../club/subjects.js";
import type { Command, Handlers } from "../interactions/command.js";
import { inPlace, sentence } from "../interactions/reply.js";
import * as challenges from "./challenges/handlers.js";
import { keptChallenge, keptMovedSeek } from "./challenges/kept.js";
import { offerTopic } from "./challenges/topic.js";
import * as coach from "./coach/handlers.js";
import * as computer from "./computer/handlers.js";
import * as daily from "./daily/handlers.js";
import { keptDaily } from "./daily/kept.js";
import { keptBoardLink } from "./games/board-link.js";
import * as games from "./games/handlers.js";
import { keptBoard, keptOwnBoard } from "./games/kept.js";
import { keptMovedBoard } from "./games/moved-board.js";
import * as style from "./games/style.js";
import { gameTopic } from "./games/topic.js";
import * as history from "./history/handlers.js";
import type { KeptView, TopicOf } from "./job.js";
import * as learning from "./learning/handlers.js";
import * as lobby from "./lobby/handlers.js";
import { keptFormerLobby, keptLobby } from "./lobby/kept.js";
import * as moderation from "./moderation/handlers.js";
import * as organising from "./organising/handlers.js";
import { tournamentTopic } from "./organising/topic.js";
import { permitted } from "./permitted.js";
import * as preferences from "./preferences/handlers.js";
import * as privacy from "./privacy/handlers.js";
import * as programme from "./programme/handlers.js";
import * as puzzles from "./puzzles/handlers.js";
import * as ratings from "./ratings/handlers.js";
import { keptSeasonPodium } from "./ratings/kept.js";
import { keptRecap } from "./recap/kept.js";
import * as roles from "./roles/handlers.js";
import * as seeks from "./seeks/handlers.js";
import * as settings from "./settings/handlers.js";
import * as streaks from "./streaks/handlers.js";
import { streakTopic } from "./streaks/topic.js";
import * as study from "./study/handlers.js";
import * as tournaments from "./tournaments/handlers.js";
import { keptCopy, keptCorrection, keptPodium, keptTournament } from "./tournaments/kept.js";
import { leagueTopic } from "./tournaments/league-topic.js";
import * as votes from "./votes/handlers.js";
import { keptVotes } from "./votes/kept.js";

/** In the order in which they are registered. */
export const COMMANDS: Readonly<Record<string, Command>> = {
  ...lobby.commands,
  ...challenges.commands,
  ...computer.commands,
  ...games.commands,
  ...coach.commands,
  ...organising.commands,
  ...ratings.commands,
  ...history.commands,
  ...study.commands,
  ...learning.commands,
  ...preferences.commands,
  ...privacy.commands,
  ...settings.commands,
  ...moderation.commands,
};

/** The type makes sure that every action has its handler. None runs unless permissions.ts allows it. */
export const HANDLERS: Handlers = permitted({
  ...lobby.handlers,
  ...seeks.handlers,
  ...challenges.handlers,
  ...computer.handlers,
  ...games.handlers,
  ...style.handlers,
  ...puzzles.handlers,
  // These follow the puzzles', because the coach wraps those that ask for any puzzle.
  ...coach.handlers,
  ...daily.handlers,
  ...votes.handlers,
  ...streaks.handlers,
  ...programme.handlers,
  ...tournaments.handlers,
  ...organising.handlers,
  ...ratings.handlers,
  ...history.handlers,
  ...study.handlers,
  ...learning.handlers,
  ...preferences.handlers,
  ...privacy.handlers,
  ...settings.handlers,
  ...moderation.handlers,
  ...roles.handlers,
  // The second button of every `confirmation`.
  "never-mind": (context) => inPlace(context, sentence("notice.never-mind")),
});

export const KEPT_VIEWS: Readonly<Record<MessageView, KeptView>> = {
  board: keptBoard,
  "own-board": keptOwnBoard,
  "moved-board": keptMovedBoard,
  "board-link": keptBoardLink,
  challenge: keptChallenge,
  "moved-seek": keptMovedSeek,
  tournament: keptTournament,
  "tournament-copy": keptCopy,
  podium: keptPodium,
  correction: keptCorrection,
  lobby: keptLobby,
  "former-lobby": keptFormerLobby,
  "season-podium": keptSeasonPodium,
  daily: keptDaily,
  votes: keptVotes,
  recap: keptRecap,
};

export const TOPICS: Readonly<Partial<Record<SubjectKind, TopicOf>>> = {
  game: gameTopic,
  challenge: offerTopic,
  tournament: tournamentTopic,
  leagues: leagueTopic,
  streak: streakTopic,
};
