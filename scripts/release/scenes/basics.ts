import type { Player } from "../../../test/support/player.js";
import { boardsIn, openTournament, pairAt, play, resign, startGame, win } from "../actions.js";
import type { Scene } from "../stage.js";

/** What every release has: games of each kind, a challenge, a puzzle, and a round under way. */
export const basics: Scene = async function* (stage) {
  yield 0;
  const { guildId, channel } = stage.server();
  const events = stage.world.addChannel("events", guildId);
  const member = (name: string): Player => stage.player(name, channel);
  const [one, two, three, four] = [member("One"), member("Two"), member("Three"), member("Four")];
  const players = [one, two, three, four];

  const finished = await win([one, two]);
  const running = await startGame([one, two], "opening:pie clock:10+5", "CF");
  const challenge = await three.type(`/kalah challenge opponent:${four.id} first:me seeds:6`);
  const computer = await three.type("/kalah play level:2 first:me");
  await three.click(computer, "C");
  const puzzle = await four.type("/kalah puzzle");

  const tournament = await openTournament(one.in(events), players, "rounds:2 seeds:3 clock:30+0");
  await one.click(tournament, "Start");
  const [decided, tournamentBoard] = await boardsIn(stage, events, 2);
  const pair = pairAt(decided, players);
  await resign(pair[1], await play(pair, decided, "Aa"));
  await play(pairAt(tournamentBoard, players), tournamentBoard, "Aa");
  await stage.posted(events, /1 game/);
  const messages = { finished, running, challenge, computer, puzzle, tournament, tournamentBoard };
  return { channel, events, one, two, three, four, ...messages };
};
