import { fail, type Result, succeed } from "./result.js";

/** A number, or one other character. */
export interface Token {
  readonly text: string;
  /** The separators between this token and the next. */
  readonly gap: string;
}

export interface MoveToken {
  readonly text: string;
  /** The turn number before this move, if its dots mark the second player's part of a turn, as in `1... b`. */
  readonly reply: string | null;
}

/** A number that may be a move or a turn number, or a turn number that is out of order. */
export type TurnNumberProblem = { readonly code: "turn-number"; readonly text: string };

const SEPARATOR = String.raw`\s,;:.·/|>→_!?\-`;
const TOKEN = new RegExp(String.raw`(\d+)(\)?[${SEPARATOR}]*)|([^${SEPARATOR}])([${SEPARATOR}]*)`, "gu");

export function tokensOf(text: string): Token[] {
  return [...text.replace(/\((\d+)\)/g, " $1)").matchAll(TOKEN)].map(([, number, mark, other, gap]) => ({
    text: number ?? other ?? "",
    gap: mark ?? gap ?? "",
  }));
}

export function isNumber({ text }: { readonly text: string }): boolean {
  return /^\d/.test(text);
}

function isMarked(token: Token): boolean {
  return isNumber(token) && /^ ?[.:)]/.test(token.gap);
}

function marksReply({ gap }: Token): boolean {
  return gap.includes("..");
}

function unclear({ text, gap }: Token): Result<never, TurnNumberProblem> {
  return fail({ code: "turn-number", text: text + gap.trim() });
}

/** `fromStart` is for a game at its very first move, whose first turn number can only be 1. */
export function withoutTurnNumbers(
  tokens: readonly Token[],
  lettered: boolean,
  fromStart: boolean,
): Result<MoveToken[], TurnNumberProblem> {
  const turns = lettered ? turnsAmongLetters(tokens, fromStart) : turnsAmongNumbers(tokens, fromStart);
  if (!turns.ok) return turns;
  const isTurn = new Set(turns.value);
  return succeed(
    tokens.flatMap((token, index) => {
      if (isTurn.has(token)) return [];
      const before = tokens[index - 1];
      const isReply = before && isTurn.has(before) && marksReply(before);
      return [{ text: token.text, reply: isReply ? `${before.text}...` : null }];
    }),
  );
}

/** The first turn number that does not follow the one before it by at most `step`. */
function outOfOrder(turns: readonly Token[], step: number): Token | undefined {
  return turns.find((turn, index) => {
    if (index === 0) return false;
    const rise = Number(turn.text) - Number(turns[index - 1]?.text);
    return rise > step || rise < (marksReply(turn) ? 0 : 1);
  });
}

function turnsAmongLetters(tokens: readonly Token[], fromStart: boolean): Result<Token[], TurnNumberProblem> {
  const turns = tokens.filter(isMarked);
  const [first] = turns;
  if (!first) return succeed([]);
  // The first turn number must be 1, unless only that "1." was left out or the text continues a game.
  const begins =
    first === tokens[0]
      ? !fromStart || first.text === "1"
      : first.text === (marksReply(first) ? "1" : "2") && first !== tokens.at(-1);
  const wrong = begins ? outOfOrder(turns, Number.POSITIVE_INFINITY) : first;
  return wrong ? unclear(wrong) : succeed(turns);
}

/**
 * Among numbers, a dot may end a turn number (`1. 3 6 2. 10`) or separate moves (`3.6.10`). An ambiguous text is
 * refused.
 */
function turnsAmongNumbers(tokens: readonly Token[], fromStart: boolean): Result<Token[], TurnNumberProblem> {
  const last = tokens.at(-1);
  const inner = tokens.slice(0, -1);
  const marked = inner.filter(isMarked);
  const [first] = marked;
  if (!first || !last) return last?.gap.startsWith(")") ? unclear(last) : succeed([]);

  const isTight = ({ gap }: Token): boolean => gap === "." || gap === ":";
  const isDot = ({ gap }: Token): boolean => /^ ?[.:]\s?$/.test(gap);
  const mayBegin = first === tokens[0] && (first.text === "1" || !fromStart);
  const allDots = inner.every((token) => isDot(token) || !isNumber(token));
  if (allDots && (marked.length > 1 || !mayBegin)) return succeed([]);
  if (!mayBegin) return marked.every(isTight) ? succeed([]) : unclear(first);

  const alone = marked.length === 1;
  if (first.text === "1" ? alone && isTight(first) : isTight(first) || (alone && allDots))
    return unclear(first);
  const withoutMove = inner.find(
    (token, index) => isMarked(token) && marked.includes(tokens[index + 1] ?? last),
  );
  const dangling = isMarked(last) && Number(last.text) === Number(marked.at(-1)?.text) + 1 ? last : undefined;
  const wrong = outOfOrder(marked, 1) ?? withoutMove ?? dangling;
  return wrong ? unclear(wrong) : succeed(marked);
}
