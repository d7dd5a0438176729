import { otherSeat, SEATS, type Seat } from "../../../kalah/board.js";
import type { Margin } from "../margins.js";
import { type Canvas2D, font, picture, SEAT_COLOURS } from "./canvas.js";

// The shape is 11:7, because a wider gallery collapses while it loads.
const [WIDTH, HEIGHT] = [550, 350];
const [LEFT, RIGHT, TOP, BOTTOM] = [72, WIDTH - 20, 20, HEIGHT - 36];
/** The height of the line above and below a chart that names a seat. */
const CAPTION = 26;
const BACKGROUND = "#23252b";
/** Latin, Greek and Cyrillic. The font lacks the letters of many people's names. */
const DRAWABLE = /^[\u0020-\u007e\u00a1-\u017f\u0391-\u03c9\u0400-\u045f…]+$/;

interface Scale {
  x(index: number): number;
  y(value: number): number;
}

function frame(
  ctx: Canvas2D,
  count: number,
  ticks: readonly [number, number, number],
  label: (tick: number) => string,
  { numbered = true }: { numbered?: boolean } = {},
): Scale {
  const [low, , high] = ticks;
  const scale: Scale = {
    x: (index) => LEFT + ((RIGHT - LEFT) * index) / Math.max(1, count - 1),
    y: (value) => BOTTOM - ((BOTTOM - TOP) * (value - low)) / (high - low),
  };
  ctx.fillStyle = BACKGROUND;
  ctx.fillRect(0, 0, WIDTH, HEIGHT);
  ctx.font = font(18);
  ctx.textBaseline = "middle";
  ctx.textAlign = "right";
  for (const tick of ticks) {
    ctx.fillStyle = "#41444d";
    ctx.fillRect(LEFT, scale.y(tick) - 1, RIGHT - LEFT, 2);
    ctx.fillStyle = "#b5bac1";
    ctx.fillText(label(tick), LEFT - 10, scale.y(tick));
  }
  ctx.textAlign = "center";
  if (!numbered) return scale;
  const every = count > 60 ? 20 : count > 24 ? 10 : count > 8 ? 5 : 1;
  for (let index = every; index < count; index += every)
    ctx.fillText(String(index), scale.x(index), HEIGHT - 16);
  return scale;
}

function trace(ctx: Canvas2D, { x, y }: Scale, values: readonly number[]): void {
  ctx.beginPath();
  for (const [index, value] of values.entries()) ctx.lineTo(x(index), y(value));
}

function line(ctx: Canvas2D, scale: Scale, values: readonly number[], colour: string): void {
  trace(ctx, scale, values);
  ctx.lineWidth = 4;
  ctx.lineJoin = "round";
  ctx.strokeStyle = colour;
  ctx.stroke();
}

export function ratingChart(ratings: readonly number[]): Promise<Buffer> {
  const low = Math.floor(Math.min(...ratings) / 50) * 50;
  const high = Math.max(low + 50, Math.ceil(Math.max(...ratings) / 50) * 50);
  return picture(WIDTH, HEIGHT, (ctx) => {
    line(ctx, frame(ctx, ratings.length, [low, (low + high) / 2, high], String), ratings, "#f2b84b");
  });
}

/** Who sits where. A player whose name cannot be drawn goes by their colour. */
export interface ChartSeats {
  readonly top: Seat;
  nameOf(seat: Seat): string;
  colourOf(seat: Seat): string;
}

/**
 * Draws the top seat's lead upward and the other's downward. Estimates are pale and dashed, and a null leaves a gap.
 * Each `marked` move gets a dot, which is hollow for an estimate.
 */
