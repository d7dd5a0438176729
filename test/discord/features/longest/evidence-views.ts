import { SNOWFLAKE } from "./samples.js";

export function* longest(views, render) {
  for (const reading of ["too-few", "usual", "far-more"])
    for (const games of [1, 10])
      yield views.evidenceView(render, SNOWFLAKE, {
        ok: true,
        value: { games, hard: 100, found: 100, reading },
      });
  yield views.evidenceView(render, SNOWFLAKE, { ok: false, error: { code: "allowance", until: 2e12 } });
}
