import { eq, sql } from "drizzle-orm";
import { beforeAll, expect, it } from "vitest";
import { newId } from "../../../../src/club/club.js";
import { deletePerson } from "../../../../src/club/privacy/deletion.js";
import { games, messages, tournaments } from "../../../../src/db/schema.js";
import { useBot } from "../../../support/harness.js";
import { started } from "./started.js";

// A process remembers the games of a long arena. Only the database tells it of a change, as it would any other process.

const PLAYED = 300;
const bot = useBot();
let event: Awaited<ReturnType<typeof started>>;
let id: string;

beforeAll(async () => {
  event = await started(bot, "ABCD", "format:arena");
  await event.playRound("ABCD");
  ({ id } = await event.load());
  const [game] = await bot.db.select().from(games).where(eq(games.tournamentId, id));
  const [board] = await bot.db
    .select()
    .from(messages)
    .where(eq(messages.id, `game:${game.id}`));
  const copies = Array.from({ length: PLAYED - 2 }, (_, index) => ({
    ...game,
    id: newId(),
    round: index + 3,
  }));
  await bot.db.insert(games).values(copies);
  await bot.db
    .insert(messages)
    .values(
      copies.map((copy) => ({ ...board, id: `game:${copy.id}`, subject: `game:${copy.id}`, dueAt: null })),
    );
  await bot.db.update(tournaments).set({ round: PLAYED }).where(eq(tournaments.id, id));
  await event.wait(0);
});

async function expectAsIfReadAfresh() {
  const { games: known, table } = await event.load();
  await bot.db
    .update(games)
    .set({ version: sql`${games.version} + 1` })
    .where(eq(games.tournamentId, id));
  await bot.db.update(tournaments).set({ revision: newId() }).where(eq(tournaments.id, id));
  const afresh = await event.load();
  const facts = (value) => JSON.stringify(value, (key, each) => (key === "version" ? undefined : each));
  expect(facts([known, table])).toBe(facts([afresh.games, afresh.table]));
}

it("reads and scores again only what a game's end has changed", async () => {
  const before = await event.load();
  expect(before.games.map(({ round }) => round)).toEqual(
    Array.from({ length: PLAYED + 2 }, (_, at) => at + 1),
  );
  const [{ one, two, board }] = await event.boards();
  await two.send(board, `resign-sure:${(await bot.record(board)).id}`);
  const after = await event.load();
  expect(after.games.filter((game, at) => game !== before.games[at])).toHaveLength(1);
  const rescored = after.table.filter(({ results }) => !before.table.some((row) => row.results === results));
  expect(rescored.map(({ playerId }) => playerId).sort()).toEqual([one.id, two.id].sort());
  await expectAsIfReadAfresh();
});

it("corrects the table as soon as an old game is voided", async () => {
  const before = await event.load();
  await event.moderate(`mod-void-sure:${before.games[150].id}`);
  const after = await event.load();
  expect(after.games[150].stakes).toBe("voided");
  expect(after.table[0].points).toBe(before.table[0].points - 4);
  await expectAsIfReadAfresh();
});

it("keeps no id of somebody whose data is deleted", async () => {
  await deletePerson(bot.club, event.players.A.id);
  expect(JSON.stringify((await event.load()).games)).not.toContain(event.players.A.id);
  await expectAsIfReadAfresh();
});
