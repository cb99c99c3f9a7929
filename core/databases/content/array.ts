import { parseDecimal } from '../../base/decimal.ts';
import { jsonContent } from './json.ts';

const NUMBERS = /^((tiny|small|big)int|integer|numeric|decimal|real|double|float)\b/i;
const TRUTHS = new Map(Object.entries({ t: 'true', true: 'true', f: 'false', false: 'false' }));

/** The parts of PostgreSQL's `{1,"a b",NULL}`: an element in quotes, a bare one, or a brace. */
const TOKEN = /"((?:[^"\\]|\\.)*)"|[^{},"]+|[{}]/gs;

function elementJson(text: string, declared: string): string {
  const number = NUMBERS.test(declared) ? parseDecimal(text)?.toExponential() : undefined;
  return number ?? (/^boolean/i.test(declared) ? TRUTHS.get(text) : undefined) ?? JSON.stringify(text);
}

/** One text for an array of the `declared` type, whether it is written as PostgreSQL prints it or as JSON. */
export function arrayContent(text: string, declared: string): string | undefined {
  if (!text.startsWith('{')) return jsonContent(text);
  const json = text.replace(TOKEN, (token, quoted?: string) => {
    if (quoted !== undefined) return elementJson(quoted.replace(/\\(.)/gs, '$1'), declared);
    if (token === '{' || token === '}') return token === '{' ? '[' : ']';
    return token === 'NULL' ? 'null' : elementJson(token, declared);
  });
  return jsonContent(json);
}
