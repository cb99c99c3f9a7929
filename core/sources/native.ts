// Describes columns that already have a DuckDB type.
import { type DuckDBType, DuckDBTypeId } from '@duckdb/node-api';
import type { Session } from '../base/session.ts';
import { cases, ident, list, type Sql, sql } from '../base/sql.ts';
import { plainFormat, type SourceType } from '../values/cell-format.ts';
import { numberText } from '../values/numbers.ts';
import { cellText, type SourceColumn } from './source.ts';

const SOURCE_TYPES: [RegExp, SourceType][] = [
  [/^(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|BIGNUM|DECIMAL\(.*\))$/, 'number'],
  [/^FLOAT$/, 'real'],
  [/^DOUBLE$/, 'double'],
  [/^DATE$/, 'date'],
  [/^TIMESTAMP[\w ]*$/, 'timestamp'],
  [/^TIME[\w ]*$/, 'time'],
  [/^BOOLEAN$/, 'boolean'],
  [/^UUID$/, 'uuid'],
  [/^BLOB$/, 'binary'],
];

/** How DuckDB hands over an INT96 timestamp. */
export const DATE_AND_TIME = /^STRUCT\("?date"? DATE, "?time"? TIME_NS\)$/;

/** A column, and the SQL that gives its value in each row. */
export interface ColumnValue {
  column: SourceColumn;
  value: Sql;
}

function members(entries: Sql): Sql {
  return sql`'{' || array_to_string(list_filter(${entries}, lambda entry: entry is not null), ',') || '}'`;
}

/** A value as canonical JSON, or null. Members are in the order of their names, and null members are left out. */
function canonicalJson(value: Sql, type: DuckDBType, depth: number): Sql {
  const item = ident(`item${depth}`);
  const unlessNull = (text: Sql): Sql => cases([[sql`${value} is not null`, text]]);
  if (type.typeId === DuckDBTypeId.STRUCT && !DATE_AND_TIME.test(String(type))) {
    const entries = type.entryTypes.map((entry, index) => {
      const member = canonicalJson(sql`struct_extract_at(${value}, ${index + 1})`, entry, depth);
      return sql`${`${JSON.stringify(type.entryNames[index])}:`} || ${member}`;
    });
    return unlessNull(members(sql`list_sort([${list(entries)}])`));
  }
  if (type.typeId === DuckDBTypeId.LIST || type.typeId === DuckDBTypeId.ARRAY) {
    const text = sql`coalesce(${canonicalJson(item, type.valueType, depth + 1)}, 'null')`;
    return sql`'[' || array_to_string(list_transform(${value}, lambda ${item}: ${text}), ',') || ']'`;
  }
  if (type.typeId === DuckDBTypeId.MAP) {
    const member = canonicalJson(sql`${item}.value`, type.valueType, depth + 1);
    const entry = sql`to_json(${item}.key::varchar)::varchar || ':' || ${member}`;
    return members(sql`list_sort(list_transform(map_entries(${value}), lambda ${item}: ${entry}))`);
  }
  const scalar = nativeColumn('', type, value);
  const text = cellText(scalar.value, scalar.column);
  if (scalar.column.type === 'boolean') return text;
  if (!['number', 'real', 'double'].includes(scalar.column.type)) return sql`to_json(${text})::varchar`;
  const notFinite = sql`replace(replace(${text}, 'nan', 'NaN'), 'inf', 'Infinity')`;
  return /INT/.test(String(type)) ? text : sql`coalesce(${numberText(text, plainFormat('number'))}, ${notFinite})`;
}

/** Describes a column that DuckDB has typed. A nested value becomes text that depends on its content alone. */
export function nativeColumn(name: string, duckType: DuckDBType, value: Sql): ColumnValue {
  const storage = String(duckType);
  const declared = storage.toLowerCase();
  if (DATE_AND_TIME.test(storage)) {
    const text = sql`${value}.date::varchar || ' ' || ${value}.time::varchar`;
    return { column: { name, type: 'timestamp', declared: 'int96' }, value: text };
  }
  const type = SOURCE_TYPES.find(([pattern]) => pattern.test(storage))?.[1];
  if (type) return { column: { name, type, declared, storage }, value };
  const column: SourceColumn = { name, type: 'text', declared: declared.slice(0, 80) };
  if (/^(STRUCT|MAP)\(|\]$/.test(storage)) return { column, value: canonicalJson(value, duckType, 0) };
  if (storage === 'VARIANT') return { column, value: sql`cast(cast(${value} as json) as varchar)` };
  return { column, value: storage === 'VARCHAR' && !duckType.alias ? value : sql`cast(${value} as varchar)` };
}

/** The types of a query's columns. No row is read. */
export function columnTypes(session: Session, query: Sql): Promise<DuckDBType[]> {
  return session.connected(async (connection) => (await connection.run(`${query.text} limit 0`)).columnTypes());
}
