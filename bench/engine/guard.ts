// How often the guard stands in an honest player's way, and how much help a relay still gets.
import {
  atLevel,
  COMPUTER,
  DEALT,
  PEOPLE,
  type Program,
  playedToEnd,
  typicalStart,
} from "../../scripts/typical-games.js";
import { allPuzzles, puzzleGame } from "../../src/club/puzzles/collection.js";
import { type Guard, guardOf } from "../../src/club/study/guard.js";
import { moversHouses, type Reach } from "../../src/club/study/nearby.js";
import { PARKED_AFTER, RatedGames, STRANGERS_REACH } from "../../src/club/study/rated-games.js";
import { chooseBySkill, TOP_LEVEL } from "../../src/engine/levels.js";
import { playedOut } from "../../src/engine/opening.js";
import { pick, seededRandom } from "../../src/engine/random.js";
import type { Seat } from "../../src/kalah/board.js";
import { winnerOf } from "../../src/kalah/ending.js";
import { type Game, legalMoves, replay } from "../../src/kalah/game.js";
import { formatMoves } from "../../src/kalah/notation.js";
import { statesOf } from "../../src/kalah/states.js";
import { mean, report } from "../figures.js";

const NOW = Date.UTC(2030, 0);
const RUNNING = 1000;
/** Each figure is the mean over this many sets of running games. */
const CROWDS = 10;

type Random = () => number;

/** Programs that scripts/common-positions.ts has never seen, to show whether its list holds for other players. */
const UNSEEN: readonly Program[] = [1, 3, 4, 6].map(
  (moves) => (game, random) =>
    chooseBySkill(playedOut(game), { moves, evaluates: false, noise: 1.5 }, null, random),
);

/** A rated game at any of its moves. */
export function runningGame(random: Random, people: readonly Program[] = PEOPLE): Game {
  const game = playedToEnd(
    typicalStart(DEALT.rated, random),
    pick(people, random),
    pick(people, random),
    random,
  );
  return replay(game, formatMoves(game).slice(0, Math.floor(random() * game.history.length)));
}

interface Practice {
  readonly positions: readonly Game[];
  /** The positions in which the computer has a choice. */
  readonly computers: readonly Game[];
  readonly dealt: boolean;
}

function practiceGame(random: Random, people: readonly Program[], levels: readonly Program[]): Practice {
  const [person, computer, seat] = [
    pick(people, random),
    pick(levels, random),
    pick(["south", "north"], random),
  ];
  const [south, north] = seat === "south" ? [computer, person] : [person, computer];
  const game = playedToEnd(typicalStart(DEALT.practice, random), south, north, random);
  const positions = statesOf(game).slice(0, -1);
  const computers = positions.filter((each) => each.position.turn === seat && legalMoves(each).length > 1);
  return { positions, computers, dealt: game.startPosition !== null };
}

function add(rated: RatedGames, key: string, game: Game, turnStartedAt: number = NOW): RatedGames {
  rated.add(key, { ...game, moves: formatMoves(game), turnStartedAt });
  return rated;
}

function crowdOf(games: readonly Game[], reach: Reach = STRANGERS_REACH): RatedGames {
  return games.reduce((rated, game, index) => add(rated, String(index), game), new RatedGames(reach));
}

/** A stranger's guard for each of several crowds. */
function strangersGuards(running: readonly Game[], size: number, reach?: Reach): Guard[] {
  return Array.from({ length: Math.min(CROWDS, running.length / size) }, (_, index) =>
    guardOf([], crowdOf(running.slice(index * size, (index + 1) * size), reach), NOW),
  );
}

function touched(guard: Guard, practice: readonly Practice[]): number {
  return 100 * mean(practice.map(({ computers }) => Number(computers.some((game) => guard(game, "move")))));
}

function refusals(name: string, guards: readonly Guard[], practice: readonly Practice[]): void {
  const positions = practice.flatMap((each) => each.positions);
  const computers = new Set(practice.flatMap((each) => each.computers));
  const counts = guards.map((guard) => {
    const studies = positions.filter((game) => guard(game, "values"));
    // A move is refused only where values are too.
    const hints = new Set(studies.filter((game) => guard(game, "move")));
    return {
      studies: studies.length / positions.length,
      hints: hints.size / positions.length,
      moves: [...hints].filter((game) => computers.has(game)).length / computers.size,
      games: mean(practice.map((each) => Number(each.computers.some((game) => hints.has(game))))),
    };
  });
  const share = (key: keyof (typeof counts)[number]): number => mean(counts.map((each) => each[key]));
  report`${name}: of 1,000 positions ${1000 * share("moves")} computer's moves, ${1000 * share("hints")} hints, ${1000 * share("studies")} studies or reviews; ${100 * share("games")}% of games have a random move`;
}

