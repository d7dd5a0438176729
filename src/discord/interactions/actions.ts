/** The kinds of field that a component's id can have. */
export const FIELDS = {
  id: /^[0-9a-f]{12}$/,
  /** What somebody typed, while it waits for their answer to a question. */
  draft: /^[0-9a-f]{12}$/,
  user: /^\d{1,20}$/,
  number: /^\d{1,6}$/,
  move: /^[A-Fa-f*]$/,
  moves: /^[A-Fa-f*]{1,40}$/,
  /** A whole study board: see club/study/code.ts. */
  study: /^[\w-]{1,84}$/,
  word: /^[a-z-]{1,20}$/,
};

/** The fields of each action, in order. */
export const ACTIONS = {
  // Games, challenges, seeks, lessons and preferences
  accept: ["id"],
  "accept-sure": ["id"],
  decline: ["id"],
  cancel: ["id"],
  rematch: ["id"],
  sow: ["id", "number", "move"],
  "sow-sure": ["id", "number", "move"],
  takeback: ["id", "number"],
  "takeback-accept": ["id", "number"],
  "takeback-decline": ["id", "number"],
  "draw-decline": ["id", "number"],
  more: ["id"],
  house: ["id"],
  own: ["id"],
  turn: ["id", "number"],
  "turn-step": ["id", "number", "number"],
  draw: ["id", "number"],
  "draw-accept": ["id", "number"],
  abort: ["id"],
  resign: ["id"],
  "resign-sure": ["id"],
  "never-mind": [],
  terms: ["id"],
  /** 0 for the rules in brief, 1 for all of them. */
  "terms-page": ["id", "number"],
  refresh: ["id"],
  show: ["id"],
  games: ["number"],
  /** 1 switches a game to the picture style, and 0 away from it. */
  picture: ["id", "number"],
  computer: [],
  /** An earlier game against the computer, and the level to play on its terms. */
  level: ["id", "number"],
  hint: ["id", "number"],
  "hint-sure": ["id", "number"],
  "hint-why": ["id", "number"],
  /** The game's step, and then the step of Show me. */
  "hint-line": ["id", "number", "number"],
  undo: ["id", "number"],
  "undo-sure": ["id", "number"],
  history: ["user", "number"],
  lesson: ["number"],
  "lesson-sow": ["number", "move"],
  "learn-theme": ["word"],
  learn: [],
  lessons: [],
  /** A lesson and its page, then the learner's moves, then a step of Show me. */
  course: ["word", "number"],
  "course-play": ["word", "number", "moves"],
  "course-show": ["word", "number", "moves", "number"],
  preferences: [],
  "pref-language": [],
  "pref-alerts": [],
  "pref-text": ["number"],
  "pref-listed": ["number"],
  "pref-confirm": ["number"],
  "pref-preview": ["word"],
  "pref-style": ["word"],
  "pref-block": [],
  "pref-zone": [],
  "pref-zone-type": [],
  "pref-zone-clear": [],
  block: ["user", "number"],
  "data-kept": [],
  "data-stays": [],
  "data-export": [],
  "data-delete": [],
  "data-delete-sure": [],
  seek: ["word"],
  "seek-anywhere": ["word"],
  widen: ["id"],
  /** Cancels a seek from a notice, which may be public or in a DM. */
  "stop-seek": ["id"],
  take: ["id"],
  "take-sure": ["id"],
  "block-stranger": ["id", "number"],
  "unblock-strangers": [],
  practice: [],

  // Finished games
  review: ["id"],
  "review-refresh": ["id"],
  /** A page of the story, by how many moves were made before its position. */
  "review-page": ["id", "number"],
  "review-summary": ["id"],
  /** Show me for a move of the game: its index, the screen to go back to, and the step. */
  "review-show": ["id", "number", "word", "number"],
  "explain-review": [],
  "explain-numbers": [],
  /** A mistake, by how many moves were made before it. */
  retry: ["id", "number"],
  "retry-move": ["id", "number", "move"],
  /** Show me for a move that was tried, and the step. */
  "retry-show": ["id", "number", "move", "number"],
  "retry-answer": ["id", "number"],
  replay: ["id", "number"],
  export: ["id"],
  animation: ["id"],
  "animation-share": ["id"],

  // Puzzles
  puzzle: ["id"],
  "puzzle-next": [],
  "puzzle-aside": [],
  "puzzle-daily": [],
  "puzzle-theme": ["word"],
  "puzzle-themes": [],
  /** A finished puzzle, one of its steps, a wrong move there, and how far Show me has played. */
  "puzzle-show": ["id", "number", "move", "number"],
  /** A finished puzzle, and how many moves of its solution have been made. */
  solution: ["id", "number"],
  solve: ["id", "number", "move"],

  // The daily puzzle. The first field of each action is the puzzle's day.
  daily: ["number"],
  /** The step, how many tries have been used, and the move. */
  "daily-move": ["number", "number", "number", "move"],
  "daily-share": ["number"],
  "daily-solution": ["number"],
  "daily-solution-sure": ["number"],
  /** A step, a wrong move there, and how far Show me has played. */
  "daily-show": ["number", "number", "move", "number"],

  // Streaks
  streak: [],
  /** 1 for on, 0 for off. */
  "streak-remind": ["number"],
  "streak-unnamed": ["number"],
  "pref-unnamed": ["number"],

  // The vote game
  vote: ["id", "number", "moves"],
  "vote-show": ["id"],
  "vote-words": ["id"],
  "vote-next": ["id"],

  // The recap

  // A server's programme
  programme: [],
  /** Starts it in the channel of the click, or moves it there. */
  "programme-start": [],
  "programme-stop": [],
  "programme-move": [],
  /** A part, and 1 for on or 0 for off. */
  "programme-part": ["word", "number"],
  "programme-seasons": [],
  "programme-zone": [],
  "programme-zone-type": [],

  // The coach
  coach: [],
  "own-puzzle-next": [],
  /** One's own mistake as a puzzle: its game, and how many moves were made before it. */
  "own-puzzle": ["id", "number"],
  "own-puzzle-move": ["id", "number", "move"],
  "own-puzzle-answer": ["id", "number"],
  /** Show me for a move: the screen to go back to, and the step. */
  "own-puzzle-show": ["id", "number", "move", "word", "number"],

  // The study board
  /** A finished game, and how many of its moves have been made. */
  "study-game": ["id", "number"],
  study: ["study"],
  "study-deep": ["study"],
  "study-why": ["study", "number"],
  "study-grey": [],
  "study-rule": ["study"],
  "study-type": ["study"],
  "study-share": ["study"],
  "study-post": ["study"],
  "study-play": ["study"],
  /** The person takes the study's bottom seat, against this level. Zero is the lowest that they have not beaten. */
  "study-start": ["study", "number"],

  // The lobby
  lobby: [],
  "lobby-post": [],
  avalanche: [],
  "avalanche-seek": ["word"],
  "avalanche-practice": [],

  // Ratings and moderation
  ladder: ["word", "word", "number", "number"],
  "ladder-listed": ["word", "number", "number"],
  "season-table": ["number"],
  "mod-end": [],
  "mod-end-sure": ["id"],
  "mod-void": [],
  "mod-void-sure": ["id"],
  "mod-void-all": ["user"],
  "mod-void-all-sure": ["user"],
  "mod-bar": ["user", "number"],
  "mod-player": [],
  /** A list, and whose it is: 0 for the whole server's. */
  "mod-list": ["word", "user"],
  "mod-page": ["word", "user", "number"],
  /** A page of the barred players, and a bar's key. */
  "mod-lift": ["number"],
  "mod-lift-sure": ["number", "id"],
  "mod-season": ["number"],
  "mod-season-sure": ["number"],

  // A server's settings
  settings: [],
  "set-preview": ["word"],
  "set-style": ["word"],
  "set-language": [],
  "set-rule": [],
  "set-channels": [],
  "set-puzzle": [],
  "set-threads": ["number"],
  "set-clock": [],
  "set-anywhere": ["number"],
  activity: [],

  // Roles
  roles: [],
  "role-slot": [],
  // What the role is for, and for a band its floor.
  "role-set": ["word", "number"],
  "seek-role": [],

  // Tournaments
  event: ["id"],
  join: ["id"],
  withdraw: ["id"],
  "withdraw-sure": ["id"],
  pause: ["id"],
  here: ["id"],
  table: ["id", "number"],
  standings: ["id", "number"],
  "tie-breaks": ["id", "number"],
  pairings: ["id"],
  "pairings-of": ["id", "number", "number"],
  "pairings-own": ["id", "number"],
  crosstable: ["id", "number"],
  "event-rules": ["id"],
  "event-details": ["id", "number"],
  events: [],
  "events-page": ["number"],

  // Organising a tournament
  start: ["id"],
  "start-sure": ["id"],
  manage: ["id"],
  /** The answers to a question about a typed start. */
  "draft-zone": ["draft"],
  "draft-zone-type": ["draft"],
  "draft-start": ["draft"],
  edit: ["id"],
  /** The tournament, and a digest of what each of the form's five fields opened with. */
  edited: ["id", "id", "id", "id", "id", "id"],
  /** 1 for on, 0 for off. */
  weekly: ["id", "number"],
  entrants: ["id", "number"],
  remove: ["id"],
  "remove-sure": ["id", "user"],
  "call-off": ["id"],
  "call-off-all": ["id"],
  "call-off-sure": ["id"],
} as const satisfies Record<string, readonly (keyof typeof FIELDS)[]>;
