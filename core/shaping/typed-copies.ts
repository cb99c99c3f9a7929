// Gives the columns that a step calculates with as exact decimals or as dates.

import { must } from '../base/errors.ts';
import { type Sql, sql, trusted } from '../base/sql.ts';
import type { ColumnValue } from '../sources/native.ts';
import { isNotFoundText } from '../sources/not-found.ts';
import { cell, readWhole, type SourceFormat } from '../sources/source.ts';
import { currenciesIn } from '../table/currencies.ts';
import { plainDecimals, plainTypes } from '../table/plain-types.ts';
import { scanHints } from '../table/scan-hints.ts';
import { type Column, Table } from '../table/table.ts';
import type { TypedColumn } from '../table/typed-table.ts';
import { dateSeconds } from '../values/dates.ts';
import { AMBIGUOUS_HINTS } from '../values/hints.ts';
import { numberText } from '../values/numbers.ts';
import { currencySign, isSameCurrency } from '../values/spellings/currency.ts';
import { onClock } from './elapsed.ts';
import { checkingGuess, firstRowsOf } from './guess.ts';
import { firstRow, refusal, type Step, typedColumns } from './step.ts';
import { appended, extended, kept, loaded, mapped } from './tables.ts';

type Kind = 'number' | 'date';

const KIND_OF_STORAGE: Record<Kind, RegExp> = { number: /INT|^DECIMAL/, date: /^(DATE|TIMESTAMP)/ };
const WHEN_BLANK: Record<Kind, string> = { number: 'DECIMAL(18,0)', date: 'DATE' };

/** The table with one more column at its end, and that column. */
export interface WithColumn {
  table: Table;
  column: Column;
}

const hasType = ({ storage = '' }: ColumnValue['column'], kind: Kind): boolean => KIND_OF_STORAGE[kind].test(storage);

/** A sentence that shows cells of a column in two currencies, if it has such. */
async function twoCurrencies({ table, raw }: Column): Promise<string | undefined> {
  const [first, ...rest] = await currenciesIn(table.session, raw, await table.rows());
  const second = first && rest.find((sign) => !isSameCurrency(first, sign));
  if (!second) return undefined;
  const found = await Promise.all(
    [first, second].map((sign) => firstRow(table, sql`${currencySign(raw)} = ${sign}`, raw)),
  );
  return `It holds ${found.map((one) => `${one?.text}${one?.where}`).join(' and ')}.`;
}

/** Throws the reason that a column did not get the type, unless it has no value at all. */
async function refuseUntyped(step: Step, { origin, column }: TypedColumn, kind: Kind): Promise<void> {
  const { table, raw, name } = origin;
  const value = (kind === 'number' ? numberText : dateSeconds)(raw, await origin.format());
  const stray = await firstRow(table, sql`${raw} <> '' and ${value} is null`, raw);
  if (stray && isNotFoundText(stray.text)) {
    throw refusal(
      step,
      `${name} holds ${stray.text}${stray.where}. Add the value to the lookup, or give the lookup an answer for such rows.`,
    );
  }
  if (stray) {
    const shown = stray.text.trim() === '' ? 'only spaces' : stray.text;
    const why = `${name} holds ${shown}, which is not a ${kind}${stray.where}. List it as a null marker, or filter it out.`;
    throw refusal(step, why, { setting: 'nullMarkers', column: name, examples: [stray.text] });
  }
  const filled = await firstRow(table, sql`${raw} <> ''`, raw);
  if (!filled) return;
  if (column.type === 'number') {
    throw refusal(
      step,
      `${name} has numbers that take more than 38 digits together, which is the limit${filled.where}`,
    );
  }
  const examples = (await twoCurrencies(origin)) ?? `It starts with ${filled.text}${filled.where}`;
  throw refusal(step, `${name} mixes currencies or kinds of value. ${examples}`);
}

