// The dialects that the editor knows: each database's, and DuckDB's for files.
import { ANY_CASE_NAME, type EditorDialect } from '../../core/connectors/descriptor.ts';
import { DATABASES } from '../../core/connectors/registry.ts';

const duckdb: { name: string; editor: EditorDialect } = {
  name: 'DuckDB',
  editor: { grammar: 'PostgreSQL', bareName: ANY_CASE_NAME },
};

export const DIALECTS = { duckdb, ...DATABASES };
