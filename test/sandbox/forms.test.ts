import { describe, expect, it } from "vitest";
import { checkModal } from "../../src/sandbox/forms.js";
import { Interactions } from "../../src/sandbox/interactions.js";
import { World } from "../../src/sandbox/world.js";

const x = (length) => "x".repeat(length);
const field = (input = {}, label = {}) => ({
  type: 18,
  label: x(45),
  description: x(100),
  ...label,
  component: { type: 4, custom_id: "a", style: 1, ...input },
});
const modal = (...components) => ({ custom_id: x(100), title: x(45), components });
const fields = (count) => Array.from({ length: count }, (_, at) => field({ custom_id: `f${at}` }));

describe("a modal", () => {
  it("may reach every limit", () => {
    const full = field({ value: x(4000), max_length: 4000, placeholder: x(100), style: 2 });
    expect(() => checkModal(modal(full, ...fields(4)))).not.toThrow();
  });

  it.each([
    ["1 to 5 components", modal()],
    ["1 to 5 components", modal(...fields(6))],
    ["title", { ...modal(field()), title: x(46) }],
    ["the label", modal(field({}, { label: x(46) }))],
    ["the description", modal(field({}, { description: x(101) }))],
    ["placeholder", modal(field({ placeholder: x(101) }))],
    ["0 to 4000", modal(field({ max_length: 4001 }))],
    ["value", modal(field({ max_length: 3, value: "four" }))],
    ["repeated", modal(field(), field())],
  ])("is refused for: %s", (problem, data) => {
    expect(() => checkModal(data)).toThrow(problem);
  });

  it("follows no deferral and no other modal, and from a command has no message to update", () => {
    const world = new World(() => Date.parse("2030-01-01"));
    const interactions = new Interactions(world, { dispatch: () => {} });
    const command = () =>
      interactions.command(world.addUser("One"), world.addChannel("dm", null), "kalah", "help", []);
    const answer = ({ token }, type) => interactions.answer(token, type, modal(field({ value: "v" })), []);
    const [deferred, opener] = [command(), command()];
    answer(deferred, 5);
    expect(() => answer(deferred, 9)).toThrow("already been acknowledged");
    answer(opener, 9);
    const submit = interactions.submit(opener, {});
    expect(() => answer(submit, 9)).toThrow("cannot answer");
    expect(() => answer(submit, 7)).toThrow("a message to update");
  });
});
