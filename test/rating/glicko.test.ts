import glicko2 from "glicko2-lite";
import { describe, expect, it } from "vitest";
import { afterIdleTime, isProvisional, NEW_RATING, rateGame } from "../../src/rating/glicko.js";

const DAY = 86_400_000;
const settled = { rating: 1500, deviation: 60, volatility: 0.06 };

describe("Glicko-2", () => {
  it("uses a library that reproduces Glickman's example", () => {
    // biome-ignore format: one opponent a group
    const next = glicko2(1500, 200, 0.06, [[1400, 30, 1], [1550, 100, 0], [1700, 300, 0]], { tau: 0.5 });
    expect(next.rating).toBeCloseTo(1464.06, 1);
    expect(next.rd).toBeCloseTo(151.52, 1);
    expect(next.vol).toBeCloseTo(0.05999, 4);
  });

  it("rates a game as the closed formula does when no time passes", () => {
    const q = Math.LN10 / 400;
    const g = 1 / Math.sqrt(1 + (3 * (q * 500) ** 2) / Math.PI ** 2);
    const variance = 1 / (1 / 500 ** 2 + (q * g) ** 2 / 4);
    const winner = rateGame(NEW_RATING, NEW_RATING, 1, 0);
    expect(winner.rating).toBeCloseTo(1500 + q * variance * g * 0.5, 1);
    expect(winner.deviation).toBeCloseTo(Math.sqrt(variance), 1);
  });

  it("lowers the favoured side's rating for a draw, and raises the other's as much", () => {
    const favoured = rateGame(settled, settled, 0.5, 60).rating;
    expect(favoured).toBeLessThan(1500);
    expect(rateGame(settled, settled, 0.5, -60).rating - 1500).toBeCloseTo(1500 - favoured, 6);
    expect(rateGame(settled, settled, 0.5, 0).rating).toBe(1500);
  });

  it("widens the deviation with idle time, up to its initial value", () => {
    expect(afterIdleTime(settled, 0).deviation).toBe(60);
    expect(afterIdleTime({ ...settled, volatility: 0.06 }, 365 * DAY).deviation).toBeCloseTo(110, 0);
    expect(afterIdleTime(NEW_RATING, 9000 * DAY).deviation).toBe(500);
  });

  it("narrows the deviation with play, down to its floor", () => {
    let player = NEW_RATING;
    for (let game = 0; game < 200; game++) player = rateGame(player, settled, game % 2, 0);
    expect(player.deviation).toBe(45);
    expect([isProvisional(NEW_RATING), isProvisional(player)]).toEqual([true, false]);
  });
});
