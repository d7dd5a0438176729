import { gameOf } from "../../../../src/club/votes/record.js";
import { ID, many, NAME } from "./samples.js";

const WHOLE_GAME = "DcdBAaCdEfAeEFaCbFDcBaEdFbCaBfD";

export async function* longest(views, render) {
  const tally = [..."ABCDEF"].map((move) => ({ move, count: 9999 }));
  const finders = many(3, (index) => ({
    id: String(index),
    name: NAME,
    username: "_".repeat(16),
    found: 20,
  }));
  const voteAt = (moves) => ({
    id: ID,
    level: 5,
    moves,
    game: gameOf({ moves }),
    isOn: true,
    dueAt: 2e12,
    endedAt: null,
  });
  const over = { ...voteAt(WHOLE_GAME), endedAt: 2e12 };
  const notice = render.t("votes.late");
  for (let made = 0; made < WHOLE_GAME.length; made += 7)
    yield views.voteBoardView(
      render,
      { vote: voteAt(WHOLE_GAME.slice(0, made)), tally, previous: over },
      notice,
    );
  yield views.voteBoardView(render, { vote: over, tally, finders }, notice);
  for (const moves of ["C", "CF"]) yield views.ballotView(render, { vote: voteAt(""), moves, tally });
}
