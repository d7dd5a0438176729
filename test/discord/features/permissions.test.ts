// Sends every action's id from where its button is not, as any client can.
import { beforeAll, describe, expect, it } from "vitest";
import { loadProgramme } from "../../../src/club/servers/programme.js";
import { encodeStudy } from "../../../src/club/study/code.js";
import { studyOf } from "../../../src/club/study/study.js";
import * as schema from "../../../src/db/schema.js";
import { ACTIONS } from "../../../src/discord/interactions/actions.js";
import { CATALOGS } from "../../../src/i18n/translate.js";
import { newGame } from "../../../src/kalah/game.js";
import { DEFAULT_RULES } from "../../../src/kalah/rules.js";
import { gameIdOf, privateTo, useBot } from "../../support/harness.js";
import { houses } from "../../support/player.js";
import { seek, seekAnywhere } from "../../support/seeks.js";

const bot = useBot();

/** What each action is for. This is kept apart from the bot's own table, so that a mistake there shows here. */
const KINDS = {
  playing: `sow sow-sure takeback takeback-accept draw draw-accept hint hint-sure hint-why hint-line undo undo-sure rematch
    picture level draw-decline takeback-decline block-stranger abort resign resign-sure
    own-puzzle own-puzzle-move own-puzzle-answer own-puzzle-show`,
  watching: `house own show refresh turn turn-step terms review review-refresh retry retry-move retry-answer replay export
    review-page review-summary review-show retry-show
    animation animation-share study-game more terms-page`,
  voting: "vote vote-show vote-words vote-next",
  moderating: "mod-end mod-end-sure mod-void mod-void-sure",
  answering: "accept accept-sure decline cancel widen",
  seeking: "stop-seek",
  taking: "take take-sure",
  joining: "join",
  following: `event withdraw withdraw-sure pause here table standings tie-breaks pairings pairings-of pairings-own
    crosstable event-rules event-details`,
  organising: `start start-sure manage edit edited weekly entrants remove remove-sure call-off call-off-all
    call-off-sure`,
  managing: `lobby-post mod-void-all mod-void-all-sure mod-bar mod-season mod-season-sure settings set-preview set-style
    set-language set-rule set-channels set-puzzle set-threads set-clock set-anywhere activity roles role-slot role-set
    mod-player mod-list mod-page mod-lift mod-lift-sure programme programme-start programme-stop programme-move
    programme-part programme-seasons programme-zone programme-zone-type`,
  personal: `never-mind games computer practice history lesson lesson-sow learn-theme learn lessons course course-play course-show puzzle-theme preferences pref-language pref-alerts
    pref-text pref-listed pref-confirm pref-preview pref-style pref-block pref-zone pref-zone-type pref-zone-clear block
    unblock-strangers seek seek-anywhere puzzle puzzle-next puzzle-aside puzzle-daily puzzle-themes puzzle-show solution solve study study-deep
    study-why study-grey study-rule study-type study-share study-post study-play study-start lobby ladder ladder-listed
    season-table seek-role events events-page data-export data-delete data-delete-sure draft-zone draft-zone-type
    draft-start explain-numbers explain-review avalanche avalanche-seek avalanche-practice data-kept data-stays
    coach own-puzzle-next streak streak-remind streak-unnamed pref-unnamed
    daily daily-move daily-share daily-solution daily-solution-sure daily-show`,
};
const actionsOf = (...kinds) => kinds.flatMap((kind) => KINDS[kind].split(/\s+/));
const ON_GAMES = actionsOf("playing", "watching", "moderating");
const ON_OFFERS = [...actionsOf("answering", "taking"), "terms", "terms-page"];
const ON_TOURNAMENTS = [...actionsOf("joining", "following", "organising"), "terms", "terms-page"];

const DENIALS = [
  ...["not-a-player", "no-such-game", "challenge-gone", "challenge-not-mine", "challenge-not-yours"],
  ...["no-such-tournament", "not-organiser", "managers-only", "server-only"],
].map((code) => CATALOGS.en[`refusal.${code}`]);

const table = {};
/** Subjects' ids. `one` plays in every game, has made every offer, and organises the tournament. */
const ids = {};

