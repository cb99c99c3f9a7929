// The step of a formula that chooses between two values.

import { must } from '../../base/errors.ts';
import { cases, type Sql, sql } from '../../base/sql.ts';
import type { FormulaStep, Operand } from '../../project/formula.ts';
import { fillVariables } from '../../project/variables.ts';
import type { ColumnValue } from '../../sources/native.ts';
import { filteredValue, isAtLeast, isAtMost } from '../../table/parse.ts';
import { type Column, Table } from '../../table/table.ts';
import { columnNamed, firstRow, refusal, type Step } from '../step.ts';
import type { WithColumn } from '../typed-copies.ts';
import { typedAlike, writtenAlike } from '../written-alike.ts';
import { madeText, writtenAs } from './chain.ts';

type IfStep = Extract<FormulaStep, { step: 'if' }>;

/** A condition on size. It refuses a cell of another kind than the bound, which is neither above it nor below. */
async function inOrder(step: Step, column: Column, operator: IfStep['operator'], input: string): Promise<Sql> {
  const bound = await column.parse(input);
  const value = filteredValue(column.raw, await column.format());
  const otherKind = sql`${column.raw} <> '' and not prefix(${value}, ${bound.value.slice(0, 1)})`;
  const stray = await firstRow(column.table, otherKind, column.raw);
  if (stray)
    throw refusal(step, `${column.name} holds ${stray.text}${stray.where}, which cannot be set against ${input}`);
  const [atLeast, atMost] = [isAtLeast(value, bound), isAtMost(value, bound)];
  if (operator === 'is at least') return atLeast;
  if (operator === 'is at most') return atMost;
  return sql`${column.raw} <> '' and not ${operator === 'is more than' ? atMost : atLeast}`;
}

async function condition(step: Step, column: Column, { operator, value = '' }: IfStep): Promise<Sql> {
  const input = fillVariables(value, step.variables, step.context);
  const isEmpty = sql`coalesce(${column.raw}, '') = ''`;
  const equals = async (): Promise<Sql> => (input === '' ? isEmpty : column.isOneOf([input], 'value'));
  switch (operator) {
    case 'is empty':
      return isEmpty;
    case 'is not empty':
      return sql`not ${isEmpty}`;
    case 'is':
      return equals();
    case 'is not':
      return sql`not (${await equals()})`;
    case 'contains':
      return sql`contains(lower(${column.raw}), lower(${input}))`;
    default:
      return inOrder(step, column, operator, input);
  }
}

export async function chosen(
  step: Step,
  { table, column }: WithColumn,
  ifStep: IfStep,
  name: string,
): Promise<ColumnValue> {
  const { context, variables } = step;
  const { index } = ifStep.column === undefined ? column : columnNamed(step.table, ifStep.column, context);
  const settings = step.compared.columns.map((one) => one.settings);
  const zoned = {
    ...table.source,
    sourceFormat: { ...table.source.sourceFormat, zone: step.compared.source.sourceFormat.zone },
  };
  const tested = new Table(table.session, zoned, settings).columns[index] ?? column;

  const operandOf = (operand: Operand | undefined): Column | string => {
    if (operand === undefined) return column;
    if (typeof operand === 'string') return fillVariables(operand, variables, context);
    return columnNamed(step.table, operand.column, context);
  };
  const [use, otherwise] = [operandOf(ifStep.use), operandOf(ifStep.otherwise)];
  const columns = [use, otherwise].filter((operand) => typeof operand !== 'string');
  const typed = [use, otherwise].filter((operand) => typeof operand === 'string');
  const alike = await writtenAlike(step, columns);
  const { written, writing } = await typedAlike(typed, columns, alike.writing);
  const textOf = (operand: Column | string): Sql | string | null =>
    typeof operand === 'string' ? written(operand) || null : must(alike.texts[columns.indexOf(operand)]);
  const value = cases([[await condition(step, tested, ifStep), textOf(use)]], textOf(otherwise));
  return writtenAs(writing, madeText(table, name, sql`cast(${value} as varchar)`));
}
