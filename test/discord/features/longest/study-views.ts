import { studyOf } from "../../../../src/club/study/study.js";
import { legalMoves, playAll } from "../../../../src/kalah/game.js";
import { gameOf } from "../../../support/games.js";
import { NAME, states } from "./samples.js";

function lookOf(game, hitch) {
  const moves = legalMoves(game).map((move) => ({ move, value: -10.5, exact: false }));
  const line = [];
  for (let next = game; next.position.turn && line.length < 10; next = playAll(game, line))
    line.push(legalMoves(next)[0]);
  return {
    study: studyOf(game, "north"),
    game,
    values: game.position.turn && { findings: { moves, best: moves[0], line }, hitch, canDeepen: true },
    choices: moves.map(({ move }) => ({ move, games: 2000, won: 1000, drawn: 1000, lost: 1000 })),
  };
}

export async function* longest(views, render) {
  const games = [
    states[0],
    states[30],
    states.at(-1),
    gameOf({ seeds: 7, opening: "pie" }, "start", "B"),
    gameOf({ capture: "avalanche" }, "7,7,7,7,7,7/0/7,7,7,7,7,7/0 N", "a"),
  ];
  for (const game of games) {
    const look = lookOf(game, { code: "allowance", until: Date.UTC(2100, 0) });
    yield views.studyView(render, look);
    const withheld = { findings: null, hitch: { code: "own-game" }, canDeepen: false };
    yield views.studyView(render, { ...look, values: look.values && withheld });
    yield* [null, NAME].map((sharer) => views.sharedStudyView(render, look.study, sharer));
    yield views.playOnView(render, look.study, 6);
    yield views.studyFormView(render, look.study);
  }
}
