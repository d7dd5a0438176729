/** An error that the bot's owner can fix. Its message is one sentence saying how. */
export class Problem extends Error {}
