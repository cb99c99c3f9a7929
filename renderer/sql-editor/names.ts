import { DIALECTS } from './dialects.ts';
import type { SqlDialect } from './index.tsx';

/** Reserved words that are common as names. */
const RESERVED =
  /^(order|group|user|table|column|from|to|end|desc|default|check|case|select|values|limit|date|level|size|key)$/i;

/** A name as one would type it: quoted only where the dialect would not find it otherwise. */
export function writtenName(name: string, dialect: SqlDialect): string {
  const bare = DIALECTS[dialect].editor.bareName;
  return bare.test(name) && !RESERVED.test(name) ? name : `"${name.replaceAll('"', '""')}"`;
}
