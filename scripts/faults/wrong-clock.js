// Preloaded into a bot's process: each SIGURG sets its clock back an hour. A process that is still starting ignores that signal.
const trueNow = Date.now;
let behindMs = 0;
Date.now = () => trueNow() - behindMs;
process.on("SIGURG", () => {
  behindMs += 3_600_000;
});
