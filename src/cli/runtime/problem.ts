/** A fault that the owner can mend. Its message is one sentence saying how. */
export class Problem extends Error {}
