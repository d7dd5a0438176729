import { beforeAll, describe, expect, it } from "vitest";
import { MINUTE, SECOND } from "../../../../src/club/club.js";
import { MOVES_OF_REAL_GAME } from "../../../../src/club/games/turns.js";
import { seededRandom } from "../../../../src/engine/random.js";
import { countRateLimitWaits, readTable, refusedRequests } from "../../../support/events.js";
import { gameIdOf, useBot } from "../../../support/harness.js";
import { opponentOf, quantile, Spectator } from "../../../support/spectator.js";

// One arena is played by clicks alone, and each test then checks what its messages showed.

const LENGTH = 10 * MINUTE;
const RESTART = { at: 5 * MINUTE, down: 20 * SECOND };
const bot = useBot({ rateLimited: true });
const random = seededRandom(40);
let [players, post, spectator, startedAt, endsAt, table, refused] = [];
/** When each player pressed Pause or Leave, and when they came back. */
const away = new Map();

const cast = () => ({
  noShow: players[0],
  pausers: players.slice(1, 5),
  leavers: players.slice(5, 8),
  latecomers: players.slice(32),
});

/** Who does what, and how long after the start. */
function script() {
  const { pausers, leavers, latecomers } = cast();
  const pause = (player) => player.click(post, "Pause");
  const leave = async (player) => player.click(await player.click(await pause(player), "Leave"), "Leave");
  const goes = (player, act) => async () => {
    await act(player);
    away.set(player, { from: bot.time, until: Number.POSITIVE_INFINITY });
  };
  const returns = (player) => async () => {
    await player.click(post, "Join");
    away.get(player).until = bot.time;
  };
  return [
    ...latecomers.map((player, index) => [(1 + index) * 40 * SECOND, () => player.click(post, "Join")]),
    ...pausers.map((player, index) => [(1 + index) * MINUTE, goes(player, pause)]),
    ...pausers.map((player, index) => [(3.5 + index) * MINUTE, returns(player)]),
    ...leavers.map((player, index) => [(3 + 2 * index) * MINUTE, goes(player, leave)]),
    [RESTART.at, () => bot.restart(RESTART.down)],
  ].sort(([a], [b]) => a - b);
}

/** One game in twelve is played out. The others are ten moves and a wait, and then a draw or a resignation. */
const plans = new Map();
async function playOn(game) {
  if (!plans.has(game)) {
    const playedOut = random() < 1 / 12;
    plans.set(game, {
      playedOut,
      moves: 0,
      actsAt: bot.time + 2 * SECOND,
      endsAt: bot.time + (30 + 60 * random()) * SECOND,
    });
  }
  const plan = plans.get(game);
  if (bot.time < plan.actsAt || spectator.onTurn(game) === cast().noShow) return;
  if (plan.playedOut || plan.moves < MOVES_OF_REAL_GAME) {
    plan.moves++;
    plan.actsAt = bot.time + 2 * SECOND;
    return spectator.move(game, random());
  }
  if (bot.time < plan.endsAt) return;
  const [weaker, stronger] = game.players.toSorted((a, b) => players.indexOf(a) - players.indexOf(b));
  const luck = random();
  if (luck < 0.1) {
    // `more` would also let the arena pair those who are free, sooner than its clock does.
    await weaker.click(await weaker.click(game.board, "More"), "Offer draw");
    await stronger.send(game.board, `draw-accept:${gameIdOf(game.board)}:${MOVES_OF_REAL_GAME}`);
  } else {
    const loser = luck < 0.75 ? weaker : stronger;
    await loser.click(await loser.click(await loser.click(game.board, "More"), "Resign"), "Resign");
  }
}

/** A win is 2 and a played-out draw 1, doubled after two wins in a row. A walkover is 2, and no part of a streak. */
function pointsOf(player, until = Infinity) {
  let [points, streak] = [0, 0];
  for (const { winner, movers, endedAt, board } of spectator.gamesOf(player)) {
    if (endedAt === null || endedAt > until) continue;
    const worth = winner === player ? 2 : winner === "draw" && !board.content.includes("agreed") ? 1 : 0;
    points += movers.size === 2 && streak >= 2 ? 2 * worth : worth;
    streak = winner === player ? streak + Number(movers.size === 2) : 0;
  }
  return points;
}

beforeAll(async () => {
  const { channel, three: organiser } = bot.server();
  players = Array.from({ length: 40 }, (_, index) =>
    bot.player(`P${String(index).padStart(2, "0")}`, channel),
  );
  spectator = new Spectator(bot.world, players);
  countRateLimitWaits(bot);
  post = await organiser.type("/kalah tournament format:arena length:10m clock:3+2 seeds:3");
  for (const player of players.slice(0, 32)) await player.click(post, "Join");
  await organiser.click(post, "Start");
  startedAt = bot.time;
  endsAt = startedAt + LENGTH;
  const steps = script();
  while (bot.time < endsAt + 10 * SECOND || spectator.running.length > 0) {
    while (steps.length > 0 && startedAt + steps[0][0] <= bot.time) await steps.shift()[1]();
    for (const game of spectator.running) await playOn(game);
    await bot.pass(SECOND);
    // The arena gets the restart's time back, and that of the clock's jumps over a full channel.
    endsAt = Number(/Ends <t:(\d+)/.exec(post.content)?.[1]) * SECOND || endsAt;
  }
  await bot.pass(5 * SECOND);
  table = await readTable(organiser, post);
  refused = refusedRequests(bot);
}, 600_000);

