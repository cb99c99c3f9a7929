import { must, TieoutError } from '../base/errors.ts';
import { type Sql, sql } from '../base/sql.ts';
import type { ColumnValue } from '../sources/native.ts';
import { cell, cellText } from '../sources/source.ts';
import { plainFormat } from '../values/cell-format.ts';
import { digitsOf } from '../values/exact-types.ts';
import { currencySign, numberText } from '../values/numbers.ts';
import { currencyPrefix } from '../values/spellings/currency.ts';
import { type Step, typed } from './step.ts';
import type { TypedRows } from './typed-rows.ts';

/** A column as exact decimals with room to grow, or an error that shows a cell that is no number. */
export async function exactNumbers(
  { session, place }: Step,
  { relation, typing }: TypedRows,
  index: number,
): Promise<Sql> {
  const column = must(typing.columns[index]);
  const scale = digitsOf(column.storage ?? '')?.scale ?? 0;
  if (column.type === 'number' && column.storage) return sql`cast(${typed(index)} as decimal(38, ${scale}))`;
  const text = cellText(typed(index), column);
  const reads = numberText(sql`text`, { ...plainFormat('auto'), decimalMark: { value: '.', fixed: false } });
  const [[example, isNumber] = []] = await session.arrays<string | boolean>(sql`
    select text, ${reads} is not null as reads from (select ${text} as text from ${relation}) where text <> ''
    order by reads, length(text) desc, text limit 1`);
  if (example === undefined) return sql`null::decimal(38, 0)`;
  const cause = !isNumber
    ? `holds ${example}, which is not a number. List it as a null marker, or filter it out.`
    : column.type === 'number'
      ? 'has numbers that take more than 38 digits together, which is the limit'
      : 'is text, or mixes currencies';
  const remedy = isNumber ? undefined : { setting: 'nullMarkers', column: column.name, examples: [String(example)] };
  throw new TieoutError('definition', `${place}: ${column.name} ${cause}`, remedy);
}

/** An amount that was worked out from a column keeps the column's currency sign, so that `$5` still differs from `€5`. */
export async function inCurrencyOf({ session, source }: Step, index: number, made: ColumnValue): Promise<ColumnValue> {
  if (source.columns[index]?.storage) return made;
  const [[sign] = []] = await session.arrays(sql`select max(${currencySign(cell(index))}) from ${await source.rows()}`);
  if (!sign) return made;
  return {
    column: { name: made.column.name, type: 'number' },
    value: sql`${currencyPrefix(sign) ?? ''} || ${cellText(sql`(${made.value})`, made.column)}`,
  };
}