beforeAll(async () => {
  Object.assign(table, bot.server());
  const { one, two } = table;
  const practice = async () => one.type("/kalah play private:true first:me level:1");
  await seekAnywhere(bot.player("Stranger", bot.server().channel), "daily");
  const anywhere = await seekAnywhere(one, "daily");
  const made = {
    finished: await bot.win(table),
    running: await bot.play(table, await bot.game(table, "clock:1d"), "Aa"),
    anywhere,
    finishedPractice: await practice(),
    practice: await practice(),
    direct: await one.type(`/kalah challenge opponent:${two.id}`),
    open: await one.type("/kalah challenge"),
    seek: await seek(one, "rapid"),
    tournament: await one.type("/kalah tournament"),
  };
  for (const [name, message] of Object.entries(made)) ids[name] = gameIdOf(message);
  await one.send(made.finishedPractice, `resign-sure:${ids.finishedPractice}`);
  await two.click(made.tournament, "Join");
  await bot.settle();
});

/** A public message of the bot's that has none of the buttons under test. */
const bystanderFor = (player) => player.type("/kalah leaderboard");

async function send(player, message, action, id) {
  const study = encodeStudy(studyOf(newGame(DEFAULT_RULES), "south"));
  const samples = { id, draft: id, user: table.two.id, number: 2, move: "F", word: "rating", study };
  // Only posting is of interest in a study, and the rest would search.
  if (action !== "study-post") samples.study = "x";
  const customId = [action, ...ACTIONS[action].map((field) => samples[field])].join(":");
  const isMenu = action === "mod-end" || action === "mod-void";
  return player.send(message, customId, isMenu ? [id] : undefined).catch((error) => {
    if (!/form .* opened/.test(error.message)) throw error;
    return { content: "A form", onlyFor: player.id };
  });
}

async function stored() {
  const { games, challenges, tournaments, entrants, servers, bars, blocks, messages } = schema;
  const { id, serverId, channelId, messageId } = messages;
  const tables = [games, challenges, tournaments, entrants, servers, bars, blocks];
  const rows = await Promise.all([
    ...tables.map((each) => bot.db.select().from(each)),
    bot.db.select({ id, serverId, channelId, messageId }).from(messages),
  ]);
  return rows.map((each) => each.map((row) => JSON.stringify(row)).sort());
}

/** Each action, on each subject, must be denied in private and change nothing. */
async function expectDenied(player, ...walks) {
  const message = await bystanderFor(player);
  const before = [await stored(), message.content];
  const answered = [];
  for (const [actions, subjects] of walks)
    for (const subject of subjects)
      for (const action of actions) {
        const { content, onlyFor } = await send(player, message, action, ids[subject]);
        if (onlyFor !== player.id || !DENIALS.includes(content))
          answered.push(`${action} ${subject}: ${content}`);
      }
  expect(answered).toEqual([]);
  expect([await stored(), message.content]).toEqual(before);
}

const SHARED = ["running", "finished"];
const PRIVATE = ["practice", "finishedPractice", "anywhere"];
const OFFERS = ["direct", "open", "seek"];
const otherChannel = () => bot.world.addChannel("other", table.guildId);

it("knows every action", () => {
  expect(actionsOf(...Object.keys(KINDS)).sort()).toEqual(Object.keys(ACTIONS).sort());
});

describe("an outsider", () => {
  const EVERYTHING = [
    [ON_GAMES, [...SHARED, "finishedPractice", "anywhere"]],
    [ON_OFFERS, OFFERS],
    [ON_TOURNAMENTS, ["tournament"]],
  ];

  it("can do nothing from a server that they manage", () =>
    expectDenied(bot.server().manager, ...EVERYTHING));

  it("can do nothing from a DM, although a game found anywhere has no server either", () => {
    const { one } = bot.server();
    return expectDenied(
      one.in(bot.world.directChannel(one.id)),
      [ON_GAMES, ["finished", "anywhere"]],
      [ON_OFFERS, ["open"]],
      [[...ON_TOURNAMENTS, ...actionsOf("managing")], ["tournament"]],
    );
  });

  it("cannot use another chat's game or challenge from their own", async () => {
    const chat = bot.world.addChannel("friends", null);
    const [one, two, three] = ["One", "Two", "Three"].map((name) => bot.player(name, chat));
    const board = await bot.win({ one, two });
    ids.chat = gameIdOf(board);
    ids.chatOffer = gameIdOf(await one.type("/kalah challenge"));
    expect((await three.send(board, `export:${ids.chat}`)).content).toContain('"moves":"Aa"');
    const elsewhere = three.in(bot.world.addChannel("others", null));
    await expectDenied(elsewhere, [ON_GAMES, ["chat"]], [ON_OFFERS, ["chatOffer"]]);
  });

  it("cannot have their server's daily puzzle posted here", async () => {
    const { manager, guildId } = bot.server();
    await manager.send(await bystanderFor(manager), "set-puzzle", [table.channel.id]);
    expect(await loadProgramme(bot.db, guildId)).toBeNull();
  });

  it("cannot name the game in a command", async () => {
    const { one } = bot.server();
    for (const game of [ids.running, ids.finished])
      expect(await one.type(`/kalah move house:F game:${game}`)).toMatchObject(
        privateTo(one, /no running games/),
      );
  });
});

