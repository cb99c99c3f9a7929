import { createRequire } from 'node:module';

/**
 * DuckDB's Node API drops U+FEFF from the start of every text that it reads, so two cells that differ would look alike.
 * It has no option for that, and its decoder is replaced here. That relies on its internals: its version is pinned.
 */
export function keepLeadingBom(): void {
  const accessors = createRequire(import.meta.url)('@duckdb/node-api/lib/vectors/dataAccessors.js');
  accessors.textDecoder = new TextDecoder('utf-8', { ignoreBOM: true });
}
