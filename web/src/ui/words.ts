export const figure = (value: number | string): string => BigInt(value).toLocaleString("en");

export function counted(count: number | string, noun: string): string {
  return `${figure(count)} ${noun}${Number(count) === 1 ? "" : "s"}`;
}

/** As a percentage, which reads 100 or 0 only if it is. */
export function share(count: number, total: number): string {
  const percent = (100 * count) / Math.max(1, total);
  return `${(0 < count && count < total ? Math.min(99.99, Math.max(0.01, percent)) : percent).toFixed(2)}%`;
}
