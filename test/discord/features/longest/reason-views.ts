import { gameOf } from "../../../support/games.js";

export async function* longest(views, render) {
  // Both lines reach a result, and the reason names both moves and a player.
  const game = gameOf({}, "start", "CBcdAeAaFfFCFBbAfefaDdFEfcFB");
  const lines = { played: "aAfeCfdDeEf", better: "fdDaCbEcF", proven: true };
  for (const name of ["W".repeat(32), `${"🔥".repeat(15)}W`])
    for (const step of [0, 9, 999])
      yield views.showMeView(render, {
        ...{ game, lines, step, rows: [] },
        nameOf: () => `**${name}**`,
        idOf: (to) => `x:${to}`,
      });
}
