import type { Channel, Component, Role, ShownMessage, User } from "../types.js";
import { element } from "./dom.js";

/** A message, with all that is needed to draw it. */
export interface MessageScene {
  readonly message: ShownMessage;
  readonly users: readonly User[];
  readonly channels: readonly Channel[];
  readonly roles: readonly Role[];
  open(channelId: string): void;
  use(customId: string, values: string[]): void;
}

type Rule = readonly [pattern: string, draw: (inner: string, scene: MessageScene) => Node | string];

function time(stamp: string, { message }: MessageScene): Node | string {
  const words = message.times[stamp];
  if (!words) return stamp;
  const date = new Date(Number.parseInt(stamp.slice("<t:".length), 10) * 1000);
  const drawn = element("time", { dateTime: date.toISOString() }, words);
  drawn.dataset.stamp = stamp;
  return drawn;
}

export function refreshTimes(article: HTMLElement, { times }: ShownMessage): void {
  for (const drawn of article.querySelectorAll("time")) {
    const words = times[drawn.dataset.stamp ?? ""] ?? "";
    if (drawn.textContent !== words) drawn.textContent = words;
  }
}

export function channelLink(id: string, { channels, open }: MessageScene, ...words: (Node | string)[]): Node {
  const onclick = (event: Event): void => {
    event.preventDefault();
    open(id);
  };
  if (words.length > 0) return element("a", { href: "#", onclick }, ...words);
  const name = channels.find((each) => each.id === id)?.name ?? "unknown";
  return element("a", { className: "mention", href: "#", onclick }, `#${name}`);
}

/** Draws `[words](address)`. Only links to the demo's own channels work, and any other stays text. */
function maskedLink(link: string, scene: MessageScene): Node {
  const split = link.lastIndexOf("](");
  const words = inline(link.slice(1, split), scene);
  const channelId = /discord\.com\/channels\/[@\w]+\/(\d+)/.exec(link.slice(split))?.[1];
  return channelId ? channelLink(channelId, scene, ...words) : element("span", {}, ...words);
}

function mention(name: string): HTMLElement {
  return element("span", { className: "mention" }, `@${name}`);
}

function userMention(id: string, { users }: MessageScene): Node {
  const drawn = mention(users.find((user) => user.id === id)?.name ?? "unknown");
  drawn.dataset.id = id;
  return drawn;
}

export function drawEmoji({ id, name = "" }: NonNullable<Component["emoji"]>): HTMLElement {
  if (id) return element("img", { className: "emoji", alt: name, src: `/emojis/${id}` });
  return element("span", { className: "emoji" }, name);
}

function emphasis(fence: string, tag: "strong" | "u" | "s" | "em"): Rule {
  return [
    String.raw`${fence}((?:\\.|[^\\])+?)${fence}`,
    (inner, scene) => element(tag, {}, ...inline(inner, scene)),
  ];
}

/** Each pattern must have exactly one capture group, because `inline` finds the rule by the group's index. */
const RULES: readonly Rule[] = [
  [String.raw`\\([^\w\s]|_)`, (character) => character],
  ["`([^`]+)`", (code) => element("code", {}, code)],
  [String.raw`<a?:(\w+:\d+)>`, (emoji) => drawEmoji({ name: emoji.split(":")[0], id: emoji.split(":")[1] })],
  [String.raw`<@(\d+)>`, userMention],
  [
    String.raw`<@&(\d+)>`,
    (id, { roles }) => mention(roles.find((role) => role.id === id)?.name ?? "unknown-role"),
  ],
  [String.raw`(\[(?:\\.|[^\\[\]])+\]\(<?https://[^)\s]+\))`, maskedLink],
  // A link in angle brackets is shown without them, as plain text, since the demo links to no other site.
  [String.raw`<(https://[^>\s]+)>`, (link) => link],
  [String.raw`<#(\d+)>`, channelLink],
  [String.raw`https://discord\.com/channels/[@\w]+/(\d+)[/\d]*`, channelLink],
  [String.raw`(<t:\d+(?::\w)?>)`, time],
  emphasis(String.raw`\*\*`, "strong"),
  emphasis(String.raw`\*`, "em"),
  emphasis("__", "u"),
  emphasis("~~", "s"),
  [
    String.raw`(\d\ufe0f\u20e3|\p{Emoji_Presentation}|\p{Extended_Pictographic}\ufe0f)`,
    (name) => drawEmoji({ name }),
  ],
];
const ANY_RULE = new RegExp(RULES.map(([pattern]) => pattern).join("|"), "gu");

function inline(text: string, scene: MessageScene): (Node | string)[] {
  const parts: (Node | string)[] = [];
  let done = 0;
  for (const match of text.matchAll(ANY_RULE)) {
    const rule = match.slice(1).findIndex((group) => group !== undefined);
    parts.push(text.slice(done, match.index), RULES[rule]?.[1](match[rule + 1] ?? "", scene) ?? "");
    done = match.index + match[0].length;
  }
  return [...parts, text.slice(done)];
}

const LINE_KINDS = [
  ["# ", "h1", "line"],
  ["## ", "h2", "line"],
  ["### ", "h3", "line"],
  ["-# ", "div", "line small"],
  ["- ", "div", "line item"],
  ["> ", "blockquote", "line"],
] as const;

function drawLine(line: string, scene: MessageScene): Node {
  const [prefix, tag, className] =
    LINE_KINDS.find(([start]) => line.startsWith(start)) ?? (["", "div", "line"] as const);
  return element(tag, { className }, ...inline(line.slice(prefix.length), scene));
}

/** Renders the part of Discord's markup that the bot uses. */
export function markup(text: string, scene: MessageScene): Node[] {
  return text.split(/\n?```(?:\w+\n)?/).flatMap((block, index): Node[] => {
    if (index % 2 === 1) return [element("pre", {}, block)];
    return (block ? block.split("\n") : []).map((line) => drawLine(line, scene));
  });
}
