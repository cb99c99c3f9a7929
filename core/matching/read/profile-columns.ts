// Reads a sample of both sides' cells by the table model, to see what kind of values each column has.
import { type Both, both, bothAsync, SIDES, type Side } from '../../base/sides.ts';
import { list, type Sql, sql, unionAll } from '../../base/sql.ts';
import { cell, derivedSource, type SourceColumn } from '../../sources/source.ts';
import { KIND } from '../../values/canonical.ts';
import { commonFormsFirst } from '../../values/forms.ts';
import { bareCell, cellValue, formatsOf, type LoadedSide, type ParsedColumn, type ParsedType } from './load.ts';

const SAMPLE_ROWS = 3000;
/** A column is of a kind if this share of its filled cells is. */
export const MOST = 0.6;

export interface Profile extends ParsedColumn {
  name: string;
  /** The canonical values of the sampled rows. */
  values: (string | null)[];
  kind: 'number' | 'date' | 'text' | 'empty';
  hasFractions: boolean;
}

interface Sampled {
  side: Side;
  sample: Sql;
  column: ParsedColumn;
}

/** The sample goes by the rows' content, so that their order does not count. */
function takeSample({ session, source, table }: LoadedSide): Promise<Sql> {
  const cells = list(source.columns.map((_, index) => cell(index)));
  const lowest = sql`select distinct hash(${cells}) as digest from ${table} order by digest limit ${SAMPLE_ROWS}`;
  const isAmongLowest = sql`hash(${cells}) <= (select max(digest) from (${lowest}))`;
  return session.table('sample', sql`select distinct ${cells} from ${table} where ${isAmongLowest}`);
}

/** The values of some columns that have one format. They share a query, whose planning takes longer than its run. */
async function valuesOf({ session }: LoadedSide, alike: Sampled[]): Promise<Profile['values'][]> {
  const cells = alike.map(
    ({ sample, column }, at) => sql`select ${at} as place, rowid as id, ${bareCell(column)} as bare from ${sample}`,
  );
  const found = await commonFormsFirst((forms) =>
    session.arrays<string>(sql`
      select to_json(list(${cellValue(sql`bare`, alike[0]!.column, forms)} order by id))::varchar, place
      from (${unionAll(cells)}) group by place`),
  );
  return alike.map((_, at) => JSON.parse(found.find(([, place]) => Number(place) === at)?.[0] ?? '[]'));
}

function profileOf(column: ParsedColumn, name: string, values: Profile['values']): Profile {
  const filled = values.filter((value) => value !== null);
  const isMostly = (kind: string): boolean =>
    filled.filter((value) => value[0] === kind).length >= MOST * filled.length;
  const kind = filled.length === 0 ? 'empty' : isMostly(KIND.number) ? 'number' : isMostly(KIND.date) ? 'date' : 'text';
  const hasFractions = kind === 'number' && filled.some((value) => value.includes('.'));
  return { ...column, name, values, kind, hasFractions };
}

/** `typeOf` says what a column is tried as. */
export async function profileColumns(
  sides: Both<LoadedSide>,
  typeOf: (column: SourceColumn) => ParsedType,
): Promise<Both<Profile[]>> {
  const sampled = await bothAsync(async (side) => {
    const { session, source } = sides[side];
    const sample = await takeSample(sides[side]);
    const columns = await formatsOf(
      { session, source: derivedSource(source, source.columns, sample) },
      source.columns.map((column, index) => ({ index, type: typeOf(column) })),
    );
    return columns.map((column): Sampled => ({ side, sample, column }));
  });
  const every = SIDES.flatMap((side) => sampled[side]);
  const profiles = both((): Profile[] => []);
  await Promise.all(
    [...Map.groupBy(every, ({ column }) => JSON.stringify(column.format)).values()].map(async (alike) => {
      const values = await valuesOf(sides.master, alike);
      for (const [at, { side, column }] of alike.entries()) {
        profiles[side][column.index] = profileOf(column, sides[side].source.columns[column.index]!.name, values[at]!);
      }
    }),
  );
  return profiles;
}
