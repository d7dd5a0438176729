import { describe, expect, it } from "vitest";
import { DAY, HOUR, MINUTE } from "../../../../src/club/club.js";
import { setPreferences } from "../../../../src/club/players/preferences.js";
import { privateTo, useBot } from "../../../support/harness.js";
import { labels } from "../../../support/player.js";
import { linesOf, opened, stamp } from "./watched.js";

const bot = useBot();
const numbered = (count) => Array.from({ length: count }, (_, index) => `P${String(index).padStart(3, "0")}`);

describe("a Swiss's message", () => {
  it("says how many players its rounds need, until it has them", async () => {
    const { message, add } = await opened(bot, "ABCD", "rounds:4 clock:5+0");
    expect(message.content).toMatch(/4 rounds.*fewer than 5 players.*first half of the rounds.*3 minutes/s);
    await add("E").click(message, "Join");
    expect(message.content).not.toContain("fewer");
  });

  it("follows the round, the break and the end of late entry", async () => {
    const { message, start, playRound, wait, load, onlooker } = await opened(
      bot,
      "ABCDE",
      "rounds:3 clock:5+0",
    );
    await start();
    expect(message.content).toMatch(
      /Round 1 of 3\*\* · 2 games under way\nBye: \*\*E\*\*.*until round 2 begins/s,
    );
    expect(linesOf(message).filter((line) => line.startsWith("– "))).toHaveLength(5);
    expect(labels(message).slice(0, 6)).toEqual([
      "Join · Come back",
      "Sit out",
      "Withdraw",
      "Standings",
      "Pairings",
      "Rules",
    ]);
    await playRound();
    expect(message.content).toContain(`**Round 2 of 3** begins ${stamp((await load()).nextRoundAt, "R")}`);
    expect(linesOf(message)).toEqual(expect.arrayContaining(["1\\. **A** 1", "– **E** 1", "-# – no place"]));
    await wait(MINUTE);
    expect(message.content).toContain("Closed to newcomers.");
    expect(await onlooker.click(message, "Come back")).toMatchObject(
      privateTo(onlooker, /no more newcomers/),
    );
  });

  it("tells the eleventh to join that it worked", async () => {
    const { message, add, wait } = await opened(bot, numbered(10), "clock:5+0");
    const last = add("Last");
    expect(await last.click(message, "Join")).toMatchObject(privateTo(last, /You are in\. Starts when/));
    await wait();
    expect(message.content).toMatch(/11 players have joined.*…and 1 more/s);
    expect(await last.click(message, "Withdraw")).toMatchObject(privateTo(last, /You have withdrawn/));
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
    expect(paused).toMatchObject(
      privateTo(one, /sitting out\. You get no new game until.*a game under way/s),
    );
    expect(paused.content).toContain(board.id);
    await wait();
    expect(message.content).toContain(`**${one.user.name}** 0 ⏸️`);
    const back = await one.click(paused, "Come back");
    expect(back).toMatchObject(privateTo(one, /You are in\. Round 2 begins after/));
    expect([board.content, (await load()).messageId]).toEqual([before, message.id]);
  });

  it("say that no round is left, and ask before a withdrawal", async () => {
    const { message, players, start } = await opened(bot, "AB", "clock:5+0");
    await start();
    const question = await players.A.click(message, "Withdraw");
    expect(question.content).toContain("you can come back");
    const answer = await players.A.click(question, "Withdraw");
    expect(answer.content).toContain("You have withdrawn from the tournament. No new game is left for you.");
    expect((await players.A.click(answer, "Come back")).content).toContain("You are in. No new game is left");
  });

  it("explain the format's scoring with the game's rules", async () => {
    const { message, onlooker } = await opened(bot, "", "format:league clock:1d");
    expect(await onlooker.click(message, "Rules")).toMatchObject(
      privateTo(onlooker, /up to 4 games at a time.*lead of 5 seeds.*each game: 1 day.*fuller store wins/s),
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
    expect(message.content).toContain(`Latecomers can join until ${stamp(endsAt - 2 * MINUTE)}`);
    for (let game = 0; game < 3; game++) await playRound();
    expect(message.content).toContain("1\\. **A** 8 🔥\n2\\. **B** 0");
    const standings = await players.B.click(message, "Standings");
    expect(standings.content).toContain("**A** 8 🔥\n-# 2 2 4\n");
    expect(standings.content).toContain("You: 2\\. **B** 0\n-# 0 0 0");
    await players.B.click(standings, "Tie-breaks");
    expect(standings.content).toMatch(/\*\*A\*\* 8 🔥 \(3 · 0\).*in this order: wins/s);
    await players.B.click(standings, "Pairings");
    expect(linesOf(standings)[2]).toContain("under way");
    expect(linesOf(standings)[3]).toMatch(/\*\*A\*\* 4–0 \*\*B\*\*|\*\*B\*\* 0–4 \*\*A\*\*/);
    await wait(endsAt - 2 * MINUTE - bot.time);
    expect(message.content).toMatch(/No new games start.*Closed to newcomers/s);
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
        new RegExp(`Night \\S+${message.id}\\n-# under way · 3\\+0 · 2 players`),
      );
  });
});

describe("the pairings", () => {
  it("link to the boards, say who rests and why, and go back through the rounds", async () => {
    const event = await opened(bot, "ABCDE", "format:round-robin clock:5+0");
    const { message, players, onlooker } = event;
    await event.start();
    await players.A.click(message, "Sit out");
    await event.playRound();
    await event.wait(MINUTE);
    const [{ board }] = await event.boards();
    const view = await onlooker.click(message, "Pairings");
    expect(view.content).toMatch(new RegExp(`Round 2 of 5.*under way · \\S+${board.id}\\n`, "s"));
    expect(linesOf(view).slice(3, 6)).toEqual([
      "- Walkover, opponent away: **C**",
      "- Free round: **B**",
      "- Sitting out: **A**",
    ]);
    await onlooker.click(view, "Round 1");
    expect(view.content).toMatch(/\*\*E\*\* 0–1 \*\*B\*\*.*\*\*C\*\* 1–0 \*\*D\*\*.*Free round: \*\*A\*\*/s);
    const own = await players.B.click(await players.B.click(message, "Pairings"), "My games");
    expect(own.content.match(/^- .*? ·/gm)).toEqual(["- **E** 0–1 **B** ·"]);
  });

  it("page through a full field, with the reader's game first", async () => {
    const { message, players, start, wait } = await opened(bot, numbered(128), "clock:5+0");
    await wait();
    expect(message.content).toContain("full, with 128 players");
    await start();
    const view = await players.P127.click(message, "Pairings");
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
    expect(linesOf(await open()).slice(1, 5)).toEqual([
      "`#|A B C|`",
      "`A|x 1 *|` **A** 1",
      "`B|0 x *|` **B** 0",
      "`C|* * x|` **C** 0",
    ]);
    await setPreferences(bot.club, players.B.person, { textMode: true });
    const spoken = await open();
    expect(linesOf(spoken).slice(1, 4)).toEqual([
      "2\\. **B** 0",
      "- Against **A**: loss",
      "- Against **C**: under way",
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
    expect(message.content).toContain("Closed to newcomers.");
    expect((await onlooker.type("/kalah lobby")).content).not.toContain("🏆 Slow");
  });
});
