import { expect, it } from "vitest";
import { useBot } from "../../../support/harness.js";
import { quietHouse, seek, seekAnywhere } from "../../../support/seeks.js";
import { seekHelpers } from "./support.js";

const bot = useBot();
const { seated } = seekHelpers(bot);

const pick = async (manager, value) =>
  manager.click(await manager.type("/kalah settings"), "Change a default rule", [value]);

async function soughtGame({ channel }) {
  await seek(bot.player("Ann", channel));
  return bot.record(await seek(bot.player("Bob", channel)));
}

it("a seek is shuffled, and its first board says why", async () => {
  const table = bot.server();
  await seek(table.one);
  const board = await seek(table.two);
  expect(await bot.record(board)).toMatchObject({ deal: "new", stakes: "rated" });
  expect(board.content).toContain("Shuffled for a fair start");
  await (await seated(board, table.one, table.two)).one.click(board, quietHouse(board));
  expect(board.content).not.toContain("fair start");
});

it("a challenge by name, an open one that names rules or a side, and practice are the classic game", async () => {
  const table = bot.server();
  const boards = [await bot.game(table), await table.one.type("/kalah play")];
  for (const options of ["preset:classic", "seeds:4", "opening:pie", "first:me"])
    boards.push(await table.two.click(await table.one.type(`/kalah challenge ${options}`), "Accept"));
  for (const board of boards)
    expect(await bot.record(board)).toMatchObject({ deal: null, startPosition: null });
});

it("a manager's choice holds, even of the classic start, until they go back to the usual rules", async () => {
  const table = bot.server();
  expect((await table.manager.type("/kalah settings")).content).toContain("shuffled for a fair start");
  expect((await pick(table.manager, "dealt=false")).content).not.toContain("fair start");
  expect(await soughtGame(table)).toMatchObject({ deal: null, rules: { seeds: 4 } });
  await pick(table.manager, "seeds=6");
  expect(await soughtGame(table)).toMatchObject({ deal: null, rules: { seeds: 6 } });
  for (const back of ["dealt=null", "seeds=4"]) {
    await pick(table.manager, "seeds=6");
    await pick(table.manager, back);
    expect(await soughtGame(table)).toMatchObject({ deal: "new", rules: { seeds: 4 } });
  }
});

it("a game found anywhere is shuffled, whatever its servers chose", async () => {
  const [here, there] = [bot.server(), bot.server()];
  await pick(here.manager, "seeds=6");
  await seekAnywhere(there.one);
  expect(await bot.record(await seekAnywhere(here.one))).toMatchObject({ deal: "new", rules: { seeds: 4 } });
});
