import { succeed } from "../../kalah/result.js";
import { isAtHome } from "../games/record.js";
import type { Actor, Permission } from "../permissions.js";
import { type RefusalCode, refuse } from "../refusal.js";
import { type Challenge, loadChallenge } from "./record.js";

type OnOffer = Permission<"challenge", { offer: Challenge }>;

/** An offer does not exist outside its own server or chat, not even for its author. */
function onOffer(objection: (offer: Challenge, actor: Actor) => RefusalCode | null): OnOffer {
  return {
    names: "challenge",
    async check({ db }, actor, id) {
      const offer = await loadChallenge(db, id);
      if (!offer || !isAtHome(offer, actor.place)) return refuse("challenge-gone");
      const code = objection(offer, actor);
      return code ? refuse(code) : succeed({ offer });
    },
  };
}

/** A seek has no public message, and a challenge's may be in a channel that not every member can see. */
function unlessPostedHere({ seek, channelId }: Challenge, { place }: Actor): RefusalCode | null {
  return seek || channelId !== place.channelId ? "challenge-gone" : null;
}

/** Anybody in its server or chat, as a lobby lists offers from other channels too. */
export const passerBy = onOffer(() => null);

/** Anybody who has the challenge's message before them. `admitTaker` decides whether they can have the game. */
export const reader = onOffer(unlessPostedHere);

export const challenged = onOffer((offer, actor) => {
  const { challengerId, opponentId } = offer;
  if (unlessPostedHere(offer, actor)) return "challenge-gone";
  if (actor.person.id === challengerId) return "challenge-own";
  if (opponentId === null) return "challenge-open";
  return actor.person.id === opponentId ? null : "challenge-not-yours";
});

export const author = onOffer(({ challengerId }, { person }) =>
  person.id === challengerId ? null : "challenge-not-mine",
);

/** A seek's author, wherever they are, since a notice of it can come by DM. */
export const seeker: OnOffer = {
  names: "challenge",
  async check({ db }, { person }, id) {
    const offer = await loadChallenge(db, id);
    if (!offer?.seek) return refuse("challenge-gone");
    return offer.challengerId === person.id ? succeed({ offer }) : refuse("challenge-not-mine");
  },
};
