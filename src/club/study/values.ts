import { setTimeout as sleep } from "node:timers/promises";
import { housesOf, seedsInPlay } from "../../engine/houses.js";
import type { LinesTask } from "../../engine/lines.js";
import type { Engine } from "../../engine/pool.js";
import type { Findings, MoveValue } from "../../engine/study.js";
import { type Game, type Move, playAll } from "../../kalah/game.js";
import { formatPosition } from "../../kalah/notation.js";
import type { Lines } from "../../kalah/reasons/reasons.js";
import { RULE_KEYS } from "../../kalah/rules.js";
import { type Club, type Person, SECOND } from "../club.js";
import { inTurn } from "../limits/costly.js";
import { upsertPlayer } from "../players/players.js";
import { type Guard, guardFor, type Spoiled } from "./guard.js";

export type { Findings, MoveValue };

/** Why a search gave nothing, or why nothing may be shown. */
interface Hitch {
  readonly code: "allowance" | "busy" | "failed" | Spoiled;
  /** When the allowance has room for another search. */
  readonly until?: number;
}

const BUSY: Hitch = { code: "busy" };

/** What the engine has to say of a position. It may have earlier findings although this search had a hitch. */
export interface Appraisal {
  readonly findings: Findings | null;
  readonly hitch: Hitch | null;
  /** Whether another search could add anything. */
  readonly canDeepen: boolean;
}

const FIRST_SEARCH_MS = 400;
const DEEPER_SEARCH_MS = SECOND;
/** A click waits this long, which lets a slow host start a worker. A later answer serves the next click. */
const MAX_WAIT = 3 * SECOND;
const LINES_MS = 200;
/** A board is of use without its lines, so they are waited for less. */
const MAX_LINES_WAIT = SECOND;
/** With more seeds in play than this, no number of clicks would reach a proof. */
const PROVABLE_SEEDS = 48;
const MAX_REMEMBERED = 2000;

interface Entry {
  findings: Findings | null;
  deepened: boolean;
  /** A second tap waits for the first one's search, and is not charged. */
  running: { readonly playerId: string; readonly hitch: Promise<Hitch | null> } | null;
  /** By the two moves that they compare. Kept, so that Show me plays out what the board said. */
  readonly lines: Record<string, Promise<Lines | null> | undefined>;
}

const memories = new WeakMap<Engine, Map<string, Entry>>();

/** Findings are remembered, so that going back, flipping and copying a board cost nothing. */
function entryFor(engine: Engine, { rules, position, stage }: Game): Entry {
  const memory = memories.get(engine) ?? new Map<string, Entry>();
  memories.set(engine, memory);
  const key = [...RULE_KEYS.map((name) => rules[name]), formatPosition(position), stage].join();
  const entry = memory.get(key) ?? { findings: null, deepened: false, running: null, lines: {} };
  // The entry is set anew, so that the map's first key is the one that has gone unused longest.
  memory.delete(key);
  memory.set(key, entry);
  if (memory.size > MAX_REMEMBERED) memory.delete(memory.keys().next().value as string);
  return entry;
}

function isProvable({ position }: Game): boolean {
  return seedsInPlay(housesOf(position, "south")) <= PROVABLE_SEEDS;
}

function canDeepen({ findings, deepened }: Entry, game: Game): boolean {
  return Boolean(findings?.moves.some(({ exact }) => !exact)) && (!deepened || isProvable(game));
}

async function search(club: Club, person: Person, game: Game, entry: Entry): Promise<Hitch | null> {
  const known = entry.findings ?? undefined;
  const ms = known ? DEEPER_SEARCH_MS : FIRST_SEARCH_MS;
  await upsertPlayer(club.db, person, null);
  // The first deeper search improves the estimates, and later ones go all out for proofs.
  const goal = entry.deepened ? "proof" : "value";
  const found = await inTurn(club, person.id, { uses: "engine", ms, optional: true }, () =>
    club.engine.study({ game, ms, known, goal }).catch(() => null),
  );
  if (!found.ok)
    return found.error.code === "allowance" ? { code: "allowance", until: found.error.until } : BUSY;
  if (!found.value) return { code: "failed" };
  Object.assign(entry, { findings: found.value, deepened: known !== undefined });
  return null;
}

/** The line up to the first guarded position, whose best move it would give away. */
function unguarded(game: Game, line: readonly Move[], guard: Guard): readonly Move[] {
  const end = line.findIndex((_, made) => guard(playAll(game, line.slice(0, made)), "values"));
  return end < 0 ? line : line.slice(0, end);
}

function withheld(guard: Guard, game: Game): Appraisal | null {
  const code = guard(game, "values");
  return code && { findings: null, hitch: { code }, canDeepen: false };
}

/** What the guard leaves of an appraisal. */
export function guarded(guard: Guard, game: Game, { findings, ...rest }: Appraisal): Appraisal {
  const shown = findings && { ...findings, line: unguarded(game, findings.line, guard) };
  return withheld(guard, game) ?? { findings: shown, ...rest };
}

/** The game must not be over. Never waits long, and never fails for the engine's sake. */
export async function valuesOf(
  club: Club,
  person: Person,
  game: Game,
  { deeper, serverId = null }: { deeper: boolean; serverId?: string | null },
): Promise<Appraisal> {
  let guard = await guardFor(club, person.id, serverId);
  const refused = withheld(guard, game);
  if (refused) return refused;
  const entry = entryFor(club.engine, game);
  let hitch: Hitch | null = null;
  if (!entry.findings || (deeper && canDeepen(entry, game))) {
    entry.running ??= {
      playerId: person.id,
      hitch: search(club, person, game, entry).finally(() => {
        entry.running = null;
      }),
    };
    const { running } = entry;
    hitch = await Promise.race([running.hitch, sleep(MAX_WAIT, BUSY, { ref: false })]);
    // The search that this click waited for was refused for somebody else's allowance, not this person's.
    if (hitch?.code === "allowance" && running.playerId !== person.id) hitch = BUSY;
    guard = await guardFor(club, person.id, serverId);
  }
  return guarded(guard, game, { findings: entry.findings, hitch, canDeepen: canDeepen(entry, game) });
}

/**
 * The lines after two moves, or null if the engine has no time for them. They are looked for anew once both moves'
 * values are `proven`. The caller must ask the guard.
 */
export function linesOf(
  club: Club,
  person: Person,
  { proven, ...task }: Omit<LinesTask, "ms"> & { proven: boolean },
): Promise<Lines | null> {
  const { lines } = entryFor(club.engine, task.game);
  const key = [task.played, task.better, proven].join();
  const find = async (): Promise<Lines | null> => {
    await upsertPlayer(club.db, person, null);
    const found = await inTurn(club, person.id, { uses: "engine", ms: LINES_MS, optional: true }, () =>
      club.engine.lines({ ...task, ms: LINES_MS }),
    );
    return found.ok ? found.value : null;
  };
  const forget = (): null => {
    lines[key] = undefined;
    return null;
  };
  lines[key] ??= find().then((found) => found ?? forget(), forget);
  return Promise.race([lines[key], sleep(MAX_LINES_WAIT, null, { ref: false })]);
}
