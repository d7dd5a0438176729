import { ID, many, NAME, post, SNOWFLAKE } from "./samples.js";

export async function* longest(views, render) {
  yield views.helpView(render);
  yield views.avalancheLobbyView(render, { alone: false });
  for (const newer of [null, post]) yield views.formerLobbyView(render, newer);
  const site = { channelId: "1", parentId: null };
  const settings = { channelIds: many(25, () => SNOWFLAKE), seekRoleId: SNOWFLAKE };
  const lobby = { id: SNOWFLAKE, posted: post, refusedIn: SNOWFLAKE };
  // Namesakes get their usernames too.
  for (const nameOf of [() => NAME, (index) => `${index}${NAME}`]) {
    const player = (index) => ({ playerId: String(index), name: nameOf(index), username: "_".repeat(16) });
    const listed = (index) => ({
      ...post,
      id: `${ID.slice(1)}${index}`,
      clockMs: 1_800_060_000,
      incrementMs: null,
    });
    const listing = {
      waiting: many(7, (index) => ({
        ...listed(index),
        ...{ player: player(index), rating: 2222.2, rated: false, first: "opponent", matchLength: 4 },
        headStart: 24,
      })),
      games: many(7, (index) => ({ ...listed(index), first: player(index), second: player(index + 7) })),
      tournaments: many(4, (index) => ({
        ...listed(index),
        name: NAME + NAME,
        startsAt: 2e12,
        entrants: 128,
      })),
    };
    yield views.postedLobbyView(render, { site, settings, listing }, true);
    yield views.lobbyView(render, { site, settings, listing }, SNOWFLAKE, { lobby });
  }
}
