import commands from "./commands.json" with { type: "json" };
import lobby from "./lobby.json" with { type: "json" };
import notation from "./notation.json" with { type: "json" };
import organising from "./organising.json" with { type: "json" };
import permissions from "./permissions.json" with { type: "json" };
import play from "./play.json" with { type: "json" };
import privacy from "./privacy.json" with { type: "json" };
import puzzles from "./puzzles.json" with { type: "json" };
import ratings from "./ratings.json" with { type: "json" };
import reviews from "./reviews.json" with { type: "json" };
import settings from "./settings.json" with { type: "json" };
import starts from "./starts.json" with { type: "json" };
import study from "./study.json" with { type: "json" };
import times from "./times.json" with { type: "json" };
import tournaments from "./tournaments.json" with { type: "json" };

export const fr = {
  ...commands,
  ...lobby,
  ...notation,
  ...organising,
  ...permissions,
  ...play,
  ...privacy,
  ...puzzles,
  ...ratings,
  ...reviews,
  ...settings,
  ...starts,
  ...study,
  ...times,
  ...tournaments,
};