/** A column as text that is to be read as this kind. A float then counts as its shortest decimal. */
function asText(table: Table, { index, declared, raw }: Column, kind: Kind): Table {
  const isSpelledByType = declared.type !== 'untyped' && declared.type !== 'text';
  const column = isSpelledByType ? ({ name: declared.name, type: 'untyped', decimalMark: '.' } as const) : declared;
  const parts = table.columns.map(kept).with(index, { column, value: raw });
  const { source } = isSpelledByType ? mapped(table, parts) : table;
  return new Table(table.session, source, Object.assign([], { [index]: { type: kind } }));
}

/** The table's format, with what a column shows of the file's decimal mark and date order, since a step may replace it. */
async function keepingHints({ session, source }: Table, { index, name, declared }: Column): Promise<SourceFormat> {
  const { sourceFormat } = source;
  if (declared.type !== 'untyped' || declared.hasOwnFormat) return sourceFormat;
  const hints = ((await scanHints(session, await source.rows(), [index]))[index] ?? 0) & ~AMBIGUOUS_HINTS;
  return { ...sourceFormat, removedHints: [...(sourceFormat.removedHints ?? []), [`${name} before a step`, hints]] };
}

async function plainDates(given: Column): Promise<ColumnValue | undefined> {
  const { session, source } = given.table;
  const { column } = (await plainTypes(session, source, [{ column: given, kind: 'date' }])).get(given) ?? {};
  return column?.storage ? { column, value: sql`cast(${given.raw} as ${trusted(column.storage)})` } : undefined;
}

/** Adds a copy of a column in a DuckDB type. Most columns need only a cast, and the others have the table loaded. */
async function withTyped(step: Step, table: Table, index: number, kind: Kind): Promise<WithColumn> {
  const given = must(table.columns[index]);
  const name = `tieout ${kind} ${table.columns.length}`;
  const byCast = (column: ColumnValue['column'], value: Sql, check?: Sql): WithColumn => {
    const result = appended(table, [{ column: { ...column, name }, value }], check);
    return { table: result.table, column: must(result.columns[0]) };
  };
  if (kind === 'number' && hasType(given.declared, kind)) return byCast(given.declared, given.stored);
  if (!given.declared.storage) {
    const first = kind === 'number' ? await firstRowsOf(step, table) : undefined;
    const guessed = first && (await plainDecimals(must(first.columns[index])));
    if (guessed) return byCast(guessed.column, guessed.value, checkingGuess(step, guessed.admits));
    const plain = await readWhole([table.source], () => (kind === 'number' ? plainDecimals(given) : plainDates(given)));
    if (plain) return byCast(plain.column, plain.value);
  }

  const whole = await loaded(table);
  const reading = hasType(given.declared, kind) ? whole : asText(whole, given, kind);
  const typed = await typedColumns(reading, [must(reading.columns[index])]);
  const found = must(typed.columns[0]);
  let copy: ColumnValue = { column: { ...found.column, name }, value: (await onClock(found, step.zone)).shown };
  if (!hasType(found.column, kind)) {
    await refuseUntyped(step, found, kind);
    const storage = WHEN_BLANK[kind];
    copy = { column: { name, type: kind, storage }, value: sql`cast(null as ${trusted(storage)})` };
  }
  const own = sql`(select ${copy.value} as ${cell(0)} from ${typed.rawRows})`;
  const relation = sql`(from ${await whole.rows()} positional join ${own})`;
  const result = await extended(whole, [{ column: copy.column, value: cell(0) }], relation);
  result.source.sourceFormat = await keepingHints(whole, given);
  return { table: result, column: must(result.columns.at(-1)) };
}

/** Adds a column's numbers as an integer or decimal column, which knows their currency. Other cells are refused. */
export function withDecimal(step: Step, table: Table, { index }: Column): Promise<WithColumn> {
  return withTyped(step, table, index, 'number');
}

/** Adds a column's dates or timestamps, as the dataset's clock shows them. Other cells are refused. */
export function withDate(step: Step, table: Table, { index }: Column): Promise<WithColumn> {
  return withTyped(step, table, index, 'date');
}
