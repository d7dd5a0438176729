// Release 0.2.0 was stopped in the middle of the scenes in scripts/release/scenes/. These tests see only what
// Discord sees, so they hold however the tables change. They share one clock, so the fast games come first.
import { createReadStream } from "node:fs";
import { beforeAll, describe, expect, it } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "../../src/club/club.js";
import { isSlow } from "../../src/club/games/clock.js";
import { restore } from "../../src/db/backup.js";
import { connect } from "../../src/db/open.js";
import { clockHelpers } from "../support/clocks.js";
import { gameIdOf, useBot } from "../support/harness.js";
import { houses, labels } from "../support/player.js";
import { exportFacts } from "../support/public-interface.js";
import { backupPath, loadDiscord, loadDump, releaseFile } from "../support/releases.js";
import { seek } from "../support/seeks.js";
import { UNSENT, UNSENT_FOR_MINUTES, UNSENT_SLOW } from "./unsent.js";

const VERSION = "0.2.0";
/** Long enough for every lease and back-off of a minute to end. */
const CATCH_UP = 90 * SECOND;

/** After a long outage, a live tournament asks who is back, a fast game pings its players, and both wait this long. */
const RECESS = 15 * MINUTE;
const RECALL = /Still there\?|clocks are stopped until|was cut off/;

const openDatabase = (storage) => loadDump(storage, releaseFile(VERSION, "database.sql.gz"));

async function restoreBackup(storage) {
  const { db, close } = await connect(storage);
  await restore(db, createReadStream(backupPath(VERSION)), () => {}).finally(close);
}

const deadlineOn = ({ content }) => Number(/<t:(\d+):R>/.exec(content)[1]) * SECOND;

