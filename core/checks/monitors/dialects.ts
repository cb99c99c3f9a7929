import type { Server, SourceColumn } from '../../sources/source.ts';

export interface WatchedColumn extends SourceColumn {
  /** The column in the engine's SQL. */
  sql: string;
}

/** The little that monitors ask of an engine which is not standard SQL. */
export interface Dialect {
  countRows: string;
  /** A date or a timestamp as seconds since 1970. */
  seconds(column: string): string;
  /** A whole number made from every cell of a row. Its sum changes when any row does, whatever their order. */
  rowHash(columns: readonly WatchedColumn[]): string;
  /** Widens a number, so that its sum does not overflow nor its average round. */
  widened?(column: WatchedColumn): string;
}

const joined = (columns: readonly WatchedColumn[]): string => columns.map(({ sql }) => sql).join(', ');

function oracleCell({ sql, declared = '', type }: WatchedColumn): string {
  if (/LOB/.test(declared)) return `ora_hash(dbms_lob.getlength(${sql}) || dbms_lob.substr(${sql}, 900))`;
  return type === 'boolean' ? `case when ${sql} then 1 when not ${sql} then 0 end` : `ora_hash(${sql})`;
}

export const DIALECTS: Record<Server['type'] | 'duckdb', Dialect> = {
  duckdb: {
    countRows: 'count(*)',
    seconds: (column) => `epoch(${column})`,
    rowHash: (columns) =>
      `md5_number_lower(to_json([${columns.map(({ sql }) => `cast(${sql} as varchar)`).join(', ')}])::varchar)`,
  },
  postgres: {
    countRows: 'count(*)',
    // Infinity is a date there.
    seconds: (column) => `case when isfinite(${column}) then extract(epoch from ${column}) end`,
    rowHash: (columns) => `('x' || left(md5(row(${joined(columns)})::text), 15))::bit(60)::bigint`,
    widened: ({ sql, declared }) => (declared === 'money' ? `${sql}::numeric` : sql),
  },
  mssql: {
    countRows: 'count_big(*)',
    seconds: (column) => `datediff_big(second, cast('19700101' as datetime2), ${column})`,
    rowHash(columns) {
      const cells = columns.map(({ sql, declared = '' }, i) =>
        /^(geo|hierarchyid)/.test(declared) ? `cast(${sql} as varbinary(max)) as c${i}` : `${sql} as c${i}`,
      );
      const digest = `hashbytes('SHA2_256', (select ${cells.join(', ')} for json path, include_null_values))`;
      return `cast(cast(substring(${digest}, 1, 7) as bigint) as decimal(38, 0))`;
    },
    widened: ({ sql, declared = '' }) => (/int$/.test(declared) ? `cast(${sql} as decimal(28, 0))` : sql),
  },
  oracle: {
    countRows: 'count(*)',
    // A plain cast would keep a zoned timestamp's own clock. The session's zone is UTC.
    seconds: (column) =>
      `round((cast(sys_extract_utc(cast(${column} as timestamp with time zone)) as date) - date '1970-01-01') * 86400)`,
    rowHash: (columns) =>
      columns
        .filter(({ declared = '' }) => !/^(LONG|XMLTYPE|JSON|OBJECT|BFILE|VECTOR)/.test(declared))
        .reduce((hash, column) => `ora_hash(${hash} || ',' || ${oracleCell(column)})`, '0'),
  },
  trino: {
    countRows: 'count(*)',
    seconds: (column) => `to_unixtime(cast(${column} as timestamp(3) with time zone))`,
    rowHash(columns) {
      const cells = columns.map(({ sql, type, declared = '' }) => {
        if (type === 'binary') return `to_hex(${sql})`;
        return /^(array|map|row|json)/.test(declared) ? `json_format(cast(${sql} as json))` : `cast(${sql} as varchar)`;
      });
      const digest = `xxhash64(to_utf8(json_format(cast(array[${cells.join(', ')}] as json))))`;
      return `cast(from_big_endian_64(${digest}) as decimal(38, 0))`;
    },
    widened: ({ sql, declared = '' }) =>
      /^(tiny|small|big)?int/.test(declared) ? `cast(${sql} as decimal(38, 6))` : sql,
  },
};
