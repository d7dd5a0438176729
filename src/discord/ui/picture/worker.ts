import { setImmediate as giveWay } from "node:timers/promises";
import { type Drawing, drawingOf, patches, png } from "./easel.js";
import { gameFilm, turnFilm } from "./film.js";
import { Gif } from "./gif.js";
import { Layout } from "./layout.js";
import type { Task } from "./painter.js";
import { Story } from "./story.js";

export default async function paint({ kind, game, bottom, deadline }: Task): Promise<Uint8Array> {
  const checkTime = (): void => {
    if (Date.now() > deadline) throw new Error("The picture took too long");
  };
  checkTime();
  const layout = new Layout(bottom);
  if (kind === "still") return png(drawingOf(new Story(game).present(), layout));

  const gif = new Gif();
  let before: Drawing | null = null;
  for (const { scene, ms } of kind === "turn" ? turnFilm(game) : gameFilm(game)) {
    // Boards are due in an answer, so they are drawn between the frames of a whole game.
    if (kind === "game") await giveWay();
    checkTime();
    const drawing = drawingOf(scene, layout);
    gif.add(patches(drawing, before), ms);
    before = drawing;
  }
  return gif.finish();
}
