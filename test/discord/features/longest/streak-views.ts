export async function* longest(views, render) {
  const running = { solvedToday: false, endsAt: 2e12, remindAt: 2e12 };
  const streak = { days: 9999, best: 10_000, unnamed: true, alerts: "dm", reminds: true, running };
  for (const change of [
    {},
    { alerts: "none" },
    { dmRefused: true, reminds: false },
    { days: 0, running: null },
  ])
    yield views.streakView(render, { ...streak, ...change }, true);
  yield views.reminderWelcomeView(render);
  yield views.streakReminderView(render, 10_000, 2e12);
}
