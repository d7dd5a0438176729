import { setImmediate as nextTurn } from "node:timers/promises";
import { Mutex } from "async-mutex";
import { type Drawing, drawingOf, patches, png } from "./easel.js";
import { gameFilm, turnFilm } from "./film.js";
import { Gif } from "./gif.js";
import { Layout } from "./layout.js";
import type { Task } from "./painter.js";
import { Story } from "./story.js";

/** Somebody is waiting for each board, so boards are drawn in order, and a whole game's animation pauses for them. */
const boards = new Mutex();

export default function paint(task: Task): Promise<Uint8Array> {
  return task.kind === "game" ? draw(task) : boards.runExclusive(() => draw(task));
}

async function draw({ kind, game, bottom, deadline }: Task): Promise<Uint8Array> {
  const layout = new Layout(bottom);
  checkTime(deadline);
  if (kind === "still") return png(drawingOf(new Story(game).present(), layout));

  const gif = new Gif();
  let before: Drawing | null = null;
  for (const { scene, ms } of kind === "turn" ? turnFilm(game) : gameFilm(game)) {
    // Yield to the event loop, so that new tasks can arrive and the last frame's pixels can be freed.
    await nextTurn();
    if (kind === "game") await boards.waitForUnlock();
    checkTime(deadline);
    const drawing = drawingOf(scene, layout);
    gif.add(patches(drawing, before), ms);
    before = drawing;
  }
  return gif.finish();
}

function checkTime(deadline: number): void {
  if (Date.now() > deadline) throw new Error("The picture took too long");
}
