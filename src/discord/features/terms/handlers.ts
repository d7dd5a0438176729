import { loadChallenge } from "../../../club/challenges/record.js";
import { loadGame } from "../../../club/games/record.js";
import { loadTournament } from "../../../club/tournaments/record.js";
import type { Handlers } from "../../interactions/command.js";
import { privately, refused } from "../../interactions/reply.js";
import { weakerName } from "../challenges/views.js";
import { weakerIn } from "./start-text.js";
import { termsView } from "./views.js";

export const handlers = {
  /** The Rules button, which is on games, challenges and tournaments alike. */
  terms: async ({ club: { db } }, id) => {
    const record = await loadGame(db, id);
    if (record) return privately((render) => termsView(render, record, weakerIn(render, record)));
    const challenge = await loadChallenge(db, id);
    if (challenge) return privately((render) => termsView(render, challenge, weakerName(render, challenge)));
    const terms = await loadTournament(db, id);
    return terms ? privately((render) => termsView(render, terms)) : refused({ code: "no-such-game" });
  },
} satisfies Partial<Handlers>;
