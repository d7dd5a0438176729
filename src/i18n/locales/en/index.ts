import commands from "./commands.json" with { type: "json" };
import lobby from "./lobby.json" with { type: "json" };
import permissions from "./permissions.json" with { type: "json" };
import play from "./play.json" with { type: "json" };
import ratings from "./ratings.json" with { type: "json" };
import settings from "./settings.json" with { type: "json" };

export const en = { ...commands, ...lobby, ...permissions, ...play, ...ratings, ...settings };