/** Level 3 plays level 4, and takes level 6's move wherever the guard allows that. */
function relay(name: string, guardIn: (game: Game) => Guard, games: number): void {
  const random = seededRandom(3);
  const helped: number[] = [];
  const cheat: Program = (game) => {
    const isHelped = !guardIn(game)(game, "move");
    if (legalMoves(game).length > 1) helped.push(Number(isHelped));
    return (isHelped ? atLevel(TOP_LEVEL, 5) : atLevel(3))(game, random);
  };
  const scores = Array.from({ length: games }, (_, index) => {
    const seat: Seat = index % 2 === 0 ? "south" : "north";
    const [south, north] = seat === "south" ? [cheat, atLevel(4)] : [atLevel(4), cheat];
    const winner = winnerOf(playedToEnd(typicalStart(DEALT.rated, random), south, north, random).position);
    return winner === "draw" ? 0.5 : Number(winner === seat);
  });
  report`a relay, ${name}: helped in ${100 * mean(helped)}% of choices, and scores ${100 * mean(scores)}%`;
}

/** Tries a lone game in each of the positions that practice comes to most often. */
function parking(practice: readonly Practice[]): void {
  const visits = new Map<string, { game: Game; count: number }>();
  for (const game of practice.flatMap(({ positions }) => positions)) {
    const key = moversHouses(game).join();
    visits.set(key, { game, count: (visits.get(key)?.count ?? 0) + 1 });
  }
  const popular = [...visits.values()].sort((a, b) => b.count - a.count).slice(0, 60);
  const worst = (since: number): number =>
    Math.max(
      ...popular.map(({ game }) =>
        touched(guardOf([], add(new RatedGames(), "", game, since), NOW), practice),
      ),
    );
  report`the worst place for a lone game: ${worst(NOW)}% of practice games have a random move, and ${worst(NOW - PARKED_AFTER)}% once it is parked`;
}

export async function guard({ games }: { games: number }): Promise<void> {
  const random = seededRandom(2);
  const many = <T>(length: number, make: () => T): T[] => Array.from({ length }, make);
  const running = many(RUNNING * CROWDS, () => runningGame(random));
  const practice = many(games * 15, () => practiceGame(random, PEOPLE, COMPUTER));
  const guards = strangersGuards(running, RUNNING);
  refusals("1,000 running", guards, practice);
  refusals(
    "  only dealt practice",
    guards,
    practice.filter(({ dealt }) => dealt),
  );
  refusals(
    "  only against level 6, searching longer",
    guards,
    many(games * 3, () => practiceGame(random, PEOPLE, [atLevel(TOP_LEVEL, 20)])),
  );
  refusals(
    "  other programs on both sides",
    strangersGuards(
      many(RUNNING * 3, () => runningGame(random, UNSEEN)),
      RUNNING,
    ),
    many(games * 10, () => practiceGame(random, UNSEEN, COMPUTER)),
  );
  for (const [moves, turns] of [
    [0, 0],
    [1, 1],
    [3, 1],
    [2, 2],
  ] as const)
    refusals(
      `  reach of ${moves} moves or ${turns} turns`,
      strangersGuards(running, RUNNING, { ...STRANGERS_REACH, moves, turns }),
      practice,
    );
  for (const size of [3, 10, 100, 10_000])
    refusals(`${size} running`, strangersGuards(running, size), practice.slice(0, games * 5));
  refusals(
    "one's own game",
    running.slice(0, 50).map((game) => guardOf([game], new RatedGames(), NOW)),
    practice.slice(0, games),
  );
  const puzzles = allPuzzles().map((puzzle) => puzzleGame(puzzle, 0));
  report`puzzles whose study is refused: ${mean(guards.map((each) => puzzles.filter((game) => each(game, "values")).length))} of ${puzzles.length}`;
  parking(practice.slice(0, games * 2));

  const among = (size: number): ((game: Game) => RatedGames) => {
    const rated = crowdOf(running.slice(0, size - 1));
    return (game) => add(rated, "relayed", game);
  };
  relay("with no guard", () => () => null, games * 3);
  relay("with no help", () => () => "own-game", games * 3);
  relay("by the player", (game) => guardOf([game], new RatedGames(), NOW), games * 3);
  for (const size of [1, 100, RUNNING]) {
    const ratedWith = among(size);
    relay(`by a second account, ${size} running`, (game) => guardOf([], ratedWith(game), NOW), games * 3);
  }
}