describe("an arena of 40, with latecomers, pauses, leavers, a no-show and a restart", () => {
  it("shows the points that follow from its boards, in order", () => {
    const shown = Object.fromEntries(table.map(({ name, points }) => [name, points]));
    expect(shown).toEqual(Object.fromEntries(players.map((player) => [player.user.name, pointsOf(player)])));
    const placed = table.filter(({ rank }) => rank !== null).map(({ points }) => points);
    expect(placed).toEqual(placed.toSorted((a, b) => b - a));
    expect(placed).toHaveLength(39);
    const endings = spectator.games.map(
      ({ board }) => /resigned|agreed|did not turn up/.exec(board.content)?.[0] ?? "played out",
    );
    expect(new Set(endings).size).toBe(4);
  });

  it("gives nobody two games at once, or the same opponent twice in a row", () => {
    for (const player of players) {
      const games = spectator.gamesOf(player);
      for (const [index, game] of games.slice(1).entries()) {
        expect(game.shownAt).toBeGreaterThan(games[index].endedAt);
        expect(opponentOf(game, player).id).not.toBe(opponentOf(games[index], player).id);
      }
    }
  });

  it("posts the next board within seconds of a game's end", () => {
    const overlaps = (from, until, gap) => gap && gap.from <= until && from <= gap.until;
    const down = { from: startedAt + RESTART.at, until: startedAt + RESTART.at + RESTART.down };
    const waits = players.flatMap((player) =>
      spectator.gamesOf(player).flatMap(({ endedAt }, index, games) => {
        const nextAt = games[index + 1]?.shownAt;
        const excused = [down, away.get(player)].some((gap) => overlaps(endedAt, nextAt, gap));
        return nextAt && !excused ? (nextAt - endedAt) / SECOND : [];
      }),
    );
    expect(waits.length).toBeGreaterThan(150);
    expect(quantile(waits, 0.5)).toBeLessThanOrEqual(8);
    expect(quantile(waits, 1)).toBeLessThanOrEqual(40);
  });

  it("pairs players who are near in the table", () => {
    // Early on, everybody is near.
    const later = spectator.games.filter(({ shownAt }) => shownAt > startedAt + 3 * MINUTE);
    const gaps = later.map(({ players: pair, shownAt }) => {
      const all = players.map((player) => pointsOf(player, shownAt));
      const placeOf = (own) =>
        all.filter((other) => other > own).length + all.filter((other) => other === own).length / 2;
      const [one, other] = pair.map((player) => placeOf(pointsOf(player, shownAt)));
      return Math.abs(one - other);
    });
    // Pairing by lot would give 12 and 27 places.
    expect(quantile(gaps, 0.5)).toBeLessThanOrEqual(7);
    expect(quantile(gaps, 0.9)).toBeLessThanOrEqual(18);
  });

  it("lets latecomers play, and pairs nobody who is away", () => {
    const { latecomers, pausers } = cast();
    for (const player of latecomers) expect(spectator.gamesOf(player).length).toBeGreaterThanOrEqual(2);
    for (const [player, { from, until }] of away) {
      // A board that was paired just before the click may still be on its way.
      const meanwhile = ({ shownAt }) => shownAt > from + 5 * SECOND && shownAt < until;
      expect(spectator.gamesOf(player).filter(meanwhile)).toHaveLength(0);
    }
    for (const player of pausers)
      expect(spectator.gamesOf(player).at(-1).shownAt).toBeGreaterThan(away.get(player).until);
  });

  it("loses one minute to the no-show, who has no place", () => {
    const { noShow } = cast();
    const [game, ...others] = spectator.gamesOf(noShow);
    expect([game.winner.id, others.length]).toEqual([opponentOf(game, noShow).id, 0]);
    expect(game.endedAt - game.shownAt).toBeGreaterThanOrEqual(MINUTE);
    expect(game.endedAt - game.shownAt).toBeLessThan(MINUTE + 15 * SECOND);
    expect(table.at(-1)).toMatchObject({ name: "P00", rank: null });
  });

  it("plays on through the restart, which costs nobody a game", () => {
    const restartAt = startedAt + RESTART.at;
    const across = spectator.games.filter(
      ({ shownAt, endedAt }) => shownAt < restartAt && endedAt > restartAt,
    );
    expect(across.length).toBeGreaterThan(10);
    expect(
      across.filter(({ movers, board }) => movers.size < 2 || board.content.includes("out of time")),
    ).toEqual([]);
  });

  it("pings both players with each board, and its top three once at the end", () => {
    for (const { board, players: pair } of spectator.games)
      for (const player of pair)
        expect(
          spectator.pingsOf(player).filter(({ message }) => message.content.endsWith(board.id)),
        ).toHaveLength(1);
    const podiums = bot
      .posted(players[0].channel)
      .filter((message) => message !== post && message.content.includes("🥇"));
    const top = table
      .filter(({ rank }) => rank !== null && rank <= 3)
      .map(({ name }) => players.find(({ user }) => user.name === name).id);
    expect(top).toHaveLength(3);
    expect(podiums.map(({ notified }) => notified)).toEqual([top]);
    const { at } = spectator.pings.find(({ message }) => message === podiums[0]);
    expect(at - startedAt).toBeGreaterThanOrEqual(LENGTH + RESTART.down);
    const lastEnd = Math.max(endsAt, ...spectator.games.map(({ endedAt }) => endedAt));
    expect(at).toBeGreaterThanOrEqual(lastEnd);
    expect(at - lastEnd).toBeLessThanOrEqual(10 * SECOND);
  });

  it("sends nothing that Discord refuses", () => {
    expect(refused).toEqual([]);
  });
});
