import type { Channel, User } from "../types.js";
import { element } from "./dom.js";

export interface Names {
  readonly users: readonly User[];
  readonly channels: readonly Channel[];
  open(channelId: string): void;
}

type Rule = readonly [pattern: string, draw: (inner: string, names: Names) => Node | string];

const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
] as const;

export function relativeTime(seconds: number): string {
  const secondsFromNow = seconds - Date.now() / 1000;
  const [unit, size] = UNITS.find(([, each]) => Math.abs(secondsFromNow) >= each * 0.98) ?? UNITS[3];
  return new Intl.RelativeTimeFormat("en").format(Math.round(secondsFromNow / size), unit);
}

function time(inner: string): Node {
  const [seconds = "", style] = inner.split(":");
  const date = new Date(Number(seconds) * 1000);
  if (style === "R")
    return element("time", { className: "relative", dateTime: seconds }, relativeTime(Number(seconds)));
  return element(
    "time",
    {},
    style === "d"
      ? date.toLocaleDateString()
      : date.toLocaleString([], { dateStyle: "long", timeStyle: "short" }),
  );
}

function channelLink(id: string, { channels, open }: Names): Node {
  return element(
    "a",
    { className: "mention", onclick: () => open(id) },
    `#${channels.find((each) => each.id === id)?.name ?? "unknown"}`,
  );
}

/** Each pattern must have exactly one capture group, because `inline` finds the rule by the group's index. */
const RULES: readonly Rule[] = [
  [String.raw`\\([^\w\s]|_)`, (character) => character],
  ["`([^`]+)`", (code) => element("code", {}, code)],
  [
    String.raw`<:(\w+:\d+)>`,
    (emoji) =>
      element("img", { className: "emoji", alt: emoji.split(":")[0], src: `/emojis/${emoji.split(":")[1]}` }),
  ],
  [
    String.raw`<@(\d+)>`,
    (id, { users }) =>
      element(
        "span",
        { className: "mention" },
        `@${users.find((user) => user.id === id)?.name ?? "unknown"}`,
      ),
  ],
  [String.raw`<#(\d+)>`, channelLink],
  [String.raw`https://discord\.com/channels/[@\w]+/(\d+)[/\d]*`, channelLink],
  [String.raw`<t:(\d+:\w)>`, time],
  [String.raw`\*\*((?:\\.|[^\\])+?)\*\*`, (inner, names) => element("strong", {}, ...inline(inner, names))],
  [
    String.raw`(\d\ufe0f\u20e3|\p{Emoji_Presentation}|\p{Extended_Pictographic}\ufe0f)`,
    (emoji) => element("span", { className: "emoji" }, emoji),
  ],
];
const ANY_RULE = new RegExp(RULES.map(([pattern]) => pattern).join("|"), "gu");

function inline(text: string, names: Names): (Node | string)[] {
  const parts: (Node | string)[] = [];
  let done = 0;
  for (const match of text.matchAll(ANY_RULE)) {
    const rule = match.slice(1).findIndex((group) => group !== undefined);
    parts.push(text.slice(done, match.index), RULES[rule]?.[1](match[rule + 1] ?? "", names) ?? "");
    done = match.index + match[0].length;
  }
  return [...parts, text.slice(done)];
}

const LINE_KINDS: Readonly<Record<string, string>> = { "### ": "heading", "-# ": "small", "- ": "item" };

/** Renders the part of Discord's markup that the bot uses. */
export function markup(text: string, names: Names): Node[] {
  return text.split(/\n?```(?:\w+\n)?/).flatMap((block, index): Node[] => {
    if (index % 2 === 1) return [element("pre", {}, block)];
    return (block ? block.split("\n") : []).map((line) => {
      const prefix = Object.keys(LINE_KINDS).find((each) => line.startsWith(each)) ?? "";
      return element(
        "div",
        { className: `line ${LINE_KINDS[prefix] ?? ""}` },
        ...inline(line.slice(prefix.length), names),
      );
    });
  });
}
