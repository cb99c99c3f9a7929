// The text of a JSON value.
import { parseDecimal } from '../../base/decimal.ts';
import { type Json, JsonNumber } from './cursor.ts';

/** Text that depends on a value's content alone. It is the text that a nested Parquet value gets. */
export function canonicalJson(value: Json): string {
  if (value instanceof JsonNumber) return parseDecimal(value.text)?.toFixed() ?? value.text;
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`;
  if (!(value instanceof Map)) return JSON.stringify(value);
  const members = [...value].filter(([, member]) => member !== null);
  const texts = members.map(([name, member]) => `${JSON.stringify(name)}:${canonicalJson(member)}`);
  return `{${texts.sort().join(',')}}`;
}
