// The SQL with which monitors measure a file. A server's is in its connector.
import type { MonitorSql } from '../../connectors/connector.ts';

export const DUCKDB_SQL: MonitorSql = {
  countRows: 'count(*)',
  seconds: (column) => `epoch(${column})`,
  rowHash: (columns) =>
    `md5_number_lower(to_json([${columns.map(({ sql }) => `cast(${sql} as varchar)`).join(', ')}])::varchar)`,
};
