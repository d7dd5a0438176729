// Loaded into the release's process, so that a recording can skip hours. The file holds the shift in milliseconds.
const { readFileSync } = require("node:fs");

const realNow = Date.now;
Date.now = () => realNow() + Number(readFileSync(process.env.CLOCK_SHIFT_FILE, "utf8"));