describe("a member of the server", () => {
  it("cannot play, answer or manage for others", () =>
    expectDenied(
      table.three,
      [actionsOf("playing", "moderating"), SHARED],
      [actionsOf("answering", "seeking"), ["direct", "seek"]],
      [actionsOf("organising", "managing"), ["tournament"]],
    ));

  it("sees nothing of a private game, even as a manager", () =>
    expectDenied(table.manager, [ON_GAMES, PRIVATE]));

  it("cannot accept or join what is posted in another channel", () =>
    expectDenied(
      table.three.in(otherChannel()),
      [["accept", "accept-sure"], OFFERS],
      [actionsOf("joining"), ["tournament"]],
    ));

  it("can watch its games and follow its tournaments from any channel", async () => {
    const three = table.three.in(otherChannel());
    const message = await bystanderFor(three);
    for (const [action, subject] of [
      ...["own", "turn", "terms"].map((each) => [each, "running"]),
      ...["replay", "export"].map((each) => [each, "finished"]),
      ...["table", "event-rules", "terms"].map((each) => [each, "tournament"]),
    ])
      expect(DENIALS).not.toContain((await send(three, message, action, ids[subject])).content);
  });
});

describe("somebody who takes part, but asks from another server", () => {
  it("cannot answer a challenge, move a seek there, or organise", async () => {
    const { channel } = bot.server();
    await expectDenied(
      table.one.in(channel),
      [ON_OFFERS, OFFERS],
      [actionsOf("organising"), ["tournament"]],
      [["animation-share"], ["anywhere"]],
    );
    await expectDenied(table.two.in(channel), [ON_OFFERS, ["direct"]]);
    await expectDenied(table.manager.in(channel), [actionsOf("moderating"), SHARED]);
  });

  it("can still follow their tournament", async () => {
    const two = table.two.in(bot.server().channel);
    const reply = await send(two, await bystanderFor(two), "table", ids.tournament);
    expect(reply).toMatchObject(privateTo(two, /Two/));
  });
});

describe("a message that lacks the button", () => {
  it.each([
    ["another server", () => bot.server().channel],
    ["another channel", (own) => bot.world.addChannel("other", own.guildId)],
    ["the same channel", (own) => own.channel],
  ])("does not become the board, in %s", async (where, channelFor) => {
    const own = bot.server();
    const board = await bot.play(own, await bot.game(own, "rated:false"), "Aa");
    const one = own.one.in(channelFor(own));
    const message = await bystanderFor(one);
    const { content } = message;
    const id = gameIdOf(board);
    expect(await send(one, message, "sow", id)).toMatchObject({ onlyFor: one.id });
    await bot.settle();
    expect(houses(board)[0].label).toMatch(/^[a-f]/);
    // Inside its server, Show is the way to move a board.
    const actions = [...actionsOf("playing"), ...(where === "another server" ? ["show"] : [])];
    for (const action of ["refresh", ...actions, "sow", "refresh"]) await send(one, message, action, id);
    await bot.settle();
    expect(await bot.record(board)).toMatchObject({ channelId: own.channel.id, messageId: board.id });
    expect(message.content).toBe(content);
  });

  it("does not become a challenge's or a tournament's message", async () => {
    const { one, two } = bot.server();
    const [message, challenge, card] = [
      await bystanderFor(one),
      await one.type("/kalah challenge"),
      await one.type("/kalah tournament"),
    ];
    const { content } = message;
    for (const player of [one, two]) await player.click(card, "Join");
    await send(one, message, "cancel", gameIdOf(challenge));
    await send(one, message, "start", gameIdOf(card));
    await bot.settle();
    expect([message.content, challenge.content, card.content]).toEqual([
      content,
      expect.stringContaining("cancelled"),
      expect.stringContaining("Round 1"),
    ]);
  });

  it("is changed by no action that anybody may use", async () => {
    const own = bot.server();
    const board = await bot.game(own);
    const before = JSON.stringify(board);
    for (const action of actionsOf("personal", "managing"))
      await send(own.manager, board, action, "0".repeat(12));
    await own.manager.send(board, "ladder:server:rating:0:0");
    expect(JSON.stringify(board)).toBe(before);
  });
});
