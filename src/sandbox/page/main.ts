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
const input = byId<HTMLInputElement>("line");
const messageList = byId("messages");
const viewing = { userId: "", channelId: "" };
/** Unchanged messages keep their elements, so that a redraw does not replace a button in the middle of a click. */
let drawn = new Map<string, HTMLElement>();
let suggested: Suggestion[] = [];
let lastSent = "";

function send(act: PlayerAction): void {
  socket.send(JSON.stringify({ ...viewing, ...act }));
}

function changeView(change: Partial<typeof viewing>): void {
  Object.assign(viewing, change);
  send({ act: "look" });
}

function drawTabs(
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
  drawTabs("people", people, viewing.userId, (userId) => changeView({ userId }));
  const places = channels.map(({ id, name, guildId }) => ({ id, name: `${guildId ? "#" : "@"} ${name}` }));
  drawTabs("channels", places, channelId, (id) => changeView({ channelId: id }));

  const names = { users, channels, open: (id: string) => changeView({ channelId: id }) };
  const shouldScroll =
    messages.length !== drawn.size ||
    messageList.scrollHeight - messageList.scrollTop - messageList.clientHeight < 80;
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
  messageList.replaceChildren(byId("welcome"), ...drawn.values());
  if (shouldScroll) messageList.scrollTop = messageList.scrollHeight;
}

function setInput(line: string): void {
  input.value = line;
  input.focus();
  byId("problem").textContent = "";
  if (line.startsWith("/")) send({ act: "suggest", line });
  else showSuggestions([]);
}

function showSuggestions(suggestions: Suggestion[]): void {
  suggested = suggestions;
  const buttons = suggestions.map(({ label, about, line }) =>
    element(
      "button",
      { type: "button", onclick: () => setInput(line) },
      element("strong", {}, label),
      element("span", {}, about),
    ),
  );
  byId("suggestions").replaceChildren(...buttons);
}

function submit(): void {
  lastSent = input.value;
  if (lastSent.trim()) send({ act: "send", line: lastSent });
  setInput("");
}

socket.onopen = () => changeView({});
socket.onclose = () => {
  byId("problem").textContent = "The demo has stopped. Start it again, and reload this page.";
};
socket.onmessage = ({ data }) => {
  const update = JSON.parse(data) as ToPage;
  if (update.show === "world") showWorld(update);
  else if (update.show === "suggestions" && update.line === input.value) showSuggestions(update.suggestions);
  else if (update.show === "problem") {
    byId("problem").textContent = update.text;
    input.value ||= lastSent;
  }
};

input.oninput = () => setInput(input.value);
input.onkeydown = (event) => {
  if (event.key === "Escape") showSuggestions([]);
  if (event.key !== "Tab" || !suggested[0]) return;
  event.preventDefault();
  setInput(suggested[0].line);
};
byId("composer").onsubmit = (event) => {
  event.preventDefault();
  submit();
};
for (const example of document.querySelectorAll<HTMLElement>("#welcome button")) {
  example.onclick = () => {
    input.value = example.textContent ?? "";
    submit();
  };
}
byId("theme").onclick = () => document.body.classList.toggle("light");
setInterval(() => {
  for (const time of document.querySelectorAll<HTMLTimeElement>("time.relative"))
    time.textContent = relativeTime(Number(time.dateTime));
}, 1000);
