// Makes each record's line of CSV in SQL, with any formula in its cells made harmless.
import { bareLine, delimitedLine, holdsAny, quoted } from '../../base/delimited-line.ts';
import { must } from '../../base/errors.ts';
import { any, cases, ident, list, type Sql, sql } from '../../base/sql.ts';
import type { ExportColumn } from './columns.ts';
import { FORMULA_START, INNER_BREAKS, INNER_FORMULA, SIGNED_NUMBER } from './spreadsheet-text.ts';

/** With fewer records, the shortcuts take longer to plan than they save. */
const MANY_RECORDS = 20_000;

/** False for most cells that a spreadsheet would not run, by their first character or as a plain negative number. */
function mayRun(text: Sql): Sql {
  // Cells that start with a digit or a letter lie in two ranges, between the signs that FORMULA_START lists.
  const isUnusual = sql`${text} < '.' or (${text} >= '=' and (${text} < 'A' or ${text} >= '＋'))`;
  const isHarmless = sql`(${text} >= '!' and ${text} < '+') or rtrim(${text}, '0123456789.,') = '-'`;
  return cases([[isUnusual, sql`not (${isHarmless})`]], false);
}

/** Text that a spreadsheet would run gets a leading apostrophe. */
function neutralised(text: Sql): Sql {
  const runs = sql`regexp_matches(${text}, ${FORMULA_START}) and not regexp_full_match(${text}, ${SIGNED_NUMBER})`;
  return cases([[mayRun(text), cases([[runs, sql`'''' || ${text}`]], text)]], text);
}

function innerNeutralised(text: Sql): Sql {
  return sql`regexp_replace(${text}, ${INNER_FORMULA}, ${"\\1'\\2"}, 'g')`;
}

function escapedLine(cells: readonly Sql[]): Sql {
  const safe = sql`list_transform([${list(cells)}], lambda text: ${innerNeutralised(neutralised(sql`text`))})`;
  return sql`concat_ws(',', list_transform(${safe}, lambda text: coalesce(${quoted(sql`text`, ',')}, '')))`;
}

/** Adds `csv_line`, the record as CSV that is safe to open in a spreadsheet. There are at most `count` records. */
export function withCsvLine(records: Sql, columns: readonly ExportColumn[], count: number): Sql {
  const values = columns.map(({ value }) => value);
  if (count < MANY_RECORDS) return sql`(select *, ${escapedLine(values)} as csv_line from ${records})`;

  const names = columns.map((_, i) => ident(`csv_cell${i}`));
  const cells = columns.map(({ role }, i) => ({
    text: must(names[i]),
    isPlain: role === 'status' || role === 'difference',
  }));
  const bare = sql`bare_line`;
  const hasInnerFormula = cases(
    [[holdsAny(bare, INNER_BREAKS), sql`regexp_matches(${bare}, ${INNER_FORMULA})`]],
    false,
  );
  const mayHoldFormula = any([...cells.flatMap(({ text, isPlain }) => (isPlain ? [] : mayRun(text))), hasInnerFormula]);
  const line = cases([[mayHoldFormula, escapedLine(names)]], delimitedLine(bare, cells, ','));
  const named = values.map((value, i) => sql`${value} as ${must(names[i])}`);
  return sql`(select *, ${line} as csv_line
    from (select *, ${bareLine(names, ',')} as ${bare} from (select *, ${list(named)} from ${records})))`;
}
