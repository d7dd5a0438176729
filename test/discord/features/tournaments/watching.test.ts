import { describe, expect, it } from "vitest";
import { DAY, HOUR, MINUTE } from "../../../../src/club/club.js";
import { setPreferences } from "../../../../src/club/players/preferences.js";
import { privateTo, useBot } from "../../../support/harness.js";
import { labels } from "../../../support/player.js";
import { linesOf, opened, stamp } from "./watched.js";

const bot = useBot();
const numbered = (count) => Array.from({ length: count }, (_, index) => `P${String(index).padStart(3, "0")}`);
const pairingsOf = async (player, message) =>
  player.click(await player.click(message, "Standings"), "Pairings");

describe("a Swiss's message", () => {
  it("says how many players its rounds need, until it has them", async () => {
    const { message, add } = await opened(bot, "ABCD", "rounds:4 clock:5+0");
    expect(message.content).toMatch(/4 rounds.*Fewer rounds if under 5 join/s);
    await add("E").click(message, "Join");
    expect(message.content).not.toContain("Fewer");
  });

  it("follows the round, the break and the end of late entry", async () => {
    const { message, start, playRound, wait, load, onlooker } = await opened(
      bot,
      "ABCDE",
      "rounds:3 clock:5+0",
    );
    await start();
    expect(message.content).toMatch(
      /Round 1 of 3\*\* · 2 games on\nNo opponent, \+1: \*\*E\*\*\n-# Next: round 2/,
    );
    expect(linesOf(message).filter((line) => line.startsWith("– "))).toHaveLength(4);
    expect((await onlooker.click(message, "Rules")).content).toContain("until round 2 starts");
    expect(labels(message)).toEqual(["Join", "Pause", "Standings", "Rules", "Manage"]);
    await playRound();
    expect(message.content).toContain(`**Round 2 of 3** begins ${stamp((await load()).nextRoundAt, "R")}`);
    expect(linesOf(message)).toEqual(
      expect.arrayContaining(["1\\. **A** 1", "1\\. **E** 1", "4\\. **C** 0"]),
    );
    await wait(MINUTE);
    expect((await onlooker.click(message, "Rules")).content).toContain("Too late to join.");
    expect(await onlooker.click(message, "Come back")).toMatchObject(privateTo(onlooker, /too late to join/));
  });

  it("tells the eleventh to join that it worked", async () => {
    const { message, add, wait } = await opened(bot, numbered(10), "clock:5+0");
    const last = add("Last");
    expect(await last.click(message, "Join")).toMatchObject(privateTo(last, /You're in! Starts when/));
    await wait();
    expect(message.content).toMatch(/11 players have joined.*…and 1 more/s);
    expect(await last.click(message, "Leave")).toMatchObject(privateTo(last, /You left/));
  });

  it("names nobody as the winner if nobody came", async () => {
    const { message, start, wait } = await opened(bot, "AB", "clock:5+0");
    await start();
    for (let step = 0; step < 3; step++) await wait(3 * MINUTE);
    expect(message.content).toContain("with no winner");
    expect(message.content).not.toMatch(/🥇|1\\\./);
  });
});

describe("an entrant's buttons", () => {
  it("answer privately on a board, and leave it and the live message where they are", async () => {
    const { id, message, start, boards, wait, load } = await opened(bot, "ABCD", "rounds:2 clock:5+0");
    await start();
    const [{ one, board }] = await boards();
    const before = board.content;
    const paused = await one.send(board, `pause:${id}`);
    expect(paused).toMatchObject(privateTo(one, /paused\. No new games until.*1 game on/s));
    expect(paused.content).toContain(board.id);
    await wait();
    expect(message.content).toContain(`**${one.user.name}** 0 ⏸️`);
    const back = await one.click(paused, "Come back");
    expect(back).toMatchObject(privateTo(one, /You're in! Next: round 2/));
    expect([board.content, (await load()).messageId]).toEqual([before, message.id]);
  });

  it("say that no round is left, and ask before a withdrawal", async () => {
    const { message, players, start } = await opened(bot, "AB", "clock:5+0");
    await start();
    const question = await players.A.click(await players.A.click(message, "Pause"), "Leave");
    expect(question.content).toContain("You keep your points");
    const answer = await players.A.click(question, "Leave");
    expect(answer.content).toContain("You left the tournament. No more games for you.");
    expect((await players.A.click(answer, "Come back")).content).toContain("You're in! Last round!");
  });

  it("explain the format and its scoring", async () => {
    const { message, onlooker } = await opened(bot, "", "format:league clock:1d");
    expect(await onlooker.click(message, "Rules")).toMatchObject(
      privateTo(onlooker, /up to 4 games at once.*A win is 1 point.*within 1 day/s),
    );
  });
});

describe("an arena", () => {
  it("shows streaks, each player's run, and its last stretch", async () => {
    const { message, players, start, playRound, wait, load } = await opened(
      bot,
      "AB",
      "format:arena clock:3+0",
    );
    expect(message.content).toContain("Length: 1 hour.");
    await start();
    const { endsAt } = await load();
    expect((await players.A.click(message, "Rules")).content).toContain(
      `You can join until ${stamp(endsAt - 2 * MINUTE)}`,
    );
    for (let game = 0; game < 3; game++) await playRound();
    expect(message.content).toContain("1\\. **A** 8 🔥\n2\\. **B** 0");
    const standings = await players.B.click(message, "Standings");
    expect(standings.content).toContain("**A** 8 🔥\n-# 2 + 2 + 4\n");
    expect(standings.content).toContain("2\\. **B** 0\n-# 0 + 0 + 0");
    await players.B.click(standings, "Tie-breaks");
    expect(standings.content).toMatch(/\*\*A\*\* 8 🔥 \(3\u00a0·\u00a00\).*First more wins/s);
    await players.B.click(standings, "Pairings");
    expect(linesOf(standings)[2]).toContain("playing");
    expect(linesOf(standings)[3]).toMatch(/\*\*A\*\* 4–\u20600 \*\*B\*\*|\*\*B\*\* 0–\u20604 \*\*A\*\*/);
    await wait(endsAt - 2 * MINUTE - bot.time);
    expect(message.content).toMatch(/No new games\. Running ones still count/);
  });

  it("is listed in the lobby and in other channels' games while it runs", async () => {
    const { guildId, message, onlooker, start } = await opened(
      bot,
      "AB",
      "name:Night format:arena clock:3+0",
    );
    await start();
    const elsewhere = onlooker.in(bot.world.addChannel("chat", guildId));
    for (const command of ["lobby", "games"])
      expect((await elsewhere.type(`/kalah ${command}`)).content).toMatch(
        new RegExp(`Night \\S+${message.id}\\n-# under way · 3\\+\u20600 · 2 players`),
      );
  });
});

describe("the pairings", () => {
  it("link to the boards, say who rests and why, and go back through the rounds", async () => {
    const event = await opened(bot, "ABCDE", "format:round-robin clock:5+0");
    const { message, players, onlooker } = event;
    await event.start();
    await players.A.click(message, "Pause");
    await event.playRound();
    await event.wait(MINUTE);
    const [{ board }] = await event.boards();
    const view = await pairingsOf(onlooker, message);
    expect(view.content).toMatch(new RegExp(`Round 2 of 5.*playing · \\S+${board.id}\\n`, "s"));
    expect(linesOf(view).slice(3, 6)).toEqual([
      "- No opponent, +1: **C**",
      "- Round off, no points: **B**",
      "- Paused: **A**",
    ]);
    await onlooker.click(view, "Round 1");
    expect(view.content).toMatch(
      /\*\*E\*\* 0–\u20601 \*\*B\*\*.*\*\*C\*\* 1–\u20600 \*\*D\*\*.*Round off, no points: \*\*A\*\*/s,
    );
    const own = await players.B.click(await pairingsOf(players.B, message), "My games");
    expect(own.content.match(/^- .*? ·/gm)).toEqual(["- **E** 0–\u20601 **B** ·"]);
  });

  it("page through a full field, with the reader's game first", async () => {
    const { message, players, start, wait } = await opened(bot, numbered(128), "clock:5+0");
    await wait();
    expect((await players.P000.click(message, "Rules")).content).toContain("full, with 128 players");
    await start();
    const view = await pairingsOf(players.P127, message);
    expect(linesOf(view)[2]).toContain("P127");
    const seen = view.content.match(/P\d{3}/g);
    for (let page = 1; page < 7; page++)
      seen.push(...(await players.P127.click(view, "Next")).content.match(/P\d{3}/g));
    expect(seen.sort()).toEqual(numbered(128));
  });
});

describe("a league", () => {
  it("has a crosstable, as a grid and in sentences", async () => {
    const { message, players, start, boards, finish, wait } = await opened(
      bot,
      "ABC",
      "format:league clock:1d",
    );
    await start();
    await finish((await boards()).find(({ one, two }) => one !== players.C && two !== players.C));
    await wait();
    const open = async () => players.B.click(await players.B.click(message, "Standings"), "Crosstable");
    expect(linesOf(await open()).slice(1, 6)).toEqual([
      "`#|A B C|`",
      "`A|x 1 *|` **A** 1",
      "`B|0 x *|` **B** 0",
      "`C|* * x|` **C** 0",
      "-# Each row's points against each letter. `*`\u00a0playing",
    ]);
    await setPreferences(bot.club, players.B.person, { textMode: true });
    const spoken = await open();
    expect(linesOf(spoken).slice(1, 4)).toEqual([
      "2\\. **B** 0",
      "- Against **A**: loss",
      "- Against **C**: playing",
    ]);
    await players.B.click(spoken, "Another player's results", ["2"]);
    expect(linesOf(spoken)[1]).toBe("no place: **C** 0");
  });

  it("leaves the lobby and closes to newcomers at halfway", async () => {
    const { message, onlooker, players, start, playRound, wait } = await opened(
      bot,
      "AB",
      "name:Slow format:league twice:true",
    );
    await start();
    await players.A.click(message, "Pause");
    await playRound();
    await wait(15 * DAY - HOUR);
    expect((await onlooker.type("/kalah lobby")).content).toContain("🏆 Slow");
    await wait(HOUR);
    expect((await onlooker.click(message, "Rules")).content).toContain("Too late to join.");
    expect((await onlooker.type("/kalah lobby")).content).not.toContain("🏆 Slow");
  });
});
