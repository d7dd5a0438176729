import type { FromPage, Suggestion, ToPage } from "../types.js";
import { byId, element } from "./dom.js";
import { FormDialog } from "./form.js";
import { openLog, updateLog } from "./log.js";
import type { MessageScene } from "./markup.js";
import { MemberList } from "./members.js";
import { drawTabs } from "./tabs.js";

type PlayerAction = FromPage extends infer Each
  ? Each extends FromPage
    ? Omit<Each, "userId" | "channelId">
    : never
  : never;

const socket = new WebSocket(`ws://${location.host}`);
const input = byId<HTMLInputElement>("line");
const members = new MemberList((name, targetId) => send({ act: "user-command", name, targetId }));
const form = new FormDialog((typed) => send({ act: "submit", typed }));
let viewing = { userId: "", channelId: "" };
let suggested: Suggestion[] = [];
let lastSent = "";

function send(act: PlayerAction): void {
  socket.send(JSON.stringify({ ...viewing, ...act }));
}

function changeView(change: Partial<typeof viewing>): void {
  socket.send(JSON.stringify({ ...viewing, ...change, act: "look" }));
}

function showCalendar({ calendar }: Extract<ToPage, { show: "world" }>): void {
  byId("calendar").hidden = !calendar;
  // A disabled button would lose the keyboard's focus.
  byId("next-day").ariaDisabled = String(calendar?.skipping ?? false);
  const text = calendar?.skipping ? "A day passes…" : (calendar?.today ?? "");
  // A screen reader reads the text out whenever it is set.
  if (byId("today").textContent !== text) byId("today").textContent = text;
}

function showWorld(world: Extract<ToPage, { show: "world" }>): void {
  const { users, channels, roles, userId, channelId, messages } = world;
  members.update(world);
  showCalendar(world);
  const open = (id: string): void => changeView({ channelId: id });
  const people = users.filter(({ bot }) => !bot);
  const places = channels.map(({ id, name, guildId }) => ({ id, name: `${guildId ? "#" : "@"} ${name}` }));
  drawTabs(byId("people"), people, userId, (id) => changeView({ userId: id }));
  drawTabs(byId("channels"), places, channelId, open);

  const scenes = messages.map(
    (message): MessageScene => ({
      message,
      users,
      channels,
      roles,
      open,
      use: (customId, values) => send({ act: "use", messageId: message.id, customId, values }),
    }),
  );
  if (userId === viewing.userId && channelId === viewing.channelId) updateLog(scenes, userId);
  else {
    viewing = { userId, channelId };
    // Each tab has its own session storage, so two tabs can be two players.
    sessionStorage.setItem("viewing", JSON.stringify(viewing));
    openLog(scenes);
  }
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

socket.onopen = () => changeView(JSON.parse(sessionStorage.getItem("viewing") ?? "{}"));
socket.onclose = () => {
  const text = "The demo has stopped. Start it again, and reload this page.";
  byId("problem").textContent = text;
  form.fail(text);
};
socket.onmessage = ({ data }) => {
  const update = JSON.parse(data) as ToPage;
  if (update.show === "world") showWorld(update);
  else if (update.show === "suggestions" && update.line === input.value) showSuggestions(update.suggestions);
  else if (update.show === "form") form.open(update.modal, update.language);
  else if (update.show === "form-taken") form.close();
  else if (update.show === "problem" && form.isOpen) form.fail(update.text);
  else if (update.show === "problem") {
    byId("problem").textContent = update.text;
    input.value ||= lastSent;
  }
};

input.oninput = () => setInput(input.value);
input.onkeydown = (event) => {
  if (event.key === "Escape") showSuggestions([]);
  if (event.key !== "Tab" || event.shiftKey || !suggested[0]) return;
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
byId("next-day").onclick = () => send({ act: "skip-day" });
byId("theme").onclick = () => document.body.classList.toggle("light");