describe.each([
  ["database, a minute", MINUTE, openDatabase],
  ["database, an hour", HOUR, openDatabase],
  ["backup, an hour", HOUR, restoreBackup],
])(`release ${VERSION}'s %s after its bot stopped`, (_name, downMs, load) => {
  const tokensLive = downMs < 15 * MINUTE;
  let scenes: ReturnType<typeof loadDiscord>;
  let recorded: Map<string, { content: string }>;
  let startedAt: number;
  let exported: string[];
  const bot = useBot({
    async prepare(harness, storage) {
      await load(storage);
      scenes = loadDiscord(harness, VERSION, downMs);
    },
  });

  const { secondsLeft } = clockHelpers(bot);

  async function live(ms) {
    for (let passed = 0; passed < ms; passed += 10 * SECOND) await bot.pass(10 * SECOND);
  }

  beforeAll(async () => {
    // The export comes first, while it still has an unsent notice to show.
    if (tokensLive) exported = await exportFacts(scenes.veteran.zoe);
    [recorded, startedAt] = [structuredClone(bot.world.messages), bot.time];
    await live(CATCH_UP);
  });

  /** The public messages that are new in a scene's channels, and in its players' DMs. */
  function postedIn(scene) {
    const cast = Object.entries(scenes[scene]);
    const namesOf = (ids) =>
      cast.flatMap(([name, { id, content }]) => (!content && ids.includes(id) ? name : []));
    return [...bot.world.messages.values()].flatMap(({ id, channelId, onlyFor, notified, content }) => {
      const { recipientId } = bot.world.channels.get(channelId);
      const [place] = namesOf([recipientId ?? channelId]);
      if (recorded.has(id) || onlyFor || !place || RECALL.test(content)) return [];
      return [[place, recipientId ? "" : namesOf(notified).sort().join(" "), content]];
    });
  }

  function expectPosted(scene, messages) {
    const posted = postedIn(scene);
    const expected = messages.map(([place, pinged, text]) => [place, pinged, expect.stringMatching(text)]);
    expect.soft(posted, scene).toEqual(expect.arrayContaining(expected));
    expect.soft(posted, scene).toHaveLength(expected.length);
  }

  const isPosted = ({ id }) => bot.world.messages.has(id);

  async function click(player, message, name) {
    const reply = await player.click(message, name);
    await bot.settle();
    return reply;
  }

  if (tokensLive)
    it("exports every key that it did", () => {
      const released = JSON.parse(releaseFile(VERSION, "interface.json")).export;
      // CHANGELOG.md lists these. They were the bot's bookkeeping, and are no longer stored.
      const dropped =
        /^organised\[\]\.(canPost|tokenExpiresAt|version|redrawAt|redrawFailures|noticeAt|announced)$|player\.remind(edAt|ingOf)$|^boards\[\]\.moved$/;
      expect(released.filter((key) => !exported.includes(key) && !dropped.test(key))).toEqual([]);
    });

  it("sends what was unsent, once and to the right people, and posts nothing else", () => {
    const unsent = { ...UNSENT, ...(tokensLive && UNSENT_FOR_MINUTES) };
    for (const scene of Object.keys(scenes))
      if (!(scene in UNSENT_SLOW)) expectPosted(scene, unsent[scene] ?? []);
  });

  it("deletes the alert of a turn that has been played, and no other message", () => {
    expect([...recorded.keys()].filter((id) => !isPosted({ id }))).toEqual([scenes.staleAlert.alert.id]);
  });

  it("makes the edits that Discord had not taken", () => {
    const { movedBoard, copies, movedLobby, unpostedLobby, expiredChallenge } = scenes;
    for (const [message, text] of [
      [scenes.lateEdit.board, "**Bob**'s turn"],
      [movedBoard.old, `/${movedBoard.board.id}`],
      [copies.dropped, `/${copies.post.id}`],
      [copies.behind, "2 players have joined"],
      [movedLobby.old, "no longer updated"],
      [unpostedLobby.old, "no longer updated"],
      [expiredChallenge.challenge, "has expired"],
    ]) {
      expect(recorded.get(message.id).content).not.toContain(text);
      expect.soft(message.content).toContain(text);
    }
  });

  it("gives the clocks the downtime back, and shows that on their boards", async () => {
    const { basics, match, threaded, arena, movedBoard, ownBoards, anywhere } = scenes;
    await anywhere.first.send(anywhere.firsts, `refresh:${gameIdOf(anywhere.firsts)}`);
    const shared = [match, threaded, arena, movedBoard, ownBoards].map(({ board }) => board);
    for (const board of [basics.running, basics.tournamentBoard, anywhere.firsts, ...shared]) {
      const record = await bot.record(board);
      const { deadline } = record;
      const waits = !tokensLive && (record.tournamentId !== null || !isSlow(record));
      const extra = deadline - deadlineOn(recorded.get(board.id)) - downMs - (waits ? RECESS : 0);
      // The bot's last sign of life came a moment before it stopped.
      expect.soft(extra, board.content).toSatisfy((ms) => ms >= 0 && ms <= 6 * SECOND);
      if (waits) expect(board.content).toContain("Break until");
      else await secondsLeft(board);
    }
  });

  it("starts a clock only once its board has been shown", async () => {
    const ranFrom =
      (await bot.record(scenes.lateEdit.board)).deadline - 10 * MINUTE - (tokensLive ? 0 : RECESS);
    expect(ranFrom).toBeGreaterThan(startedAt - 2 * SECOND);
    expect(ranFrom).toBeLessThanOrEqual(bot.time);
  });

  it("asks its roll call, and ends the tournament on the answer", async () => {
    const { channel, second, post } = scenes.unsentRollCall;
    await click(second, bot.posted(channel).at(-1), "I'm here");
    await live(10 * SECOND);
    expect(post.content).toContain(`**${second.user.name}** wins the tournament`);
  });

  async function pairsArenaAgain() {
    const { channel, post, board, first, second } = scenes.arena;
    await bot.resign(second, board);
    await live(30 * SECOND);
    expect((await second.click(post, "Standings")).content).toContain(`**${first.user.name}** 2`);
    expect(postedIn("arena")).toEqual([
      ["channel", "", expect.stringContaining("'s turn")],
      ["channel", "first second", expect.stringContaining("has begun")],
    ]);
    expect(houses(bot.boards(channel).at(-1))).toHaveLength(6);
  }

  if (tokensLive) it("pairs its arena again", pairsArenaAgain);

  it("finishes its match with the score of both games", async () => {
    const { bob, board } = scenes.match;
    await bot.resign(bob, board);
    expect(board.content).toMatch(/\*\*Ann\*\* wins the match.*2–\u20600/);
    expect(postedIn("match")).toEqual([]);
  });

  it.each(["threaded", "movedBoard"])("edits the board of the scene %s in place", async (scene) => {
    const { ann, board } = scenes[scene];
    await ann.in(bot.world.channels.get(board.channelId)).type("/kalah move f");
    await bot.settle();
    expect(board.content).toContain("** played **F**");
    expect(postedIn(scene)).toEqual([]);
  });

  it("goes on with own boards, each in its language, and with the move that waited to be confirmed", async () => {
    const { ann, bob, cat, board, anns, bobs, cats } = scenes.ownBoards;
    // A board whose token has expired follows the game again after a click.
    if (!tokensLive) await bob.send(bobs, `refresh:${gameIdOf(board)}`);
    if (!tokensLive) await cat.send(cats, `refresh:${gameIdOf(board)}`);
    await click(ann, anns, "Confirm");
    for (const each of [board, anns, cats]) expect(each.content).toContain("** played **F**");
    expect(bobs.content).toContain("**Bob** ist dran");
  });

  it("goes on with its Anywhere game, on both players' boards", async () => {
    const { first, firsts, second, seconds } = scenes.anywhere;
    if (!tokensLive) await second.send(seconds, `refresh:${gameIdOf(seconds)}`);
    await click(first, firsts, "F");
    expect(seconds.content).toContain("** played **F**");
    await bot.resign(second, seconds);
    expect(firsts.content).toContain(`**${second.user.name}** resigned`);
    expect(postedIn("anywhere")).toEqual([]);
  });

  it("answers a move in its private computer game", async () => {
    const { ann, board } = scenes.practice;
    await ann.click(board, houses(board).at(-1).label[0]);
    await expect.poll(() => bot.pass(SECOND).then(() => houses(board))).not.toEqual([]);
    expect(board.content).not.toBe(recorded.get(board.id).content);
    expect([board.onlyFor, postedIn("practice")]).toEqual([ann.id, []]);
  });

  if (tokensLive)
    it("pairs its waiting seek from the lobby, and links the seek's message to the board", async () => {
      const { channel, bob, lobby, waiting } = scenes.waitingSeek;
      await click(bob, lobby, "1. Play Ann");
      await live(20 * SECOND);
      const board = bot.posted(channel).find((message) => houses(message).length > 0);
      expect(waiting.content).toMatch(new RegExp(`plays \\*\\*Bob.*/${board.id}`));
      // The recorded lobby is buried, so the tap has brought it down the channel.
      const lowered = bot.posted(channel).find(({ content }) => content.startsWith("### Mancala lobby"));
      expect(lowered.content).toMatch(/Ann.*Bob|Bob.*Ann/);
    });
  else
    it("takes its expired seek off the lobby", () => {
      const { lobby } = scenes.waitingSeek;
      expect(recorded.get(lobby.id).content).toContain("**Ann**");
      expect(lobby.content).toContain("Nobody is waiting");
    });

  it("keeps its lobby current", async () => {
    const { ann, other, lobby } = scenes.movedLobby;
    await seek(ann.in(other), "daily");
    await live(20 * SECOND);
    expect(lobby.content).toContain("**Ann**");
    expect(postedIn("movedLobby")).toEqual([]);
  });

  it("keeps every copy of a tournament's post current", async () => {
    const { cat, behind, copy, post, dropped } = scenes.copies;
    await click(cat, copy, "Join");
    await live(10 * SECOND);
    for (const each of [behind, copy, post]) expect(each.content).toContain("3 players have joined");
    expect(dropped.content).toContain("has moved");
    expect(postedIn("copies")).toEqual([]);
  });

  it("corrects its posted podium when a game is voided", async () => {
    const { manager, first, podium } = scenes.postedPodium;
    await manager.send(await manager.type("/kalah moderate"), `mod-void-all-sure:${first.id}`);
    await live(10 * SECOND);
    expect(podium.content).toContain("voided");
    expect(postedIn("postedPodium")).toEqual([]);
  });

  it.each(["postedAlert", "postedWarning"])(
    "deletes the alert of the scene %s at the move",
    async (scene) => {
      const { ann, board, alert } = scenes[scene];
      expect(isPosted(alert)).toBe(true);
      await click(ann, board, "F");
      expect(isPosted(alert)).toBe(false);
    },
  );

  it("takes the answers to a draw offer and to a takeback", async () => {
    const { unsentDraw: draw, unsentTakeback: takeback } = scenes;
    expect(labels(await click(draw.ann, draw.board, "Accept draw"))).toContain("Rematch");
    expect(
      (
        await click(
          takeback.ann,
          takeback.board,
          labels(takeback.board).find((label) => label.startsWith("Allow")),
        )
      ).content,
    ).toContain("**Bob**'s turn");
  });

  if (tokensLive)
    it("says when a board that only its token can edit is no longer updated", async () => {
      const { board } = scenes.userInstall;
      expect(board.content).not.toContain("board is asleep");
      // That is said in the last of the token's 15 minutes.
      await bot.pass(startedAt - downMs + 14 * MINUTE - bot.time);
      expect(board.content).toContain("board is asleep");
    });

  it("goes on in a server that the bot is not in", async () => {
    const { ann, board } = scenes.userInstall;
    await ann.send(board, `refresh:${gameIdOf(board)}`);
    expect((await click(ann, board, "F")).content).toContain("** played **F**");
  });

  if (!tokensLive)
    it("pairs its arena again, once its players are back", async () => {
      const { channel, first, second } = scenes.arena;
      const asked = bot.posted(channel).find(({ content }) => RECALL.test(content));
      for (const player of [first, second]) await click(player, asked, "I'm here");
      await bot.pass(MINUTE);
      await pairsArenaAgain();
    });

  describe("and an hour later", () => {
    beforeAll(async () => {
      await bot.pass(HOUR);
      await live(20 * SECOND);
    });

    it("has sent what could wait, and repeated no notice", () => {
      const untouched =
        `league plannedAlert unsentEnd unsentReminder unsentStartReminder unsentChanges unsentHold
        unsentRemovals unsentCancellation unsentSeriesEnd refusedNotice unsentPodium`.split(/\s+/);
      for (const scene of untouched) expectPosted(scene, UNSENT[scene] ?? []);
      for (const [scene, messages] of Object.entries(UNSENT_SLOW)) expectPosted(scene, messages);
    });

    it("has tried a refused lobby and a thread's new name again", () => {
      expect(scenes.refusedLobby.lobby.content).toContain("**Ann**");
      expect(scenes.unrenamedThread.thread.name).toBe("Ann vs Deleted player");
    });

    it("lets a league's absent player come back", async () => {
      const { channel, first } = scenes.unsentAbsence;
      const notice = bot.posted(channel).find((message) => labels(message).join() === "Come back");
      await click(first, notice, "Come back");
      await live(10 * SECOND);
      expect(bot.posted(channel).filter((message) => houses(message).length > 0)).toHaveLength(1);
    });

    it("plays its league to the end", async () => {
      const { post, board, first, second } = scenes.league;
      await bot.resign(second, await bot.play({ one: first, two: second }, board, "Aa"));
      await live(10 * SECOND);
      expect(post.content).toContain(`**${first.user.name}** wins`);
    });

    it("ends its arena, and shows the result in the old post", async () => {
      const { post } = scenes.arena;
      await bot.pass(
        Math.max(0, deadlineOn(recorded.get(post.id)) + downMs + (tokensLive ? 0 : RECESS) - bot.time),
      );
      // Its last game was never begun, so a roll call comes before the result.
      for (const ms of [10 * SECOND, 2 * MINUTE, 10 * SECOND]) await bot.pass(ms);
      expect(post.content).toContain("wins the tournament");
    });

    it("posts its daily puzzle on the next morning, and nothing else that day", async () => {
      const midnight = Math.ceil((startedAt - downMs) / DAY) * DAY;
      await bot.pass(midnight + 9 * HOUR - SECOND - bot.time);
      expectPosted("dailyPuzzle", []);
      for (const ms of [SECOND, 10 * HOUR]) await bot.pass(ms);
      expectPosted("dailyPuzzle", [["channel", "", /puzzle/i]]);
    });
  });
});
