// The statistics of a column of text.
import { type Sql, sql } from '../../base/sql.ts';
import type { TypedColumn } from '../../table/typed-table.ts';
import { storedOnce } from '../tables/scan.ts';
import { overValues, type Statistic, storedFrequencies, type Value } from './statistic.ts';

function ofText(id: string, name: string, aggregate: Sql, { opaque = false, ifAscii = aggregate } = {}): Statistic {
  return {
    id,
    name,
    opaque,
    types: ['text'],
    ask: (field) => overValues(field, sql`cast(${field.ascii ? ifAscii : aggregate} as varchar)`),
  };
}

const rowsWhere = (condition: Sql): Sql => sql`coalesce(sum(case when ${condition} then n end), 0)`;

export const minimumLength = ofText('minimum-length', 'shortest length', sql`min(length(v))`, {
  ifAscii: sql`min(strlen(v))`,
});

export const maximumLength = ofText('maximum-length', 'longest length', sql`max(length(v))`, {
  ifAscii: sql`max(strlen(v))`,
});

export const totalLength = ofText('total-length', 'total length', sql`sum(length(v) * n)`, {
  ifAscii: sql`sum(strlen(v) * n)`,
});

export const leadingSpaces = ofText(
  'leading-spaces',
  'count of values with a leading space',
  rowsWhere(sql`prefix(v, ' ')`),
);

export const emptyStrings = ofText('empty-strings', 'count of empty strings', rowsWhere(sql`v = ''`));

export const upperCase = ofText(
  'upper-case',
  'count of upper-case values',
  rowsWhere(sql`regexp_full_match(v, ${'\\P{Ll}*[\\p{Lu}\\p{Lt}\\p{Lm}\\p{Lo}]\\P{Ll}*'})`),
  { ifAscii: rowsWhere(sql`case when v = upper(v) then v <> lower(v) end`) },
);

/** Control and format characters, and every kind of space but the plain one. */
const NON_PRINTING = '[\\p{Cc}\\p{Cf}]|[^\\P{Z} ]';

export const nonPrinting = ofText(
  'non-printing',
  'count of values with a non-printing character',
  rowsWhere(sql`regexp_matches(v, ${NON_PRINTING})`),
  { ifAscii: rowsWhere(sql`not regexp_full_match(v, '[ -~]*')`) },
);

export const distinctHash = ofText(
  'distinct-hash',
  'hash of the distinct values',
  sql`md5(string_agg(v, '|' order by v))`,
  { opaque: true },
);

/** The `most` commonest values of a table of frequencies, but for blank ones. Equal counts go in byte order. */
export function commonest(table: Sql, most: number): Sql {
  return sql`(from ${table} where case when v = '' or prefix(v, ' ') then ltrim(v, ' ') <> '' else true end order by n desc, v limit ${most})`;
}

async function writtenOut({ session }: TypedColumn, table: Sql, most: number): Promise<Value> {
  const listed = sql`select string_agg(v || ' (' || n || ')', ', ' order by n desc, v) from ${commonest(table, most)}`;
  return (await session.arrays(listed))[0]?.[0] ?? null;
}

export const frequentValues: Statistic = {
  id: 'frequent-values',
  name: 'list of frequent values',
  types: ['text'],
  opaque: true,
  ask: (field) => async () => writtenOut(field, await storedFrequencies(field), 10),
};

const CLASSES = { bcdefghijklmnopqrstuvwxyz: 'a', BCDEFGHIJKLMNOPQRSTUVWXYZ: 'A', '0123456789': 'N' };

/** Joined values are held in memory, so a column with more text than this is done a value at a time. */
const MOST_JOINED_BYTES = 128 * 2 ** 20;

const BYTES = sql`sum(strlen(v))`;

function patternOf(text: Sql): Sql {
  const lower = sql`regexp_replace(${text}, ${'\\p{Ll}'}, 'a', 'g')`;
  return sql`regexp_replace(regexp_replace(${lower}, ${'\\p{Lu}'}, 'A', 'g'), '[0-9]', 'N', 'g')`;
}

/** `translate` builds its table anew for each string, so ASCII values are joined, translated at once and split again. */
function joinedPatterns(values: Sql, ascii?: boolean): Sql {
  const to = Object.entries(CLASSES).map(([letters, letter]) => letter.repeat(letters.length));
  const translate = (text: Sql): Sql => sql`translate(${text}, ${Object.keys(CLASSES).join('')}, ${to.join('')})`;
  const single = ascii ? translate(sql`alone`) : patternOf(sql`alone`);
  const apart = ascii ? sql`contains(v, chr(1))` : sql`strlen(v) <> length(v) or contains(v, chr(1))`;
  return sql`(
    select unnest(case when alone is null then string_split(${translate(sql`joined`)}, chr(1)) else [${single}] end) as v, n
    from (select n, hash(v) % 512, case when ${apart} then v end as alone, string_agg(v, chr(1)) as joined
      from ${values} group by all))`;
}

/** Like `storedFrequencies`, of the values' patterns. */
export async function patternFrequencies(field: TypedColumn): Promise<Sql> {
  const values = await storedFrequencies(field);
  const patterns =
    Number(await overValues(field, BYTES)()) <= MOST_JOINED_BYTES
      ? joinedPatterns(values, field.ascii)
      : sql`(select ${patternOf(sql`v`)} as v, n from ${values})`;
  return storedOnce(field.session, sql`select v, sum(n)::bigint as n from ${patterns} group by 1`);
}

export const frequentPatterns: Statistic = {
  id: 'frequent-patterns',
  name: 'list of frequent patterns',
  types: ['text'],
  opaque: true,
  ask: (field) => {
    overValues(field, BYTES);
    return async () => writtenOut(field, await patternFrequencies(field), 5);
  },
};
