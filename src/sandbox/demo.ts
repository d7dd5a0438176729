import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { type WebSocket, WebSocketServer } from "ws";
import {
  InvalidCommandLine,
  sendLine,
  sendUserCommand,
  suggestFor,
  userCommandsFor,
} from "./command-line.js";
import { populate } from "./demo-world.js";
import type { InteractionRecord } from "./interactions.js";
import { closeServer, listenOnLoopback } from "./loopback.js";
import { type LanguageOf, Presenter } from "./presenter.js";
import type { StandIn } from "./stand-in.js";
import { wordDay } from "./times.js";
import type { Channel, FromPage, ToPage, User } from "./types.js";

const ROOT = new URL("../../", import.meta.url);
const FILES = new Map([
  ["/", ["assets/demo/index.html", "text/html"]],
  ["/demo.css", ["assets/demo/demo.css", "text/css"]],
  ["/message.css", ["assets/demo/message.css", "text/css"]],
]);
/** The page's modules, and the one that it shares with the stand-in. */
const SCRIPT = /^\/(page\/[a-z]+|components)\.js$/;
const CONTENT_SECURITY_POLICY =
  "default-src 'self'; img-src 'self' data:; connect-src 'self' ws://127.0.0.1:* ws://localhost:*";
const MESSAGES_SHOWN = 60;
const MAX_CHAT_LENGTH = 2000;
/** How often the page is sent fresh wording for its countdowns. */
const TICK_MS = 1000;

/** Serves a page that imitates Discord's app, as `StandIn` imitates Discord's API. It knows nothing of the game. */
export class Demo {
  url = "";
  /** Moves the world's clock on by a day. Without it, the page has no button for that. */
  skipDay: (() => Promise<void>) | null = null;
  private skipping: Promise<void> | null = null;
  private readonly server = createServer((request, response) => void this.serve(request, response));
  private readonly sockets = new WebSocketServer({
    server: this.server,
    // Room for a form of five full inputs.
    maxPayload: 131_072,
    verifyClient: ({ origin }: { origin?: string }) => this.isOwnHost(origin?.replace("http://", "")),
  });
  private readonly viewers = new Map<WebSocket, { user: User; channel: Channel }>();
  /** The interaction behind the form that each page showed last. */
  private readonly openers = new WeakMap<WebSocket, InteractionRecord>();
  readonly defaultChannel: Channel;
  readonly people: User[];
  private readonly presenter: Presenter;
  private readonly ticker = setInterval(() => this.pushSoon(), TICK_MS).unref();
  private pushScheduled = false;

  private constructor(
    private readonly standIn: StandIn,
    languageOf: LanguageOf,
  ) {
    const { world } = standIn;
    this.presenter = new Presenter(world, languageOf);
    const { people, firstChannel } = populate(world);
    this.people = people;
    this.defaultChannel = firstChannel;
    world.on("change", () => this.pushSoon());
    // A failure to listen is emitted here too, but the HTTP server already reports it.
    this.sockets.on("error", () => {});
    this.sockets.on("connection", (socket) => {
      socket.on("error", () => socket.terminate());
      socket.on("close", () => this.viewers.delete(socket));
      socket.on("message", (data) => {
        this.receive(socket, String(data)).catch((error: Error) =>
          sendToPage(socket, { show: "problem", text: error.message }),
        );
      });
    });
  }

  static async start(standIn: StandIn, port: number, languageOf: LanguageOf): Promise<Demo> {
    const demo = new Demo(standIn, languageOf);
    demo.url = `http://${await listenOnLoopback(demo.server, port)}`;
    return demo;
  }

  /** Adds the running bot to the servers, so that the page opens on whatever it greets them with. */
  addBot(): void {
    for (const id of this.standIn.world.guilds.keys()) this.standIn.gateway.addBot(id);
  }

  close(): Promise<void> {
    clearInterval(this.ticker);
    for (const socket of this.sockets.clients) socket.terminate();
    return closeServer(this.server);
  }

  /** Host and Origin are checked because any website can make a browser send requests to 127.0.0.1. */
  private isOwnHost(host: string | undefined): boolean {
    return `http://${host?.replace("localhost", "127.0.0.1")}` === this.url;
  }

