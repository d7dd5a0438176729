// A control for timing: busy-waits for `ms`, then answers. Any lateness is the machine's, not an engine's.
import { createInterface } from "node:readline";

for await (const line of createInterface(process.stdin)) {
  const end = performance.now() + JSON.parse(line).ms;
  while (performance.now() < end);
  process.stdout.write("{}\n");
}
