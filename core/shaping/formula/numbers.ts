// The steps of a formula that calculate. They are exact: only `round`, and `divide` with its `places`, round.

import { parseDecimal } from '../../base/decimal.ts';
import { must } from '../../base/errors.ts';
import { cases, type Sql, sql, trusted } from '../../base/sql.ts';
import type { NumberStep, Operand } from '../../project/formula.ts';
import { fillVariables } from '../../project/variables.ts';
import { columnTypes, nativeColumn } from '../../sources/native.ts';
import type { Column, Table } from '../../table/table.ts';
import { withExactArithmetic } from '../../user-sql/exact/arithmetic.ts';
import { eachOf } from '../../user-sql/parse.ts';
import { type Digits, digitsOf, WIDEST } from '../../values/exact-types.ts';
import { isSameCurrency } from '../../values/spellings/currency.ts';
import { inCurrency, isScaleFactor } from '../currency.ts';
import { columnNamed, firstRow, refusal, type Step } from '../step.ts';
import { loaded } from '../tables.ts';
import { type WithColumn, withDecimal } from '../typed-copies.ts';
import { withResult } from './chain.ts';

interface Amount {
  value: Sql;
  digits: Digits;
  currency?: string;
  /** It counts things or changes the unit, so an amount that it multiplies keeps its currency. */
  isScale: boolean;
  /** Absent for a number that is written in the formula. */
  column?: Column;
}

/** The step that `debit` and `credit` stand for. */
export interface DebitLessCredit {
  step: 'debitLessCredit';
  value: Operand;
}

const LONGEST_CONSTANT = 20;
/** The most digits that DuckDB holds in 64 bits. */
const WIDEST_NARROW = 18;

function columnAmount(origin: Column, { stored, declared }: Column): Amount {
  const digits = must(digitsOf(declared.storage ?? ''));
  const { currency } = declared;
  return { value: stored, digits, currency, isScale: digits.scale === 0 && !currency, column: origin };
}

function constantAmount(step: Step, operand: string): Amount {
  const written = fillVariables(operand, step.variables, step.context).trim();
  const plain = parseDecimal(written)?.toFixed();
  if (!plain || plain.length > LONGEST_CONSTANT) throw refusal(step, `${operand} is not a number of up to 18 digits`);
  const [whole = '', fraction = ''] = plain.replace('-', '').split('.');
  const digits = { whole: whole.length, scale: fraction.length };
  return { value: sql`(${trusted(plain)})`, digits, isScale: isScaleFactor(written) };
}

async function withOperand(step: Step, table: Table, operand: Operand): Promise<{ table: Table; amount: Amount }> {
  if (typeof operand === 'string') return { table, amount: constantAmount(step, operand) };
  const origin = columnNamed(step.table, operand.column, step.context);
  const typed = await withDecimal(step, table, origin);
  return { table: typed.table, amount: columnAmount(origin, typed.column) };
}

function widened({ value, digits: { scale } }: Amount, whole: number): Sql {
  return sql`cast(${value} as decimal(${Math.min(WIDEST, whole + scale)}, ${scale}))`;
}

interface Result {
  value: Sql;
  /** The most that it can need. */
  digits: Digits;
  currency?: string;
}

/** A blank beside a number of another column counts as 0, as in a spreadsheet. */
function sum(step: Step, first: Amount, second: Amount, sign: Sql, twoBlanksAreZero: boolean): Result {
  if (first.currency && second.currency && !isSameCurrency(first.currency, second.currency)) {
    throw refusal(
      step,
      `${first.column?.name} is in ${first.currency}, and ${second.column?.name} in ${second.currency}`,
    );
  }
  const whole = Math.max(first.digits.whole, second.digits.whole) + 1;
  const total = sql`coalesce(${widened(first, whole)}, 0) ${sign} coalesce(${widened(second, whole)}, 0)`;
  const isFilled = sql`${first.value} is not null or ${second.column ? second.value : null} is not null`;
  return {
    value: twoBlanksAreZero ? total : cases([[isFilled, total]]),
    digits: { whole, scale: Math.max(first.digits.scale, second.digits.scale) },
    currency: first.currency ?? second.currency,
  };
}