  private async serve({ url = "", headers }: IncomingMessage, response: ServerResponse): Promise<void> {
    if (!this.isOwnHost(headers.host)) return void response.writeHead(403).end();
    const [path = ""] = url.split("?");
    const emoji = this.standIn.world.emojis.get(path.replace("/emojis/", ""));
    const upload = emoji ? { type: "image/png", bytes: emoji.image } : this.presenter.download(path);
    const [file, type] = SCRIPT.test(path)
      ? [`dist/sandbox${path}`, "text/javascript"]
      : (FILES.get(path) ?? []);
    const source = file && (await readFile(new URL(file, ROOT)).catch(() => null));
    if (upload)
      response
        .writeHead(200, { "content-type": upload.type, "cache-control": "max-age=60" })
        .end(upload.bytes);
    else if (!source) response.writeHead(404).end();
    else
      response
        .writeHead(200, {
          "content-type": `${type}; charset=utf-8`,
          "content-security-policy": CONTENT_SECURITY_POLICY,
        })
        .end(source);
  }

  private channelsOf(user: User): Channel[] {
    const all = [...this.standIn.world.channels.values()];
    return [
      ...all.filter(({ guildId }) => guildId),
      ...all.filter(({ recipientId }) => recipientId === user.id),
    ];
  }

  private async receive(socket: WebSocket, data: string): Promise<void> {
    const { standIn } = this;
    const sent = JSON.parse(data) as FromPage;
    const user = this.people.find(({ id }) => id === sent.userId) ?? (this.people[0] as User);
    const channel = this.channelsOf(user).find(({ id }) => id === sent.channelId) ?? this.defaultChannel;
    this.viewers.set(socket, { user, channel });
    if (sent.act === "look") return this.pushSoon();
    if (sent.act === "skip-day") return this.skip();
    // An interaction would miss its three seconds while the clock jumps.
    await this.skipping;
    if (sent.act === "suggest") {
      const suggestions = await suggestFor(standIn, user, channel, sent.line).catch(() => []);
      return sendToPage(socket, { show: "suggestions", line: sent.line, suggestions });
    }
    if (sent.act === "send" && !sent.line.trimStart().startsWith("/"))
      return void standIn.world.say(user, channel.id, sent.line.trim().slice(0, MAX_CHAT_LENGTH));
    const exchange =
      sent.act === "submit" ? this.submit(socket, sent.typed) : this.interact(user, channel, sent);
    if ((await exchange.answered) === null) throw new InvalidCommandLine("This interaction failed.");
    if (sent.act === "submit") sendToPage(socket, { show: "form-taken" });
    if (!exchange.modal) return;
    this.openers.set(socket, exchange);
    sendToPage(socket, { show: "form", ...this.presenter.showForm(exchange.modal) });
  }

  /** A second tap during a skip adds no day. */
  private async skip(): Promise<void> {
    this.skipping ??= (this.skipDay?.() ?? Promise.resolve()).finally(() => {
      this.skipping = null;
      this.pushSoon();
    });
    this.pushSoon();
    await this.skipping;
  }

  private submit(socket: WebSocket, typed: Record<string, string>): InteractionRecord {
    const opener = this.openers.get(socket);
    if (!opener) throw new InvalidCommandLine("No form is open.");
    return this.standIn.interactions.submit(opener, typed);
  }

  private interact(
    user: User,
    channel: Channel,
    sent: Exclude<FromPage, { act: "look" | "skip-day" | "submit" }>,
  ): InteractionRecord {
    const { standIn } = this;
    if (sent.act === "user-command") {
      const target = standIn.world.users.get(sent.targetId);
      if (!target) throw new InvalidCommandLine("There is no such member.");
      return sendUserCommand(standIn, user, channel, sent.name, target);
    }
    if (sent.act !== "use") return sendLine(standIn, user, channel, sent.line);
    const message = standIn.world.visible(channel.id, user.id).find(({ id }) => id === sent.messageId);
    if (!message) throw new InvalidCommandLine("That message is gone.");
    return standIn.interactions.component(user, message, sent.customId, sent.values);
  }

  private pushSoon(): void {
    if (this.pushScheduled) return;
    this.pushScheduled = true;
    setImmediate(() => {
      this.pushScheduled = false;
      const { world } = this.standIn;
      const calendar = this.skipDay && { today: wordDay(world.now()), skipping: this.skipping !== null };
      for (const [socket, { user, channel }] of this.viewers) {
        const messages = world.visible(channel.id, user.id).slice(-MESSAGES_SHOWN);
        const { roles = [], memberRoles = {} } = world.guilds.get(channel.guildId ?? "") ?? {};
        sendToPage(socket, {
          show: "world",
          users: [...world.users.values()],
          channels: this.channelsOf(user),
          roles: roles.toSorted((a, b) => b.position - a.position),
          memberRoles,
          userCommands: userCommandsFor(world, user),
          userId: user.id,
          channelId: channel.id,
          messages: messages.map((message) => this.presenter.show(message)),
          calendar,
        });
      }
    });
  }
}

function sendToPage(socket: WebSocket, update: ToPage): void {
  socket.send(JSON.stringify(update));
}
