// `npm run dev` runs this again on every change. The demo runs from dist/, because the engine's worker
// threads and the demo page need compiled code.
import { spawnSync } from "node:child_process";

const build = spawnSync("npm run --silent build", { shell: true, stdio: "inherit" });
if (build.status === 0) await import(new URL("../dist/cli/main.js", import.meta.url).href);
else console.error("The build failed. The demo starts again at the next change.");
