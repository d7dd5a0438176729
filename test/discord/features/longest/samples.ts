import { formatMoves } from "../../../../src/kalah/notation.js";
import { playOut } from "../../../support/games.js";

export const SNOWFLAKE = "9".repeat(20);
export const ID = "f".repeat(12);
/** Escaping triples it. */
export const NAME = "@".repeat(32);
export const rules = {
  seeds: 7,
  capture: "empty",
  ending: "feeding",
  leftovers: "uncounted",
  opening: "no-repeat",
  finish: "play-out",
};
export const post = {
  id: ID,
  serverId: SNOWFLAKE,
  channelId: SNOWFLAKE,
  messageId: SNOWFLAKE,
  rules,
  clockMs: 10_800_000,
  incrementMs: 180_000,
};
export const PICTURE = { name: "board.gif", data: Buffer.from("GIF") };
export const DETAILS = {
  name: NAME,
  username: "_".repeat(32),
  textMode: true,
  standing: [1500, false],
};
export const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export const states = playOut(rules, [5, 4, 3, 7, 11]);
const people = {
  firstId: SNOWFLAKE,
  secondId: "8".repeat(20),
  level: null,
  firstDetails: DETAILS,
  secondDetails: DETAILS,
  startedAt: 2e12,
};
const running = {
  ...post,
  ...people,
  stakes: "pair-cap",
  shared: true,
  series: { number: 3, match: { length: 4 }, first: 1.5, second: 0.5 },
  tournamentId: ID,
  format: "round-robin",
  round: 127,
  step: 100,
  firstMs: 1e7,
  secondMs: 1e7,
  deadline: 2e12,
};
export const recordOf = (game) => ({
  ...running,
  game,
  moves: formatMoves(game),
  drawOfferBy: "first",
  takebackBy: "first",
  turnStartedAt: 2e12,
  endedAt: null,
  ratingChanges: [],
});
const changes = [people.firstId, people.secondId].map((playerId) => ({
  playerId,
  pool: SNOWFLAKE,
  before: 1500,
  after: 1723,
  short: true,
  ...{ period: "season-1", won: 1, drawn: 0, lost: 0, shortGames: 1 },
}));
export const finished = {
  ...recordOf(states.at(-1)),
  endedAt: 2e12,
  endReason: "board",
  outcome: "first",
  ratingChanges: changes,
};