export function advantageChart(
  topLead: readonly (Margin | null)[],
  marked: readonly { readonly index: number; readonly exact: boolean }[],
  { top, nameOf, colourOf }: ChartSeats,
): Promise<Buffer> {
  const values = topLead.map((margin) => margin?.value ?? 0);
  const reach = Math.max(4, Math.ceil(Math.max(...values.map(Math.abs)) / 2) * 2);
  const stretches = stretchesOf(topLead);
  return picture(WIDTH, HEIGHT + 2 * CAPTION, (ctx) => {
    ctx.fillStyle = BACKGROUND;
    ctx.fillRect(0, 0, WIDTH, HEIGHT + 2 * CAPTION);
    ctx.translate(0, CAPTION);
    const { x, y } = frame(ctx, values.length, [-reach, 0, reach], (tick) =>
      tick ? `+${Math.abs(tick)}` : "0",
    );
    for (const { from, to, exact } of stretches) {
      const scale = { x: (index: number) => x(from + index), y };
      ctx.globalAlpha = exact ? 1 : 0.4;
      fillLeads(ctx, scale, values.slice(from, to + 1), top);
      ctx.globalAlpha = 1;
      ctx.setLineDash(exact ? [] : [7, 6]);
      line(ctx, scale, values.slice(from, to + 1), "#ffffff");
    }
    ctx.setLineDash([]);
    for (const { index, exact } of marked) {
      ctx.beginPath();
      ctx.arc(x(index), y(values[index] ?? 0), 7, 0, 2 * Math.PI);
      ctx.fillStyle = exact ? "#f2b84b" : BACKGROUND;
      ctx.strokeStyle = "#f2b84b";
      ctx.fill();
      ctx.stroke();
    }
    ctx.font = font(20);
    for (const [seat, arrow, at] of [
      [top, "▲", -CAPTION / 3],
      [otherSeat(top), "▼", HEIGHT + CAPTION / 3],
    ] as const) {
      ctx.fillStyle = SEAT_COLOURS[seat];
      const name = DRAWABLE.test(nameOf(seat)) ? nameOf(seat) : colourOf(seat);
      ctx.fillText(`${arrow} ${name}`, (LEFT + RIGHT) / 2, at);
    }
  });
}

/** Splits the margins into runs that are all proven or all estimated, since the two are drawn differently. */
function stretchesOf(margins: readonly (Margin | null)[]): { from: number; to: number; exact: boolean }[] {
  const stretches: ReturnType<typeof stretchesOf> = [];
  for (let to = 1; to < margins.length; to++) {
    const [before, after] = margins.slice(to - 1);
    if (!before || !after) continue;
    const exact = before.exact && after.exact;
    const last = stretches.at(-1);
    if (last?.exact === exact && last.to === to - 1) last.to = to;
    else stretches.push({ from: to - 1, to, exact });
  }
  return stretches;
}

function fillLeads(ctx: Canvas2D, scale: Scale, topLead: readonly number[], top: Seat): void {
  const level = scale.y(0);
  for (const seat of SEATS) {
    ctx.save();
    ctx.beginPath();
    ctx.rect(0, seat === top ? 0 : level, WIDTH, seat === top ? level : HEIGHT);
    ctx.clip();
    trace(ctx, scale, topLead);
    ctx.lineTo(scale.x(topLead.length - 1), level);
    ctx.lineTo(scale.x(0), level);
    ctx.fillStyle = SEAT_COLOURS[seat];
    ctx.fill();
    ctx.restore();
  }
}

/** A pair of bars for each week. The last week is not over, and is drawn paler. */
export function weeksChart(
  weeks: readonly { readonly label: string; readonly games: number; readonly players: number }[],
): Promise<Buffer> {
  const most = Math.max(2, ...weeks.flatMap(({ games, players }) => [games, players]));
  const step = 10 ** Math.floor(Math.log10(most / 2));
  const half = Math.ceil(most / 2 / step) * step;
  const tickLabel = (tick: number): string => (tick >= 10_000 ? `${tick / 1000}k` : String(tick));
  return picture(WIDTH, HEIGHT, (ctx) => {
    const { x, y } = frame(ctx, weeks.length + 1, [0, half, 2 * half], tickLabel, { numbered: false });
    const width = (x(1) - x(0)) * 0.38;
    for (const [index, { label, games, players }] of weeks.entries()) {
      const middle = x(index + 0.5);
      if (index % 3 === 1) {
        ctx.fillStyle = "#b5bac1";
        ctx.fillRect(middle - 1, BOTTOM, 2, 7);
        ctx.fillText(label, middle, HEIGHT - 16);
      }
      ctx.globalAlpha = index === weeks.length - 1 ? 0.5 : 1;
      for (const [value, left, colour] of [
        [games, middle - width, "#f2b84b"],
        [players, middle, SEAT_COLOURS.south],
      ] as const) {
        ctx.fillStyle = colour;
        ctx.fillRect(left, y(value), width, BOTTOM - y(value));
      }
    }
  });
}
