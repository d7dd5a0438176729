import { eq } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { games } from "../../db/schema.js";
import type { Pairing } from "../../pairing/progress.js";
import { drawDeal } from "../games/deals.js";
import { type Terms, termsOf } from "../games/terms.js";
import type { TournamentRow } from "./record.js";

/** Whether all the boards of a round share a deal. An arena and a league have no rounds. */
export function dealsByRound({ lengthMs }: Pick<TournamentRow, "lengthMs">): boolean {
  return lengthMs === null;
}

/**
 * The terms of each game that is about to start. A deal is drawn only now, so that nobody can prepare it, and
 * comes again only in a return game, or once every deal has been used.
 */
export async function termsOfPairings(
  tx: Db,
  tournament: TournamentRow,
  pairings: readonly Pairing[],
  random: () => number,
): Promise<Terms[]> {
  const terms = termsOf(tournament);
  if (!terms.deal) return pairings.map(() => terms);
  const { round, firstId, secondId, startPosition } = games;
  const earlier = await tx
    .select({ round, firstId, secondId, startPosition })
    .from(games)
    .where(eq(games.tournamentId, tournament.id));
  const used = earlier.flatMap((game) => game.startPosition ?? []);
  const byRound = dealsByRound(tournament);
  const ofRound = byRound ? drawDeal(terms.rules, random, used) : null;
  return pairings.map((pairing) => {
    const outward = earlier.find(
      (game) =>
        game.firstId === pairing.secondId &&
        game.secondId === pairing.firstId &&
        (!byRound || game.round === pairing.round),
    );
    if (tournament.twice && outward)
      return { ...terms, deal: "return", startPosition: outward.startPosition };
    const drawn = ofRound ?? drawDeal(terms.rules, random, used);
    used.push(drawn);
    return { ...terms, startPosition: drawn };
  });
}
