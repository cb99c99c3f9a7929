// The quick way to type a column: a cast, where that is exact for every cell.

import { must } from '../base/errors.ts';
import type { Session } from '../base/session.ts';
import { all, cases, list, type Sql, sql, trusted } from '../base/sql.ts';
import type { ColumnValue } from '../sources/native.ts';
import { cell, type Source } from '../sources/source.ts';
import { plainFormat } from '../values/cell-format.ts';
import { fastParsers, mayBeAmbiguous, nativeParser } from '../values/fast-parsers.ts';
import { bareDigits, scaleOf, wholeLength } from '../values/numbers.ts';
import { matches, POINT } from '../values/patterns.ts';
import type { Candidate } from './native-types.ts';
import { isRawText } from './scan-hints.ts';
import type { Column } from './table.ts';

/** The columns in which every cell is just what DuckDB would print for its value. */
export async function plainTypes(
  session: Session,
  source: Source,
  candidates: readonly Candidate[],
): Promise<Map<Column, ColumnValue>> {
  if (candidates.length === 0) return new Map();
  const { decimalMark, zone } = source.sourceFormat;
  const firsts = list(candidates.map(({ column }) => sql`any_value(${cell(column.index)})`));
  const [examples = []] = await session.arrays(sql`select ${firsts} from ${await source.head(2048)}`);
  const guesses = candidates.flatMap(({ column, kind }, at) => {
    const { declared, index } = column;
    const parser = nativeParser(examples[at] ?? '', declared.decimalMark ?? decimalMark);
    if (!parser) return [];
    const { type, storage } = parser;
    const fitsDates = kind === 'date' && !zone && !(type === 'date' && declared.type === 'timestamp');
    if (type === 'number' ? kind !== 'number' : !fitsDates) return [];
    const typed = { column: { ...declared, type, storage, decimalMark: undefined }, value: parser.cast(cell(index)) };
    return [{ column, typed, holds: sql`bool_and(${parser.fits(cell(index))})` }];
  });
  if (guesses.length === 0) return new Map();
  const [proven = []] = await session.arrays<boolean>(
    sql`select ${list(guesses.map(({ holds }) => holds))} from ${await source.rows()}`,
  );
  return new Map(guesses.filter((_, i) => proven[i]).map(({ column, typed }) => [column, typed]));
}

export interface PlainDecimals extends ColumnValue {
  /** Whether a further cell would leave the column's type as it is. */
  admits: Sql;
}

/** A column gets room for this many digits before the point where it can, so its first cells mostly show its type. */
const USUAL_WHOLE_DIGITS = 9;
const MOST_DIGITS = 18;

/**
 * A column's `raw` cells as decimals, if all are digits under the dataset's decimal mark, or under a point where none could
 * be read otherwise. It takes one pass, and loads nothing. Cells that all have the same number of places keep them.
 */
export async function plainDecimals(column: Column): Promise<PlainDecimals | undefined> {
  const { table, declared, raw } = column;
  const given = isRawText(declared) ? (declared.decimalMark ?? table.source.sourceFormat.decimalMark) : '.';
  const mark = given ?? '.';
  const parser = must(fastParsers({ ...plainFormat('number'), decimalMark: { value: mark, fixed: true } }).at(-1));
  const isClear = given ? sql`true` : sql`not ${mayBeAmbiguous(raw, parser)}`;
  const fits = sql`${matches(raw, parser.pattern)} and ${isClear}`;
  const digits = bareDigits(raw, mark);
  const neededPlaces = (plain: Sql): Sql => scaleOf(sql`rtrim(${plain}, '0')`);
  const found = await table.session.one<{
    fits: boolean | null;
    whole: number;
    places: [number, number];
    needed: number;
  }>(sql`
    select bool_and(fits) as fits, max(${wholeLength(sql`plain`)})::integer as whole,
      [min(${scaleOf(sql`plain`)}), max(${scaleOf(sql`plain`)})]::integer[] as places,
      max(${neededPlaces(sql`plain`)})::integer as needed
    from (select ${fits} as fits, ${digits} as plain
          from ${await table.rows([column])} where ${raw} <> '')`);
  const [fewest, most] = found.places;
  const scale = fewest === most ? most : found.needed;
  if (!found.fits || found.whole + scale > MOST_DIGITS) return undefined;
  const whole = Math.max(found.whole, Math.min(USUAL_WHOLE_DIGITS, MOST_DIGITS - scale));
  const storage = `DECIMAL(${whole + scale},${scale})`;
  const value = sql`cast(nullif(${digits}, '') as ${trusted(storage)})`;
  const keepsScale = fewest === most ? sql`${scaleOf(digits)} = ${scale}` : sql`${neededPlaces(digits)} <= ${scale}`;
  const keepsType = all([fits, keepsScale, sql`${wholeLength(digits)} <= ${whole}`]);
  // One pattern takes most cells in a third of the time. With three places they may be ambiguous.
  const usual = `-?(?:0|[1-9]\\d{0,${whole - 2}})${scale > 0 ? `${POINT[mark]}\\d{${scale}}` : ''}`;
  const isUsual = whole > 1 && scale !== 3 ? matches(raw, usual) : sql`false`;
  const admits = cases(
    [
      [isUsual, true],
      [sql`${raw} <> ''`, keepsType],
    ],
    true,
  );
  return { column: { name: declared.name, type: 'number', storage }, value, admits };
}
