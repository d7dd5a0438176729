import { playLevels } from "../../scripts/level-games.js";
import { selfPlayKey, selfPlayOf } from "../../src/club/ratings/self-play.js";
import { DEFAULT_RULES, type Rules } from "../../src/kalah/rules.js";
import type { SelfPlay } from "../../src/rating/first-move.js";
import type { Score } from "../../src/rating/glicko.js";
import { simulateGaps } from "../../test/support/simulated-ladder.js";
import { mean, report } from "../figures.js";

const LEVELS = [2, 3, 4, 5];

interface Scenario {
  readonly name: string;
  readonly rules: Rules;
  /** The fixed allowance of release 0.2.0. */
  readonly fixed: number;
  /** Everybody's level, given that of the two who are compared. */
  readonly levels: (level: number) => number[];
  /** After how many of the ladder's games the gap is read. */
  readonly marks: readonly number[];
}

const equals = (count: number) => (level: number) => Array<number>(count).fill(level);
const USUAL = { rules: DEFAULT_RULES, fixed: 50, levels: equals(12), marks: [100, 200, 300] };
const SCENARIOS: readonly Scenario[] = [
  { ...USUAL, name: "12 equals", marks: [100, 200, 300, 600] },
  { ...USUAL, name: "12 equals, 3 seeds", rules: { ...DEFAULT_RULES, seeds: 3 } },
  { ...USUAL, name: "12 equals, no-repeat", rules: { ...DEFAULT_RULES, opening: "no-repeat" }, fixed: 25 },
  {
    ...USUAL,
    name: "3 of each level and the two",
    levels: (level) => [level, level, ...LEVELS.flatMap(equals(3))],
  },
  { ...USUAL, name: "6 equals", levels: equals(6) },
];

/** Real games are played once for each pair of levels, with other seeds than the first guess had, and then drawn from. */
function playedOnce(games: number): (rules: Rules, first: number, second: number) => readonly Score[] {
  const played = new Map<string, Score[]>();
  return (rules, first, second) => {
    const key = `${selfPlayKey(rules)} ${first} ${second}`;
    const count = first === second ? 3 * games : games;
    const scores = played.get(key) ?? playLevels(rules, { first, second }, count, 100 + 7 * first + second);
    played.set(key, scores);
    return scores;
  };
}

/** How far somebody who always moves first ends above an equal who never does, over `games` ladders. */
export async function firstMove({ games: ladders }: { games: number }): Promise<void> {
  const scoresOf = playedOnce(Math.ceil(2.5 * ladders));
  for (const { name, rules, fixed, levels, marks } of SCENARIOS) {
    report`${name}: the mean gap after ${marks.join(", ")} games`;
    const scores = (first: number, second: number) => scoresOf(rules, first, second);
    for (const level of LEVELS) {
      const gapsWith = (allowance: SelfPlay | number): string => {
        const ladder = { levels: levels(level), scores, allowance, games: Math.max(...marks) };
        const runs = Array.from({ length: ladders }, (_, seed) => simulateGaps(ladder, seed + 1000));
        const gaps = marks.map((mark) => runs.map((run) => run[mark - 1] as number));
        return `${gaps.map((each) => Math.round(mean(each))).join(", ")} (±${Math.round(errorOf(gaps.at(-1) ?? []))})`;
      };
      const percent = Math.round(100 * mean(scores(level, level)));
      report`  level ${level}, where moving first scores ${percent}%: fixed ${gapsWith(fixed)}; estimated ${gapsWith(selfPlayOf(rules) as SelfPlay)}`;
    }
  }
}

/** The standard error of the mean. */
function errorOf(values: readonly number[]): number {
  const centre = mean(values);
  return Math.sqrt(mean(values.map((value) => (value - centre) ** 2)) / (values.length - 1));
}
