import { DIALECTS } from './dialects.ts';
import type { SqlDialect } from './index.tsx';

/** Every word that DuckDB or PostgreSQL does not take as a bare name, and those of other servers that are common as names. */
const RESERVED = new Set(
  `access all analyse analyze and anti any array as asc asof asymmetric at audit authorization between binary both
  by case cast check close collate collation column columns comment concurrently constraint create cross current
  current_catalog current_date current_role current_schema current_time current_timestamp current_user date
  default deferrable delete desc describe distinct do else end escape except exists false fetch file for foreign
  freeze from full generated glob grant group having identity ilike in index initially inner insert intersect into
  is isnull join key lambda lateral leading left level like limit localtime localtimestamp map mode natural not
  notnull null number offset on only open option or order outer overlaps percent pivot pivot_longer pivot_wider
  placing plan positional primary public qualify references resource returning right row rowid rows rule select
  semi session session_user set share show similar size some start struct summarize symmetric system_user table
  tablesample then to top trailing true try_cast tuple uid union unique unpack unpivot update user using values
  variadic verbose view when where window with`.split(/\s+/),
);

/** A name as one would type it: quoted only where the dialect would not find it otherwise. */
export function writtenName(name: string, dialect: SqlDialect): string {
  const bare = DIALECTS[dialect].editor.bareName;
  return bare.test(name) && !RESERVED.has(name.toLowerCase()) ? name : `"${name.replaceAll('"', '""')}"`;
}
