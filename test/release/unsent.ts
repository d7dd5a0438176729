// What release 0.2.0 had not yet posted when it was stopped, by scene.

/** What each scene has yet to post: the channel or whose DMs, who is pinged in a channel, and the text. */
export const UNSENT = {
  basics: [["channel", "two", /your move against \*\*One/]],
  ownBoards: [["channel", "ann", /your move/]],
  plannedAlert: [["channel", "ann", /your move/]],
  unsentDirectAlert: [["ann", "", /your move/]],
  staleAlert: [["channel", "bob", /your move/]],
  unsentDraw: [["channel", "ann", /\*\*Bob\*\* offered you a draw/]],
  unsentTakeback: [["channel", "ann", /\*\*Bob\*\* asked to take back/]],
  unsentEnd: [["channel", "ann", /is over.*\*\*Bob\*\* resigned/s]],
  unsentFound: [
    ["channel", "ann", /has begun/],
    ["channel", "ann", /your move/],
  ],
  unsentReminder: [["channel", "first", /your league games.*New game/s]],
  unsentStartReminder: [["channel", "ann bob", /Starts </]],
  unsentChanges: [
    ["channel", "ann", /now called \*\*Shield.*now starts.*clock is now 5\+0.*now lasts 2/s],
    ["bob", "", /now called \*\*Shield.*now starts.*clock is now 5\+0.*now lasts 2/s],
  ],
  unsentEarlyStart: [
    ["channel", "ann bob", /started early/],
    ["channel", "", /\*\*Ann\*\*'s turn/],
    ["channel", "ann bob", /game has begun/],
    ["channel", "ann", /your move/],
  ],
  unsentRemovals: [
    ["channel", "ann", /You were removed/],
    ["channel", "bob", /You were removed/],
  ],
  unsentCancellation: [
    ["channel", "ann bob", /Called off.*next one starts/s],
    ["channel", "", /weekly.*0 players have joined/s],
  ],
  unsentSeriesEnd: [
    ["channel", "ann bob manager", /Called off/],
    ["channel", "manager", /No more weekly repeats/],
  ],
  // The channel is still closed, and the DM that the release had queued was never asked for.
  unsentHold: [],
  unsentRollCall: [["channel", "second", /press \*\*I'm here/]],
  refusedNotice: [["channel", "ann bob", /clock is now 3\+2/]],
  unsentPodium: [["channel", "first", /wins the tournament/]],
  unpostedLobby: [["other", "", /Mancala lobby/]],
  veteran: [
    ["news", "zoe", /now called \*\*Shield/],
    ["news", "", /Season 1 is over.*🥇 \*\*Zoe/s],
  ],
};
/** These are about offers that expire within the hour. */
export const UNSENT_FOR_MINUTES = {
  waitingSeek: [["channel", "cat", /\*\*Ann\*\* asked for a game/]],
  unsentRematch: [["channel", "ann", /\*\*Bob\*\* offered you a rematch/]],
};
/** These may come at any time up to an hour after the stop. */
export const UNSENT_SLOW = {
  plannedReminder: [["channel", "first", /your league games.*New game/s]],
  unsentAbsence: [
    ["channel", "first", /your league games.*You missed a game/s],
    ["channel", "", /You missed a game, so/],
  ],
};
