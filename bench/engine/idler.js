// Spins for `ms` and answers. When it is late, that is the machine's doing and no engine's.
import { createInterface } from "node:readline";

for await (const line of createInterface(process.stdin)) {
  const end = performance.now() + JSON.parse(line).ms;
  while (performance.now() < end);
  process.stdout.write("{}\n");
}
