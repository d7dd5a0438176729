import { DAY, MINUTE, SECOND } from "../../src/club/club.js";
import { withTimeBack } from "../../src/club/games/pauses.js";
import { newGameRow } from "../../src/club/games/start.js";
import { afterMove, flagFall } from "../../src/club/games/turns.js";
import { seededRandom } from "../../src/engine/random.js";
import { play, replay } from "../../src/kalah/game.js";
import { DEFAULT_RULES } from "../../src/kalah/rules.js";
import { FORMATS } from "../../src/pairing/formats.js";
import { awaitedAtRollCall, planStep, takesLateEntry } from "../../src/pairing/plan.js";
import { tableOf } from "../../src/pairing/table.js";

// Plays a tournament without a database. The rules of pairing, and those of a game's first moves, are the real ones.

const START = Date.parse("2030-05-01T12:00:00Z");
const BLITZ = { clockMs: 3 * MINUTE, incrementMs: 2 * SECOND };
const LENGTHS = { arena: 15 * MINUTE, league: 30 * DAY };

export const idsOf = (count) => Array.from({ length: count }, (_, index) => `p${index}`);
export const entryOf = (playerId, changes = {}) => ({
  playerId,
  status: "playing",
  statusAt: null,
  late: false,
  answeredAt: null,
  ...changes,
});

export function progressOf(name, ids, { twice = false, asked = null } = {}) {
  const clock = name === "league" ? { clockMs: DAY, incrementMs: null } : BLITZ;
  return {
    ...{ clock, twice, rounds: FORMATS[name].rounds(ids.length, asked), round: 0 },
    ...{ startedAt: START, endsAt: LENGTHS[name] ? START + LENGTHS[name] : null },
    ...{
      outages: [],
      recalledAt: null,
      closed: false,
      rollCallEndsAt: null,
      noShowMs: FORMATS[name].noShowMs(clock),
    },
    ...{ entrants: ids.map((id) => entryOf(id)), games: [], byes: [] },
  };
}

export class Simulation {
  now = START;
  /** What is still to happen, as [time, action]. */
  agenda = [];
  /** Who has made a move, and each forfeit with how long its player had the board. */
  moved = new Set();
  forfeits = [];
  mostAtOnce = 0;

  /** `comes` says whether a player moves on a new board, and `decide` gives a game's outcome. */
  constructor(
    name,
    ids,
    { seed = 1, comes = () => true, decide = undefined, outages = false, ...options } = {},
  ) {
    this.random = seededRandom(seed);
    this.decide = decide ?? (() => this.pick(["first", "first", "second", "draw"]));
    Object.assign(this, {
      name,
      format: FORMATS[name],
      comes,
      outages,
      progress: progressOf(name, ids, options),
    });
    this.gameMs = name === "league" ? 4 * DAY : 2 * MINUTE;
  }

  pick(values) {
    return values[Math.floor(this.random() * values.length)];
  }

  after(ms, action) {
    this.agenda.push([this.now + Math.round(ms), action]);
  }

  setStatus(playerId, status) {
    const entry = this.progress.entrants.find((each) => each.playerId === playerId);
    if (entry && entry.status !== "removed" && !this.progress.closed)
      Object.assign(entry, { status, statusAt: this.now });
  }

  join(playerId) {
    if (!this.progress.closed && takesLateEntry(this.format, this.progress, this.now))
      this.progress.entrants.push(entryOf(playerId, { late: true, statusAt: this.now }));
  }

  voidGame() {
    const game = this.pick(this.progress.games.filter(({ outcome }) => outcome !== null));
    if (game) game.outcome = null;
  }

