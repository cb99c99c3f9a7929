// Makes each record's line of CSV in SQL, with any formula in its cells made harmless.
import { any, cases, ident, list, type Sql, sql } from '../../base/sql.ts';
import type { ExportColumn } from './columns.ts';
import { FORMULA_START, INNER_BREAKS, INNER_FORMULA, SIGNED_NUMBER } from './spreadsheet-text.ts';

/** With fewer records, the shortcuts take longer to plan than they save. */
const MANY_RECORDS = 20_000;

const holdsAny = (text: Sql, marks: string): Sql => any([...marks].map((mark) => sql`contains(${text}, ${mark})`));
const inQuotes = (text: Sql): Sql => sql`concat('"', replace(${text}, '"', '""'), '"')`;
const joined = (cells: readonly Sql[]): Sql => sql`concat(${list(cells, sql`, ',', `)})`;

/** An empty string is quoted, which tells it from null. */
function quoted(text: Sql): Sql {
  return cases([[sql`${holdsAny(text, ',"\r\n')} or ${text} = ''`, inQuotes(text)]], text);
}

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
  return sql`concat_ws(',', list_transform(${safe}, lambda text: coalesce(${quoted(sql`text`)}, '')))`;
}

/** Adds `csv_line`, the record as CSV that is safe to open in a spreadsheet. There are at most `count` records. */
export function withCsvLine(records: Sql, columns: readonly ExportColumn[], count: number): Sql {
  const values = columns.map(({ value }) => value);
  if (count < MANY_RECORDS) return sql`(select *, ${escapedLine(values)} as csv_line from ${records})`;

  const cells = columns.map((_, i) => ident(`csv_cell${i}`));
  const isText = columns.map(({ role }) => role !== 'status' && role !== 'difference');
  const hasExtraComma = sql`bare_line like ${`${'%,'.repeat(cells.length)}%`}`;
  const hasInnerFormula = cases(
    [[holdsAny(sql`bare_line`, INNER_BREAKS), sql`regexp_matches(bare_line, ${INNER_FORMULA})`]],
    false,
  );
  const line = cases(
    [
      [any([...cells.filter((_, i) => isText[i]).map(mayRun), hasInnerFormula]), escapedLine(cells)],
      [
        any([holdsAny(sql`bare_line`, '"\r\n'), hasExtraComma]),
        joined(cells.map((text, i) => (isText[i] ? quoted(text) : text))),
      ],
    ],
    sql`bare_line`,
  );
  const named = values.map((value, i) => sql`${value} as ${ident(`csv_cell${i}`)}`);
  return sql`(select *, ${line} as csv_line
    from (select *, ${joined(cells)} as bare_line from (select *, ${list(named)} from ${records})))`;
}
