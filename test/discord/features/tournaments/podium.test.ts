import { describe, expect, it } from "vitest";
import { DAY, MINUTE } from "../../../../src/club/club.js";
import { changeMessage } from "../../../../src/club/messages/messages.js";
import { ApiError } from "../../../../src/sandbox/api-error.js";
import { useBot } from "../../../support/harness.js";
import { labels } from "../../../support/player.js";
import { linesOf, opened } from "./watched.js";

const bot = useBot();

async function started(names, options = "", where = {}) {
  const event = await opened(bot, names, `name:Cup format:round-robin clock:5+0 ${options}`, where);
  await event.start();
  const isPodium = (message) =>
    labels(message).join() === "Standings,Pairings" && message.content.includes("🏆 Cup");
  return { ...event, podiums: () => bot.posted(event.channel).filter(isPodium) };
}
async function finished(names, options, where) {
  const event = await started(names, options, where);
  await event.playOn();
  return event;
}
const isPodiumPost = ({ method, body }) =>
  method === "POST" && JSON.stringify(body ?? "").includes("Congratulations");
const erase = async (player) => {
  const question = await player.click(await player.type("/kalah privacy"), "Delete my data");
  await player.click(question, labels(question)[0]);
};

describe("the podium", () => {
  it("pings the first three once, and gives each a trophy", async () => {
    const { players, podiums, wait } = await finished("ABCD");
    await bot.restart();
    await wait(DAY);
    const [podium, ...others] = podiums();
    expect(linesOf(podium).slice(1, 5)).toEqual([
      "**A** wins the tournament!",
      "🥇 **A** 3",
      "🥈 **B** 2",
      "🥉 **C** 1",
    ]);
    expect([podium.notified, others]).toEqual([[players.A.id, players.B.id, players.C.id], []]);
    const trophies = [];
    for (const player of Object.values(players))
      trophies.push((await player.type("/kalah profile")).content.match(/Tournaments here: (.*)/)?.[1]);
    expect(trophies).toEqual(["🏆 ×1", "🥈 ×1", "🥉 ×1", undefined]);
    expect((await players.A.in(bot.server().channel).type("/kalah profile")).content).not.toContain("🏆");
  });

  it("gives no medal, ping or trophy for no points", async () => {
    const { message, players, podiums } = await finished("ABC");
    expect(message.content).toContain("🥈 **B** 1\n3\\. **C** 0");
    expect(podiums()[0].content).not.toMatch(/\*\*C\*\*|Tie-break/);
    expect(podiums()[0].notified).toEqual([players.A.id, players.B.id]);
    expect((await players.C.type("/kalah profile")).content).not.toContain("🥉");
  });

  it("says when a tie-break decided a medal", async () => {
    const event = await opened(bot, "ABCD", "format:round-robin clock:5+0");
    await event.start();
    for (let round = 0; round < 3; round++) {
      for (const { one, two, board } of await event.boards()) {
        const [higher, lower] = one.user.name < two.user.name ? [one, two] : [two, one];
        const isUpset = higher.user.name + lower.user.name === "AD";
        await bot.resign(isUpset ? higher : lower, await bot.play({ one, two }, board, "Aa"));
      }
      await event.wait();
      await event.wait(MINUTE);
    }
    for (const { content } of [event.message, bot.posted(event.channel).at(-1)])
      expect(content).toMatch(
        /🥇 \*\*A\*\* 2\n🥈 \*\*B\*\* 2.*Tie-break for \*\*A\*\*: better results against top/s,
      );
  });

  it("names ten at most of those who share a place", async () => {
    const event = await opened(bot, "ABCDEFGHIJKL", "rounds:1 clock:5+0");
    await event.start();
    await event.playOn({ draws: true });
    const podium = bot.posted(event.channel).at(-1);
    expect(podium.content).toMatch(/\*\*A\*\*, \*\*B\*\*, \*\*C\*\* \+9 share first place.*…and 2 more/s);
    expect(podium.notified).toHaveLength(10);
  });

  it.each([
    ["refuses it", { refuse: new ApiError(403, 50013, "Missing Permissions") }],
    [
      "takes it but reports a failure",
      { refuse: new ApiError(500, 0, "Internal Server Error"), applied: true },
    ],
  ])("is posted once if Discord at first %s", async (_name, fault) => {
    const { message, players, playOn, podiums, wait } = await started("AB");
    bot.standIn.injectFault = (request) => (isPodiumPost(request) ? fault : undefined);
    await playOn();
    expect(message.content).toContain("**A** wins");
    bot.standIn.injectFault = () => undefined;
    await wait(MINUTE);
    expect(podiums().map(({ notified }) => notified)).toEqual([[players.A.id]]);
  });

  it("neither pings nor goes on naming somebody who has deleted their data", async () => {
    const { players, playOn, podiums, wait } = await started("ABC");
    const refuse = new ApiError(403, 50013, "Missing Permissions");
    bot.standIn.injectFault = (request) => (isPodiumPost(request) ? { refuse } : undefined);
    await playOn();
    await erase(players.B);
    bot.standIn.injectFault = () => undefined;
    await wait(MINUTE);
    const [podium] = podiums();
    expect(podium.notified).toEqual([players.A.id]);
    await erase(players.A);
    await wait();
    expect(podium.content).not.toMatch(/\*\*[AB]\*\*|<@/);
  });
});

