import { describe, expect, it } from "vitest";
import { MINUTE } from "../../../../src/club/club.js";
import { guardFor } from "../../../../src/club/study/guard.js";
import { stopVotes } from "../../../../src/club/votes/programme.js";
import { gameOf } from "../../../../src/club/votes/record.js";
import { voteGames } from "../../../../src/db/schema.js";
import { formatPosition } from "../../../../src/kalah/notation.js";
import { useBot } from "../../../support/harness.js";
import { houses } from "../../../support/player.js";
import { setGame, startVotes } from "./support.js";

const bot = useBot();
const EARLY = "DcdBAa";
const LATE = "DcdBAaCdEfAeEFa";

async function begin(moves) {
  const table = bot.server();
  const board = await startVotes(bot, table);
  await setGame(bot, table, { moves, turnout: 9 });
  await bot.pass(MINUTE);
  return { ...table, board };
}

async function verdict(player, serverId, moves, advice = "values") {
  return (await guardFor(bot.club, player.id, serverId))(gameOf({ moves }), advice);
}

describe("the engine says nothing of a vote game", () => {
  it("on a study board or in a game from its position, to anybody in the server", async () => {
    const { three } = await begin(EARLY);
    const position = formatPosition(gameOf({ moves: EARLY }).position);
    for (const command of ["analyse", "play"])
      expect((await three.type(`/kalah ${command} position:${position}`)).content).toContain(
        "a server is voting on",
      );
  });

  it("in the opening book either, where the computer still plays its own moves", async () => {
    const { three, guildId } = await begin("CFe");
    const verdicts = ["values", "hint", "move"].map((advice) => verdict(three, guildId, "CFe", advice));
    expect(await Promise.all(verdicts)).toEqual(["vote-game", "vote-game", null]);
    expect(await verdict(three, guildId, "")).toBeNull();
  });

  it("to a voter who asks elsewhere, but spoils no stranger's opening and no computer's answer", async () => {
    // The more games there are, the longer their openings are left to strangers.
    const others = Array.from({ length: 20 }, (_, index) => ({
      id: `other-${index}`,
      serverId: String(index),
    }));
    await bot.db
      .insert(voteGames)
      .values(others.map((each) => ({ ...each, shardKey: 0, level: 1, turnout: 0, startedAt: 0 })));
    const { one, two, board, guildId } = await begin(EARLY);
    await one.click(board, "F");
    expect(await verdict(one, null, EARLY, "move")).toBe("vote-game");
    expect(await verdict(one, null, `${EARLY}F`)).toBe("vote-game");
    expect(await verdict(one, guildId, `${EARLY}F`, "move")).toBeNull();
    expect(await verdict(two, bot.server().guildId, EARLY)).toBeNull();
  });

  it("to anybody at all once it has left the opening, until it is stopped", async () => {
    const { board, guildId } = await begin(LATE);
    const stranger = bot.server().one;
    expect(houses(board).length).toBeGreaterThan(1);
    expect(await verdict(stranger, null, LATE)).toBe("vote-game");
    await stopVotes(bot.club, guildId);
    await bot.pass(MINUTE);
    expect(await verdict(stranger, guildId, LATE)).toBeNull();
  });
});
