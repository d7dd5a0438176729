import { createHash } from "node:crypto";
import { flatten } from "./components.js";
import { pictureIn } from "./pictures.js";
import { wordTimes } from "./times.js";
import type { Message, Modal, ShownFile, ShownMessage } from "./types.js";
import type { World } from "./world.js";

type StoredFile = Message["files"][number];
/** Names the language of a text, as a BCP 47 tag. */
export type LanguageOf = (text: string) => string;

/** Adds to a message what the page cannot work out: its language, its times in words, and its files' addresses. */
export class Presenter {
  private readonly files = new WeakMap<StoredFile, ShownFile>();
  private readonly languages = new WeakMap<Message, { text: string; language: string }>();

  constructor(
    private readonly world: World,
    private readonly languageOf: LanguageOf,
  ) {}

  show(message: Message): ShownMessage {
    const text = wordsOf(message);
    const known = this.languages.get(message);
    const language = known?.text === text ? known.language : this.languageOf(text);
    this.languages.set(message, { text, language });
    // The page redraws a message when any field differs, and an edit may change nothing else.
    const { editedAt: _, ...shown } = message;
    return {
      ...shown,
      language,
      times: wordTimes(text, language, this.world.now()),
      files: message.files.map((file) => this.describe(file)),
    };
  }

  showForm(modal: Modal): { modal: Modal; language: string } {
    const words = modal.components.flatMap(({ label, description }) => [label, description]);
    return { modal, language: this.languageOf([modal.title, ...words].join("\n")) };
  }

  /** The attachment at an address, for as long as a message has it. */
  download(url: string): { type: string; bytes: Buffer } | undefined {
    const all = [...this.world.messages.values()].flatMap(({ files }) => files);
    const file = all.find((each) => this.files.get(each)?.url === url);
    if (!file) return undefined;
    const type = this.describe(file).picture?.type ?? "application/octet-stream";
    return { type, bytes: Buffer.from(file.base64, "base64") };
  }

  private describe(file: StoredFile): ShownFile {
    const known = this.files.get(file);
    if (known) return known;
    const bytes = Buffer.from(file.base64, "base64");
    const url = `/files/${createHash("sha256").update(bytes).digest("hex")}`;
    const shown = {
      name: file.name,
      description: file.description,
      url,
      size: bytes.length,
      picture: pictureIn(file),
    };
    this.files.set(file, shown);
    return shown;
  }
}

/** The text from which a message's language is guessed. Menu options are left out, as they may be names or languages. */
function wordsOf({ content, embeds, components }: Message): string {
  return [
    content,
    ...embeds.map(({ description }) => description),
    ...flatten(components).flatMap(({ label, placeholder, items = [] }) => [
      label ?? placeholder,
      ...items.map(({ description }) => description),
    ]),
  ].join("\n");
}
