import { type Both, both, SIDES } from '../../base/sides.ts';
import { all, any, bind, cases, type Sql, sql } from '../../base/sql.ts';
import { comparableText, KIND, unpadded } from '../../values/canonical.ts';
import { clockSeconds, hasClock, hasOffset } from '../../values/dates.ts';
import { currencySign } from '../../values/numbers.ts';
import { cellValue, type Field } from './field.ts';

type Compared = Pick<Field, 'column' | 'reading'>;

/** The canonical values of two cells. Two dates without offsets go by the clock, if they share a zone or one is a day. */
export function valuesOf(field: Compared, text: Both<Sql>): Both<Sql> {
  const { reading, column } = field;
  const values = both((side) => cellValue(field, side, text[side]));
  const zoned = SIDES.some((side) => reading[side].zone !== 'UTC');
  if (!zoned || column.key || (column.type !== 'auto' && column.type !== 'date')) return values;
  const clock = both((side) => clockSeconds(unpadded(text[side], reading[side]), reading[side]));
  const oneIsDay = any(SIDES.map((side) => sql`not ${hasClock(text[side])}`));
  const byClock = all([
    reading.master.zone === reading.compared.zone ? sql`true` : oneIsDay,
    ...SIDES.map((side) => sql`${clock[side]} is not null and not ${hasOffset(sql`rtrim(${text[side]})`)}`),
  ]);
  return both((side) => cases([[byClock, sql`${KIND.date} || ${clock[side]}`]], values[side]));
}

export function signsDiffer(text: Both<Sql>): Sql {
  return sql`coalesce(${currencySign(text.master)} <> ${currencySign(text.compared)}, false)`;
}

/** Two numbers in different currencies: they are not equal, and cannot be subtracted. */
export function currenciesClash(text: Both<Sql>, value: Both<Sql>): Sql {
  return cases([[sql`prefix(${value.master}, ${KIND.number})`, signsDiffer(text)]], false);
}

/** Whether two cells would differ if their column were compared as text. */
export function differAsText({ reading }: Compared, text: Both<Sql>): Sql {
  const asText = both((side) => comparableText(unpadded(text[side], reading[side]), reading[side]));
  return sql`coalesce(${asText.master} <> ${asText.compared}, false)`;
}

/** Whether two cells are equal, given their values as columns. A cell that does not read is compared as text. */
export function areEqual(field: Compared, text: Both<Sql>, value: Both<Sql>): Sql {
  const oneIsText = sql`prefix(${value.master}, ${KIND.text}) <> prefix(${value.compared}, ${KIND.text})`;
  return cases(
    [
      [sql`${value.master} is not distinct from ${value.compared}`, sql`not ${currenciesClash(text, value)}`],
      [oneIsText, sql`not ${differAsText(field, text)}`],
    ],
    false,
  );
}

/** {@link areEqual}, with the values worked out on the way, and only if the text does not settle it. */
export function equalByValue(field: Field, text: Both<Sql>): Sql {
  const values = valuesOf(field, text);
  const byValue = bind('values', sql`[${values.master}, ${values.compared}]`, (two) =>
    areEqual(field, text, { master: sql`${two}[1]`, compared: sql`${two}[2]` }),
  );
  return cases([[isTrustedTwin(field, text), true]], byValue);
}

/** Whether two cells are equal by their text alone. */
export function isTrustedTwin({ trustsText }: Field, text: Both<Sql>): Sql {
  const { master, compared } = text;
  return trustsText ? sql`${master} is not distinct from ${compared}` : sql`${master} is null and ${compared} is null`;
}
