import { ApiError, INVALID_BODY } from "./api-error.js";
import { attachmentName, flatten } from "./components.js";
import type { Message, ShownFile } from "./types.js";

type StoredFile = Message["files"][number];

const HEADER_BYTES = 24;

/** Reads only the header, since decoding an animation would hold up the bot in the same process. */
export function pictureIn({ base64 }: StoredFile): ShownFile["picture"] {
  const bytes = Buffer.from(base64.slice(0, (HEADER_BYTES * 4) / 3), "base64");
  if (bytes.length < HEADER_BYTES) return null;
  if (bytes.toString("latin1", 1, 4) === "PNG")
    return { type: "image/png", width: bytes.readUInt32BE(16), height: bytes.readUInt32BE(20) };
  if (bytes.toString("latin1", 0, 4) === "GIF8")
    return { type: "image/gif", width: bytes.readUInt16LE(6), height: bytes.readUInt16LE(8) };
  return null;
}

/**
 * A 400 to a valid request that uploads a picture, as reported for edits in discord-api-docs, issue 7529. Unlike other
 * invalid bodies, it is no bug in the bot.
 */
export class PictureRefused extends ApiError {
  constructor() {
    super(400, INVALID_BODY, "Invalid Form Body");
  }
}

/**
 * The names of the pictures in a message's galleries that are wider than 11:7. Such a gallery collapses while it loads,
 * which moves all that is under it (discord-api-docs, issue 8100).
 */
export function collapsingPictures({ components, files }: Pick<Message, "components" | "files">): string[] {
  const shown = flatten(components).flatMap(({ items = [] }) =>
    items.map(({ media }) => attachmentName(media?.url)),
  );
  return files.flatMap((file) => {
    const picture = shown.includes(file.name) && pictureIn(file);
    return picture && picture.width * 7 > picture.height * 11 ? file.name : [];
  });
}
