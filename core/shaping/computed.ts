// The step that adds a computed column.

import { parseDecimal } from '../base/decimal.ts';
import { must, TieoutError } from '../base/errors.ts';
import { bind, cases, list, type Sql, sql, trusted } from '../base/sql.ts';
import type { Computed } from '../project/dataset.ts';
import { fillVariables } from '../project/variables.ts';
import { columnTypes, nativeColumn } from '../sources/native.ts';
import type { Column, Table } from '../table/table.ts';
import { expressionTree } from '../user-sql/syntax-tree.ts';
import { currencyOf, currencyOfExpression, inCurrency, isScaleFactor } from './currency.ts';
import { withDecimals } from './decimals.ts';
import { evaluated } from './expression.ts';
import { columnNamed, kept, reshaped, type Step } from './step.ts';

interface Formula {
  value: Sql;
  relation: Sql;
  currency?: string;
}

async function product(step: Step, column: Column, times: string): Promise<Formula> {
  const written = fillVariables(times, step.variables, step.context).trim();
  const factor = parseDecimal(written)?.toFixed();
  if (!factor || factor.length > 20) {
    throw new TieoutError('definition', `${step.context}: the factor ${times} is not a number of up to 18 digits`);
  }
  const { typed, decimals } = await withDecimals(step, [column]);
  const currency = isScaleFactor(written) ? await currencyOf(column) : undefined;
  return { value: sql`${must(decimals[0])} * (${trusted(factor)})`, relation: typed.rawRows, currency };
}

/** A code is found as it is listed, or else as a key would pair with it. */
async function translated(column: Column, codes: readonly (readonly [string, string])[]): Promise<Sql> {
  const keyOf = await column.canonical('key', sql`code`);
  const listedCodes = codes.map(([from]) => from);
  const keys = await column.table.session.arrays(
    sql`select ${keyOf} from unnest(${listedCodes}::varchar[]) listed(code)`,
  );
  const results = sql`${codes.map(([, to]) => to || null)}::varchar[]`;
  const asListed = sql`list_position(${listedCodes}::varchar[], coalesce(${column.raw}, ''))`;
  const asKey = sql`list_position(${keys.map(([key]) => key ?? '')}::varchar[], ${await column.canonical('key')})`;
  return bind('position', sql`coalesce(${asListed}, ${asKey})`, (position) =>
    cases([[sql`${position} is null`, column.raw]], sql`(${results})[${position}]`),
  );
}

async function formula(step: Step, computed: Computed): Promise<Formula> {
  const { table, context } = step;
  if ('sql' in computed) {
    const { value, relation, parsed, used } = await evaluated(step, computed.sql);
    return { value, relation, currency: await currencyOfExpression(await expressionTree(table.session, parsed), used) };
  }
  if ('times' in computed) return product(step, columnNamed(table, computed.column, context), computed.times);
  const relation = await table.rows();
  if ('codes' in computed) {
    return { value: await translated(columnNamed(table, computed.column, context), computed.codes), relation };
  }
  if (computed.join.length === 0) throw new TieoutError('definition', `${context}: choose the columns to join`);
  const parts = computed.join.map((name) => sql`nullif(${columnNamed(table, name, context).raw}, '')`);
  return { value: sql`nullif(concat_ws(${computed.separator ?? ' '}, ${list(parts)}), '')`, relation };
}

/** The rows with one more column, or with a column of the same name replaced. */
export async function withComputed(step: Step, computed: Computed): Promise<Table> {
  const { session, columns } = step.table;
  const { value, relation, currency } = await formula(step, computed);
  const types = await columnTypes(session, sql`select ${value} from ${relation}`);
  if (types.length > 1) throw new TieoutError('definition', `${step.context}: the expression gives several columns`);
  const made = inCurrency(currency, nativeColumn(computed.name, must(types[0]), value));
  // Text made from the cells of a file is as likely to spell a number or a date as they are.
  if (made.column.declared === 'varchar' && columns.some(({ declared }) => declared.type === 'untyped')) {
    made.column = { name: computed.name, type: 'untyped' };
  }
  const position = columns.find(({ name }) => name === computed.name)?.index ?? columns.length;
  return reshaped(step, columns.map(kept).toSpliced(position, 1, made), relation);
}
