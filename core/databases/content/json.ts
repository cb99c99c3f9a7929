import { Decimal } from '../../base/decimal.ts';

/** One text for every way to write a JSON value, or nothing if it is not one. Numbers are taken from their own digits. */
export function jsonContent(json: string): string | undefined {
  const revive = (_: string, value: unknown, context?: { source?: string }): string => {
    if (typeof value === 'number') return Decimal(context?.source ?? '').toExponential();
    if (Array.isArray(value)) return `[${value.join()}]`;
    if (value === null || typeof value !== 'object') return JSON.stringify(value);
    const members = Object.entries(value).map(([name, member]) => `${JSON.stringify(name)}:${member}`);
    return `{${members.sort().join()}}`;
  };
  try {
    return JSON.parse(json, revive);
  } catch {
    return undefined;
  }
}