function product(first: Amount, second: Amount): Result {
  const digits = { whole: first.digits.whole + second.digits.whole, scale: first.digits.scale + second.digits.scale };
  const currency = second.isScale ? first.currency : first.isScale ? second.currency : undefined;
  // DuckDB keeps the product of two narrow decimals narrow, which is quicker but may overflow.
  const whole = digits.whole + digits.scale <= WIDEST_NARROW ? first.digits.whole : WIDEST;
  return { value: sql`${widened(first, whole)} * ${second.value}`, digits, currency };
}

async function quotient(step: Step, table: Table, first: Amount, second: Amount, places?: number): Promise<Result> {
  const rows = await table.rows();
  const exact = (expression: Sql): Promise<Sql> => withExactArithmetic(table.session, expression, eachOf(rows));
  const written = sql`concat(${first.value}, ' / ', ${second.value})`;
  const name = must(first.column).name;
  const byZero = await firstRow(table, sql`${first.value} is not null and ${second.value} = 0`, written);
  if (byZero) throw refusal(step, `${name} cannot be divided by 0: ${byZero.text}${byZero.where}`);

  const division = sql`${first.value} / ${second.value}`;
  const value = await exact(places === undefined ? division : sql`round(${division}, ${places})`);
  const [type] = await columnTypes(table.session, sql`select ${value} from ${rows}`);
  const digits = must(digitsOf(String(type)));
  if (places === undefined) {
    const isCut = await exact(sql`cast(${value} as ${trusted(String(type))}) * ${second.value} <> ${first.value}`);
    const cut = await firstRow(table, isCut, written);
    if (cut)
      throw refusal(step, `in ${name}, ${cut.text} has no exact result${cut.where}. Say how many places to keep.`);
  }
  return { value, digits, currency: second.isScale ? first.currency : undefined };
}

async function calculated(
  step: Step,
  given: Table,
  first: Amount,
  formulaStep: NumberStep | DebitLessCredit,
): Promise<Result & { table: Table }> {
  if (formulaStep.step === 'round') {
    const digits = { whole: first.digits.whole + 1, scale: Math.min(first.digits.scale, formulaStep.places) };
    const value = sql`round(${widened(first, digits.whole)}, ${formulaStep.places})`;
    return { table: given, value, digits, currency: first.currency };
  }
  const { table, amount: second } = await withOperand(step, given, formulaStep.value);
  switch (formulaStep.step) {
    case 'add':
      return { table, ...sum(step, first, second, sql`+`, false) };
    case 'subtract':
    case 'debitLessCredit':
      return { table, ...sum(step, first, second, sql`-`, formulaStep.step === 'debitLessCredit') };
    case 'multiply':
      return { table, ...product(first, second) };
    case 'divide': {
      const whole = await loaded(table);
      return { table: whole, ...(await quotient(step, whole, first, second, formulaStep.places)) };
    }
  }
}

export async function withNumberStep(
  step: Step,
  before: WithColumn,
  formulaStep: NumberStep | DebitLessCredit,
  name: string,
): Promise<WithColumn> {
  const typed = await withDecimal(step, before.table, before.column);
  const first = columnAmount(before.column, typed.column);
  const { table, value, digits, currency } = await calculated(step, typed.table, first, formulaStep);
  const width = digits.whole + digits.scale;
  const fitted = sql`cast(${value} as decimal(${Math.min(WIDEST, width)}, ${digits.scale}))`;
  const [type] = await columnTypes(table.session, sql`select ${fitted} from ${await table.rows()}`);
  if (width > WIDEST) {
    const overflows = sql`try(${fitted} is null) is null`;
    const tooLong = await firstRow(table, overflows, sql`concat(${first.value})`);
    if (tooLong) {
      throw refusal(
        step,
        `for ${tooLong.text} in ${before.column.name}${tooLong.where}, the result needs more than 38 digits`,
      );
    }
  }
  return withResult(table, inCurrency(currency, nativeColumn(name, must(type), fitted)));
}
