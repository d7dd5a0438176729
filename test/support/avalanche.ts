import { gameOf } from "./games.js";

export const AVALANCHE = { capture: "avalanche", finish: "play-out" };

/** First turns from the even start. An exhaustive search of those with 6 seeds found none more extreme. */
const firstTurn = (moves) => gameOf({ ...AVALANCHE, seeds: 6 }, "start", moves);
/** 69 of the 72 seeds. */
export const RICHEST_TURN = firstTurn("AEBEAEFDDCDBECCBAEFACDEAEDBFFBFCFEF");
/** 48 moves. */
export const LONGEST_TURN = firstTurn("AFFDBFFBFBACDEDBDFBACFDFEFCFDAFAFFDFFAFEFCFBFCFE");
/** Its last move has 63 relays. */
export const MOST_RELAYS = firstTurn("AEAEDFCDAEFFAFECDFDDDFEFCF");
