// The ways to match text against a pattern.
import { type Sql, sql } from '../../base/sql.ts';

/** A backslash escapes `%`, `_` and itself. Any other, as in a path, stands for itself. */
function withPlainBackslashes(pattern: string): string {
  return pattern.replace(/\\[%_\\]?/g, (found) => (found.length > 1 ? found : '\\\\'));
}

/** The ways to match text. Only `like` has wildcards, and a regular expression is anchored only if it says so. */
export const MATCHERS = {
  regex: (text, pattern) => sql`regexp_matches(${text}, ${pattern})`,
  like: (text, pattern) => sql`${text} like ${withPlainBackslashes(pattern)} escape '\\'`,
  'starts-with': (text, pattern) => sql`prefix(${text}, ${pattern})`,
  contains: (text, pattern) => sql`contains(${text}, ${pattern})`,
  'ends-with': (text, pattern) => sql`suffix(${text}, ${pattern})`,
} as const satisfies Record<string, (text: Sql, pattern: string) => Sql>;