describe("after a void", () => {
  it("the podium is edited, pings nobody anew, and the trophy changes hands", async () => {
    const { players, podiums, voidAll } = await finished("ABCD");
    const pinged = podiums()[0].notified;
    await voidAll(players.A);
    expect(podiums()).toMatchObject([
      { notified: pinged, content: expect.stringMatching(/\*\*B\*\* wins.*voided/s) },
    ]);
    expect(podiums()[0].content).not.toMatch(/\*\*A\*\*|<@/);
    expect((await players.A.type("/kalah profile")).content).not.toContain("🏆");
    expect((await players.B.type("/kalah profile")).content).toContain("🏆 ×1");
  });

  it("a podium whose message is unknown gets a correction, only if the winner changed", async () => {
    const { id, players, podiums, voidAll } = await finished("ABCD");
    // The upgrade leaves such a podium like this.
    await changeMessage(bot.db, `podium:${id}`, {
      id: `correction:${id}`,
      view: "correction",
      messageId: null,
    });
    await voidAll(players.D);
    expect(podiums()).toHaveLength(1);
    await voidAll(players.A);
    expect(podiums()[1]).toMatchObject({
      notified: [],
      content: expect.stringMatching(/Correction.*\*\*B\*\* wins/s),
    });
    await voidAll(players.B);
    expect(podiums()).toHaveLength(2);
    expect(podiums()[1].content).not.toContain("**B**");
  });

  it("a podium in an archived thread gets a correction", async () => {
    const channel = ({ guildId, channel: parent }) =>
      bot.world.addChannel("cup", guildId, { parentId: parent.id });
    const event = await finished("ABC", "", { channel });
    await event.wait(DAY);
    event.channel.restriction = "archived";
    await event.voidAll(event.players.A);
    await event.wait(MINUTE);
    expect(event.podiums().map(({ content }) => content.includes("**B** wins"))).toEqual([true, true]);
    expect(event.message.content).toContain("**B** wins");
  });

  it("a podium and a message that were deleted stay deleted", async () => {
    const { message, players, podiums, voidAll, wait, channel } = await finished("ABC");
    await wait(DAY);
    for (const { id } of [message, ...podiums()]) bot.world.remove(id);
    await voidAll(players.A);
    expect(bot.posted(channel).filter(({ content }) => content.includes("🏆 Cup"))).toEqual([]);
  });
});

describe("past tournaments", () => {
  it("are listed from the games and the profile, and open their standings", async () => {
    const { players } = await finished("ABC");
    for (const command of ["games", "profile"]) {
      const list = await players.B.click(await players.B.type(`/kalah ${command}`), "Past tournaments");
      expect(list.content).toMatch(/1\\\. Cup · 🏆 \*\*A\*\*\n.*Round robin · 3 players · your place: 2/);
      expect((await players.B.click(list, "1. Cup")).content).toContain("🥈 **B** 1");
    }
  });

  it("leave out a private channel's, except for its players", async () => {
    const channel = ({ guildId }) => bot.world.addChannel("secret", guildId);
    const { server, players, onlooker, channel: secret } = await finished("AB", "", { channel });
    secret.denied = ["ViewChannel"];
    const listFor = async (player) =>
      (await player.click(await player.type("/kalah games"), "Past tournaments")).content;
    expect(await listFor(onlooker)).toContain("None to show here");
    expect(await listFor(players.A.in(server.channel))).toContain("Cup");
  });
});