  /** Returns the final table. */
  run() {
    const { progress, format } = this;
    for (let steps = 0; steps < 10_000; steps++) {
      const plan = planStep(format, progress, this.now);
      for (const id of plan.absentIds) this.setStatus(id, "absent");
      progress.round = plan.round ?? progress.round;
      progress.byes.push(...(plan.byes ?? []));
      for (const pairing of plan.pairings ?? []) this.start(pairing);
      if (plan.over) return tableOf(format, Object.assign(progress, { closed: true }));
      if (plan.rollCallEndsAt && !progress.closed) this.callRoll(plan.rollCallEndsAt);
      this.now = Math.min(plan.dueAt ?? Infinity, ...this.agenda.map(([at]) => at));
      if (this.now === Infinity) throw new Error("The tournament is stuck.");
      const due = this.agenda.filter(([at]) => at <= this.now);
      this.agenda = this.agenda.filter(([at]) => at > this.now);
      for (const [, action] of due) action();
    }
    throw new Error("The tournament does not end.");
  }

  callRoll(rollCallEndsAt) {
    const { progress } = this;
    Object.assign(progress, { closed: true, rollCallEndsAt });
    for (const id of awaitedAtRollCall(this.format, progress).filter((each) => this.comes(each)))
      this.after(SECOND, () =>
        Object.assign(
          progress.entrants.find(({ playerId }) => playerId === id),
          { answeredAt: this.now },
        ),
      );
  }

  start(pairing) {
    const { progress } = this;
    const game = {
      ...pairing,
      id: String(progress.games.length),
      startedAt: this.now,
      endedAt: null,
      outcome: null,
      movers: 0,
      noShowId: null,
      toClaim: false,
    };
    progress.games.push(game);
    for (const id of [game.firstId, game.secondId]) {
      const running = progress.games.filter(
        (each) => each.endedAt === null && [each.firstId, each.secondId].includes(id),
      );
      this.mostAtOnce = Math.max(this.mostAtOnce, running.length);
    }
    const { at, ...ending } = this.firstMoves(game);
    const playedMs = ending.noShowId ? 0 : this.gameMs * (0.2 + this.random());
    // A league's games are decided at its end date.
    const endsAt = Math.min(at + playedMs, this.name === "league" ? progress.endsAt : Infinity);
    const result = endsAt < at ? { movers: 0 } : { outcome: this.decide(game), ...ending };
    this.after(endsAt - this.now, () => {
      Object.assign(game, result, { endedAt: this.now });
      for (const id of [game.firstId, game.secondId].slice(0, game.movers)) this.moved.add(id);
    });
  }

  /** Each player's board may be late. They then move within the limit, or never. */
  firstMoves(game) {
    const { clock, noShowMs } = this.progress;
    const terms = { rules: DEFAULT_RULES, startPosition: null, ...clock };
    let record = {
      ...newGameRow({ ...game, ...terms, tournamentId: "t", format: this.name }, this.now),
      game: replay(terms),
    };
    let at = this.now;
    for (const [movers, side] of ["first", "second"].entries()) {
      const id = game[`${side}Id`];
      const shownAt = at + (this.outages ? this.pick([0, 0, 0, 12 * SECOND, 2.5 * noShowMs]) : 0);
      const comes = this.comes(id);
      const movesAt = comes ? shownAt + Math.round(this.random() ** 4 * (noShowMs - 1)) : Infinity;
      // The game is looked at when its deadline comes, when its board arrives, and at the move.
      while (at < movesAt || record.pausedAt !== null) {
        at = Math.min(record.deadline, record.pausedAt === null ? movesAt : shownAt);
        record = withTimeBack(record, at);
        if (at >= shownAt) record = { ...record, pausedAt: null };
        const flag = flagFall(record, at);
        if (!flag) continue;
        this.forfeits.push({ comes, seenMs: at - shownAt });
        return {
          at,
          movers,
          outcome: flag.outcome,
          noShowId: flag.endReason === "forfeit" ? id : null,
          toClaim: movers === 0,
        };
      }
      record = {
        ...record,
        ...afterMove(record, side, play(record.game, side === "first" ? "A" : "a").value, at),
      };
    }
    return { at, movers: 2 };
  }
}
