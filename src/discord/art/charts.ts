import { font, type Pen, picture, SEAT_COLOURS } from "./canvas.js";

// The pictures hold only numbers: the font has no letters for many people's names and languages.
const [WIDTH, HEIGHT] = [600, 240];
const [LEFT, RIGHT, TOP, BOTTOM] = [72, WIDTH - 20, 20, HEIGHT - 36];

interface Scale {
  x(index: number): number;
  y(value: number): number;
}

function frame(
  pen: Pen,
  count: number,
  ticks: readonly [number, number, number],
  label: (tick: number) => string,
): Scale {
  const [low, , high] = ticks;
  const scale: Scale = {
    x: (index) => LEFT + ((RIGHT - LEFT) * index) / Math.max(1, count - 1),
    y: (value) => BOTTOM - ((BOTTOM - TOP) * (value - low)) / (high - low),
  };
  pen.fillStyle = "#23252b";
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  pen.font = font(18);
  pen.textBaseline = "middle";
  pen.textAlign = "right";
  for (const tick of ticks) {
    pen.fillStyle = "#41444d";
    pen.fillRect(LEFT, scale.y(tick) - 1, RIGHT - LEFT, 2);
    pen.fillStyle = "#b5bac1";
    pen.fillText(label(tick), LEFT - 10, scale.y(tick));
  }
  pen.textAlign = "center";
  const every = count > 60 ? 20 : count > 24 ? 10 : count > 8 ? 5 : 1;
  for (let index = every; index < count; index += every)
    pen.fillText(String(index), scale.x(index), HEIGHT - 16);
  return scale;
}

function trace(pen: Pen, { x, y }: Scale, values: readonly number[]): void {
  pen.beginPath();
  for (const [index, value] of values.entries()) pen.lineTo(x(index), y(value));
}

function line(pen: Pen, scale: Scale, values: readonly number[], colour: string): void {
  trace(pen, scale, values);
  pen.lineWidth = 4;
  pen.lineJoin = "round";
  pen.strokeStyle = colour;
  pen.stroke();
}

export function ratingChart(ratings: readonly number[]): Promise<Buffer> {
  const low = Math.floor(Math.min(...ratings) / 50) * 50;
  const high = Math.max(low + 50, Math.ceil(Math.max(...ratings) / 50) * 50);
  return picture(WIDTH, HEIGHT, (pen) => {
    line(pen, frame(pen, ratings.length, [low, (low + high) / 2, high], String), ratings, "#f2b84b");
  });
}

/** North's lead is drawn upward and South's downward, as they sit. `marked` indexes get a dot. */
export function advantageChart(northLead: readonly number[], marked: readonly number[]): Promise<Buffer> {
  const reach = Math.max(4, Math.ceil(Math.max(...northLead.map(Math.abs)) / 2) * 2);
  return picture(WIDTH, HEIGHT, (pen) => {
    const scale = frame(pen, northLead.length, [-reach, 0, reach], (tick) =>
      tick ? `+${Math.abs(tick)}` : "0",
    );
    const level = scale.y(0);
    for (const [seat, top] of [
      ["north", 0],
      ["south", level],
    ] as const) {
      pen.save();
      pen.beginPath();
      pen.rect(0, top, WIDTH, seat === "north" ? level : HEIGHT);
      pen.clip();
      trace(pen, scale, northLead);
      pen.lineTo(scale.x(northLead.length - 1), level);
      pen.lineTo(LEFT, level);
      pen.fillStyle = SEAT_COLOURS[seat];
      pen.fill();
      pen.restore();
    }
    line(pen, scale, northLead, "#ffffff");
    for (const index of marked) {
      pen.beginPath();
      pen.arc(scale.x(index), scale.y(northLead[index] ?? 0), 9, 0, 2 * Math.PI);
      pen.fillStyle = "#f2b84b";
      pen.fill();
    }
  });
}
