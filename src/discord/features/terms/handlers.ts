import { loadChallenge } from "../../../club/challenges/record.js";
import { loadGame } from "../../../club/games/record.js";
import { loadTournament } from "../../../club/tournaments/record.js";
import type { Handlers } from "../../interactions/command.js";
import { privately, refused } from "../../interactions/reply.js";
import { termsView } from "./views.js";

export const handlers = {
  /** The Rules button, which is on games, challenges and tournaments alike. */
  terms: async ({ club: { db } }, id) => {
    const terms = (await loadGame(db, id)) ?? (await loadChallenge(db, id)) ?? (await loadTournament(db, id));
    return terms ? privately((render) => termsView(render, terms)) : refused({ code: "no-such-game" });
  },
} satisfies Partial<Handlers>;
