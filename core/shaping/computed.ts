import { parseDecimal } from '../base/decimal.ts';
import { must, TieoutError } from '../base/errors.ts';
import { bind, cases, list, type Sql, sql, trusted } from '../base/sql.ts';
import type { Computed } from '../project/dataset.ts';
import { fillVariables } from '../project/variables.ts';
import { columnTypes, nativeColumn } from '../sources/native.ts';
import { cellText, type Source, type SourceColumn } from '../sources/source.ts';
import { composed } from '../table/inferred-types.ts';
import { exactNumbers, inCurrencyOf } from './amounts.ts';
import { evaluated } from './expression.ts';
import { columnIndex, reshaped, type Step, written } from './step.ts';
import { withTypes } from './typed-rows.ts';

async function formula(step: Step, computed: Computed): Promise<{ value: Sql; relation: Sql }> {
  if ('sql' in computed) return evaluated(step, computed.sql);
  const { source, variables, place } = step;
  if ('times' in computed) {
    const factor = parseDecimal(fillVariables(computed.times, variables, place))?.toFixed();
    if (!factor || factor.length > 20) {
      throw new TieoutError('definition', `${place}: the factor ${computed.times} is not a number of up to 18 digits`);
    }
    const index = columnIndex(step, computed.column);
    const rows = await withTypes(step, [], [index]);
    return { value: sql`${await exactNumbers(step, rows, index)} * (${trusted(factor)})`, relation: rows.relation };
  }
  const { relation } = await withTypes(step, []);
  const textOf = (name: string): Sql => {
    const index = columnIndex(step, name);
    return cellText(written(index), must(source.columns[index]));
  };
  if ('join' in computed) {
    if (computed.join.length === 0) throw new TieoutError('definition', `${place}: choose the columns to join`);
    const parts = computed.join.map((name) => sql`nullif(${textOf(name)}, '')`);
    return { value: sql`nullif(concat_ws(${computed.separator ?? ' '}, ${list(parts)}), '')`, relation };
  }
  const code = textOf(computed.column);
  const spelled = sql`coalesce(${code}, '')`;
  // As in a key, `1.0` is `1`, unless it is listed as it stands.
  const loosened = (text: Sql): Sql => sql`regexp_replace(${composed(text)}, '^(-?\\d+)\\.0+$', '\\1')`;
  const lookUp = (key: Sql, form: (text: Sql) => Sql, otherwise: Sql): Sql =>
    cases(
      computed.codes.map(([from, to]) => [sql`${key} = ${form(sql`${from}`)}`, to || null]),
      otherwise,
    );
  const near = bind('code', loosened(spelled), (key) => lookUp(key, loosened, code));
  return { value: lookUp(spelled, (text) => text, near), relation };
}

/** The rows with one more column, or with a column of the same name replaced. */
export async function withComputed(step: Step, computed: Computed): Promise<Source> {
  const { session, source } = step;
  const { value, relation } = await formula(step, computed);
  const types = await columnTypes(session, sql`select ${value} from ${relation}`);
  if (types.length > 1) throw new TieoutError('definition', `${step.place}: the expression gives several columns`);
  const made = nativeColumn(computed.name, must(types[0]), value);
  // Any other factor may be an exchange rate.
  const flipsSign = 'times' in computed && computed.times.trim() === '-1';
  const native = flipsSign ? await inCurrencyOf(step, columnIndex(step, computed.column), made) : made;
  // Text made from the cells of a file is as likely to spell a number or a date as they are.
  const untyped = native.column.declared === 'varchar' && source.columns.some(({ type }) => type === 'untyped');
  const column: SourceColumn = untyped ? { name: computed.name, type: 'untyped' } : native.column;
  const existing = source.columns.findIndex(({ name }) => name === computed.name);
  const position = existing < 0 ? source.columns.length : existing;
  const values = source.columns.map((_, index) => written(index)).toSpliced(position, 1, native.value);
  return reshaped(step, source.columns.toSpliced(position, 1, column), values, relation);
}
