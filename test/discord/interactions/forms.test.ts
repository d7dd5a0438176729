import { afterEach, describe, expect, it, vi } from "vitest";
import { COMMANDS, HANDLERS } from "../../../src/discord/features/index.js";
import { DRAFT_LIFE } from "../../../src/discord/interactions/drafts.js";
import { inPlace, openForm, refused } from "../../../src/discord/interactions/reply.js";
import { button } from "../../../src/discord/ui/message.js";
import { sendLine } from "../../../src/sandbox/command-line.js";
import { privateTo, useBot } from "../../support/harness.js";
import { labels } from "../../support/player.js";

const bot = useBot();
afterEach(() => vi.restoreAllMocks());

const FORM = openForm(() => ({
  id: "never-mind",
  title: `Edit ${"long ".repeat(20)}`,
  inputs: [
    { name: "name", label: "Name", value: "Longer than the limit", maxLength: 10 },
    false,
    { name: "about", label: "About", description: "A hint", maxLength: 50, paragraph: true, optional: true },
  ],
}));

const echo = (context) => inPlace(context, () => ({ content: JSON.stringify(context.form) }));

/** Shows a private Edit button, whose click and whose form both go to `handler`. */
async function panel(handler = (context) => (context.form ? echo(context) : FORM)) {
  const { one, channel } = bot.server();
  vi.spyOn(HANDLERS, "never-mind").mockImplementation(handler);
  const help = vi
    .spyOn(COMMANDS.help, "run")
    .mockImplementation((context) =>
      inPlace(context, () => ({ content: "Panel", rows: [[button("never-mind", "Edit")]] })),
    );
  return { one, channel, help, message: await one.type("/kalah help") };
}

/** The next interaction reaches the bot 2.5 seconds old, so that it has to ask for time. */
function delayNext() {
  const newTimedId = bot.world.newTimedId.bind(bot.world);
  vi.spyOn(bot.world, "newTimedId").mockImplementationOnce(() =>
    String(BigInt(newTimedId()) - (2500n << 22n)),
  );
}

describe("a form", () => {
  it("opens filled in, and its answer updates the message that it came from", async () => {
    const { one, message } = await panel();
    const form = await one.openForm(message, "Edit");
    expect(form).toMatchObject({
      title: "Edit long long long long long long long long…",
      labels: { name: "Name", about: "About" },
      values: { name: "Longer than the limit", about: "" },
    });
    expect(await one.submit(form, { about: "Two\nlines" })).toBe(message);
    expect(JSON.parse(message.content)).toEqual({ name: "Longer than the limit", about: "Two\nlines" });
  });

  it("cannot be sent with what Discord's client would not take", async () => {
    const { one, message } = await panel();
    const form = await one.openForm(message, "Edit");
    expect(() => one.submit(form, { name: "" })).toThrow("must be filled in");
    expect(() => one.submit(form, { name: "a\nb" })).toThrow("one line");
    expect(() => one.submit(form, { about: "x".repeat(51) })).toThrow("0 to 50");
  });

  it("is still taken after a restart and an hour", async () => {
    const { one, message } = await panel();
    const form = await one.openForm(message, "Edit");
    await bot.restart(3_600_000);
    expect((await one.submit(form, { name: "Cup" })).content).toBe('{"name":"Cup","about":""}');
  });

  it("says that it could not open after a deferral, and opens at the next try", async () => {
    const { one, message } = await panel();
    delayNext();
    expect(await one.click(message, "Edit")).toMatchObject(privateTo(one, /too slow to open the form/));
    expect(message.content).toBe("Panel");
    expect((await one.openForm(message, "Edit")).values.name).toBe("Longer than the limit");
  });

  it("updates its message also when the answer is late", async () => {
    const { one, message } = await panel();
    const form = await one.openForm(message, "Edit");
    delayNext();
    expect(await one.submit(form, { name: "Cup" })).toBe(message);
    expect(message.content).toBe('{"name":"Cup","about":""}');
  });

  it.each([false, true])("can answer a command, and is then answered privately (late: %s)", async (late) => {
    const { one, channel, help } = await panel();
    help.mockReturnValue(FORM);
    const opener = sendLine(bot.standIn, one.user, channel, "/kalah help");
    expect(await opener.answered).toBe(9);
    if (late) delayNext();
    expect(await one.submit({ opener }, { name: "Cup" })).toMatchObject(privateTo(one, /"name":"Cup"/));
  });

  it("cannot answer a form, which is a fault of the handler", async () => {
    const { one, message } = await panel(() => FORM);
    const reply = await one.submit(await one.openForm(message, "Edit"));
    expect(reply).toMatchObject(privateTo(one, /went wrong/));
    expect(bot.errors()).toHaveLength(1);
  });
});

describe("a refused form", () => {
  const TYPED = { name: "No", about: "Two\nlines" };
  const FRESH = { name: "Longer than the limit", about: "" };

  async function refusedOnce(refuse = () => refused({ code: "busy" })) {
    const table = await panel((context) => {
      if (!context.form) return FORM;
      return context.form.name === "No" ? refuse() : echo(context);
    });
    const { one, message } = table;
    const refusal = await one.submit(await one.openForm(message, "Edit"), TYPED);
    return { ...table, refusal, reopen: (by = one) => by.openForm(refusal, "Try again") };
  }

  it("reopens with what was typed, until it is taken", async () => {
    const { one, message, reopen } = await refusedOnce();
    expect((await reopen()).values).toEqual(TYPED);
    const taken = await one.submit(await reopen(), { name: "Yes" });
    expect(JSON.parse(taken.content)).toEqual({ ...TYPED, name: "Yes" });
    expect((await one.openForm(message, "Edit")).values).toEqual(FRESH);
  });

  it("also reopens after a fault", async () => {
    const { reopen } = await refusedOnce(() => Promise.reject(new Error("No database")));
    expect(bot.errors()).toHaveLength(1);
    expect((await reopen()).values).toEqual(TYPED);
  });

  it.each([
    ["a restart", () => bot.restart()],
    ["a long while", () => bot.pass(DRAFT_LIFE)],
  ])("opens as new after %s", async (_name, lose) => {
    const { reopen } = await refusedOnce();
    await lose();
    expect((await reopen()).values).toEqual(FRESH);
  });

  it("shows nobody else what was typed", async () => {
    const { channel, reopen } = await refusedOnce();
    const other = bot.player("Other", channel);
    expect((await other.openForm(await other.type("/kalah help"), "Edit")).values).toEqual(FRESH);
    expect((await reopen()).values).toEqual(TYPED);
  });

  it("has no button if it would not open again", async () => {
    const { one, message } = await panel();
    const form = await one.openForm(message, "Edit");
    HANDLERS["never-mind"].mockReturnValue(refused({ code: "not-organiser" }));
    expect(labels(await one.submit(form, TYPED))).toEqual([]);
  });
});
