export function percentile(values: readonly number[], share: number): number {
  return (
    values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] ??
    Number.NaN
  );
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export async function timed<T>(work: () => Promise<T> | T): Promise<[result: T, ms: number]> {
  const start = performance.now();
  const result = await work();
  return [result, performance.now() - start];
}

/** Rounds fractions to three significant digits. */
export function phrase(strings: TemplateStringsArray, ...values: unknown[]): string {
  const shown = values.map((value) =>
    typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(3)) : value,
  );
  return String.raw({ raw: strings }, ...shown);
}

/** Prints one line of results. */
export function report(strings: TemplateStringsArray, ...values: unknown[]): void {
  console.log(phrase(strings, ...values));
}
