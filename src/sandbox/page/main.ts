import type { FromPage, Suggestion, ToPage } from "../types.js";
import { byId, element } from "./dom.js";
import { relativeTime } from "./markup.js";
import { drawMessage } from "./message.js";

type PlayerAction = FromPage extends infer Each
  ? Each extends FromPage
    ? Omit<Each, "userId" | "channelId">
    : never
  : never;

const socket = new WebSocket(`ws://${location.host}`);
const box = byId<HTMLInputElement>("line");
const log = byId("messages");
const viewing = { userId: "", channelId: "" };
/** Redrawing only what has changed keeps a click from landing on a button that has just been replaced. */
let drawn = new Map<string, HTMLElement>();
let suggested: Suggestion[] = [];
let lastSent = "";

function send(act: PlayerAction): void {
  socket.send(JSON.stringify({ ...viewing, ...act }));
}

function look(change: Partial<typeof viewing>): void {
  Object.assign(viewing, change);
  send({ act: "look" });
}

function tabs(
  id: string,
  choices: { id: string; name: string }[],
  chosen: string,
  pick: (id: string) => void,
): void {
  const buttons = choices.map((choice) =>
    element(
      "button",
      { ariaPressed: String(choice.id === chosen), onclick: () => pick(choice.id) },
      choice.name,
    ),
  );
  byId(id).replaceChildren(...buttons);
}

function showWorld({ users, channels, channelId, messages }: Extract<ToPage, { show: "world" }>): void {
  const people = users.filter(({ bot }) => !bot);
  Object.assign(viewing, { channelId, userId: viewing.userId || people[0]?.id });
  tabs("people", people, viewing.userId, (userId) => look({ userId }));
  const places = channels.map(({ id, name, guildId }) => ({ id, name: `${guildId ? "#" : "@"} ${name}` }));
  tabs("channels", places, channelId, (id) => look({ channelId: id }));

  const names = { users, channels, open: (id: string) => look({ channelId: id }) };
  const grew = messages.length !== drawn.size || log.scrollHeight - log.scrollTop - log.clientHeight < 80;
  drawn = new Map(
    messages.map((message) => {
      const key = JSON.stringify([message, channels.length]);
      return [
        key,
        drawn.get(key) ??
          drawMessage(message, names, ({ id }, customId, values) =>
            send({ act: "use", messageId: id, customId, values }),
          ),
      ];
    }),
  );
  log.replaceChildren(byId("welcome"), ...drawn.values());
  if (grew) log.scrollTop = log.scrollHeight;
}

function type(line: string): void {
  box.value = line;
  box.focus();
  byId("problem").textContent = "";
  if (line.startsWith("/")) send({ act: "suggest", line });
  else showSuggestions([]);
}

function showSuggestions(suggestions: Suggestion[]): void {
  suggested = suggestions;
  const buttons = suggestions.map(({ label, about, line }) =>
    element(
      "button",
      { type: "button", onclick: () => type(line) },
      element("strong", {}, label),
      element("span", {}, about),
    ),
  );
  byId("suggestions").replaceChildren(...buttons);
}

function submit(): void {
  lastSent = box.value;
  if (lastSent.trim()) send({ act: "send", line: lastSent });
  type("");
}

socket.onopen = () => look({});
socket.onclose = () => {
  byId("problem").textContent = "The demo has stopped. Start it again, and reload this page.";
};
socket.onmessage = ({ data }) => {
  const news = JSON.parse(data) as ToPage;
  if (news.show === "world") showWorld(news);
  else if (news.show === "suggestions" && news.line === box.value) showSuggestions(news.suggestions);
  else if (news.show === "problem") {
    byId("problem").textContent = news.text;
    box.value ||= lastSent;
  }
};

box.oninput = () => type(box.value);
box.onkeydown = (event) => {
  if (event.key === "Escape") showSuggestions([]);
  if (event.key !== "Tab" || !suggested[0]) return;
  event.preventDefault();
  type(suggested[0].line);
};
byId("composer").onsubmit = (event) => {
  event.preventDefault();
  submit();
};
for (const example of document.querySelectorAll<HTMLElement>("#welcome button")) {
  example.onclick = () => {
    box.value = example.textContent ?? "";
    submit();
  };
}
byId("theme").onclick = () => document.body.classList.toggle("light");
setInterval(() => {
  for (const time of document.querySelectorAll<HTMLTimeElement>("time.relative"))
    time.textContent = relativeTime(Number(time.dateTime));
}, 1000);
