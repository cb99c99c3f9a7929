import { must } from '../../base/errors.ts';
import { type Both, both, bothAsync, type Side } from '../../base/sides.ts';
import { type Sql, sql } from '../../base/sql.ts';
import type { TypeClass } from '../../catalogue/options.ts';
import { askToChoose, inferFormats } from '../../compare/infer-formats.ts';
import { mapColumns } from '../../mapping/map-columns.ts';
import type { MappedColumn } from '../../mapping/mapping.ts';
import type { Source } from '../../sources/source.ts';
import { canonical, canonicalKey } from '../../values/canonical.ts';
import type { CellFormat } from '../../values/cell-format.ts';
import { currencySign, isSameCurrency } from '../../values/spellings/currency.ts';
import { columnIndex, pairingOf } from '../tables/columns.ts';
import { tableOf } from '../tables/fields.ts';
import type { Field } from '../tables/table.ts';
import type { TestInput } from '../tables/test-input.ts';
import type { PairContext } from '../test-kind.ts';

/** Two columns, and how to tell that their cells are the same value by the rules of a row comparison. */
export interface ColumnSpellings {
  column: MappedColumn;
  fields: Both<Field>;
  format: Both<CellFormat>;
  /** Both sides could as well be read another way, such as with the month first. */
  doubtful: boolean;
  /** One text for all spellings of a value, over a table's `writtenRows`, which `alias` names in a join. */
  identity(side: Side, alias?: Sql): Sql;
}

export async function spellingOf(
  context: PairContext,
  inputs: Both<TestInput>,
  names: Both<string>,
  role: 'key' | 'value',
): Promise<ColumnSpellings> {
  const { session, pair } = context;
  const index = await bothAsync((side) => columnIndex(context, inputs[side], names[side]));
  const tables = await bothAsync((side) => tableOf(context, inputs[side]));
  const fields = both((side) => must(tables[side].fields[index[side]]));
  const sources = both((side) => tables[side].source);
  const own = both((side) => fields[side].original.name);
  const pairings = await bothAsync((side) => pairingOf(context, inputs[side].side, own[side]));
  const setting = { ...(pairings.master ?? pairings.compared)?.setting, ...own, key: role === 'key', ignore: false };
  const column = must(
    mapColumns({ ...pair, columns: [setting] }, sources).columns.find(({ name }) => name === own.master),
  );

  const { format, ambiguities } = must((await inferFormats(session, sources, [column]))[0]);
  // Two sides that are doubtful in the same way pair alike under either reading.
  const decisive = ambiguities.find(({ sides }) => sides.length === 1);
  if (decisive) throw await askToChoose(session, sources, decisive);

  const signsOf = async (side: Side): Promise<string[]> => {
    const signs = sql`select ${currencySign(fields[side].written)} as sign from ${tables[side].writtenRows}`;
    return (await session.arrays<string>(sql`select distinct sign from (${signs}) where sign is not null`)).flat();
  };
  const mayHaveCurrency = role === 'value' && (column.type === 'auto' || column.type === 'number');
  const signs = await bothAsync(async (side) => (mayHaveCurrency ? signsOf(side) : []));
  const signsCount = signs.master.some((one) => signs.compared.some((other) => !isSameCurrency(one, other)));
  return {
    column,
    fields,
    format,
    doubtful: ambiguities.length > 0,
    identity: (side, alias) => {
      const text = alias ? sql`${alias}.${fields[side].written}` : fields[side].written;
      const value = (role === 'key' ? canonicalKey : canonical)(text, format[side]);
      return signsCount ? sql`${value} || coalesce(${currencySign(text)}, '')` : value;
    },
  };
}

/** The spellings of columns that have one name on both sides. */
export function spellingsOf(
  context: PairContext,
  inputs: Both<TestInput>,
  names: readonly string[],
  role: 'key' | 'value' = 'key',
): Promise<ColumnSpellings[]> {
  return Promise.all(
    names.map((name) =>
      spellingOf(
        context,
        inputs,
        both(() => name),
        role,
      ),
    ),
  );
}

/** A source as the origin of some of its columns, with what the rest of it showed about how they are written. */
export function settledFor(source: Source, side: Side, spellings: readonly ColumnSpellings[]): Source {
  const agreed = <T>(typeClass: TypeClass, choice: (format: CellFormat) => { value: T }): T | undefined => {
    const written = spellings.filter(
      ({ fields }) => fields[side].typeClass === typeClass && fields[side].original.type === 'untyped',
    );
    const [only, ...others] = new Set(written.map(({ format }) => choice(format[side]).value));
    return others.length === 0 ? only : undefined;
  };
  const { dateOrder = agreed('date', (r) => r.dateOrder), decimalMark = agreed('number', (r) => r.decimalMark) } =
    source.sourceFormat;
  return { ...source, sourceFormat: { ...source.sourceFormat, dateOrder, decimalMark } };
}
