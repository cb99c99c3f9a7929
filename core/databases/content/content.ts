// Compares arrays, JSON and intervals by their content, since each source writes them in its own way.
import { arrayContent } from './array.ts';
import { intervalContent } from './interval.ts';
import { jsonContent } from './json.ts';

/** Gives one text for all the ways to write a value, or nothing if the cell is not such a value. */
export type ContentReader = (text: string) => string | undefined;

/** By a source's own word for a type. Parquet's lists and Trino's nested values arrive as JSON. */
const READERS: [RegExp, (text: string, declared: string) => string | undefined][] = [
  [/\[\]$/, arrayContent],
  [/^(jsonb?$|(array|map|row)\()/i, jsonContent],
  [/^interval\b/i, intervalContent],
];

/** For two columns that are held as text but that each source writes in its own way, how to tell their content. */
export function contentReader(declaredTypes: readonly (string | undefined)[]): ContentReader | undefined {
  for (const [names, read] of READERS) {
    const declared = declaredTypes.find((type) => names.test(type ?? ''));
    if (declared) return (text) => read(text, declared);
  }
  return undefined;
}
