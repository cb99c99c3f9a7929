// Timestamps of DuckDB's own types, moved between UTC and the clock of a zone. `storage` is their type.

import { type Sql, sql } from '../base/sql.ts';

function moved(value: Sql, storage: string, move: (micros: Sql) => Sql): Sql {
  const micros = sql`cast(${value} as timestamp)`;
  if (storage !== 'TIMESTAMP_NS') return move(micros);
  return sql`make_timestamp_ns(epoch_ns(${value}) + (epoch_us(${move(micros)}) - epoch_us(${micros})) * 1000)`;
}

/** Clock readings as instants in UTC. */
export function fromClock(value: Sql, storage: string, zone: string): Sql {
  return moved(value, storage, (clock) => sql`cast(timezone(${zone}, ${clock}) as timestamp)`);
}

/** Instants as the zone's clocks show them. Values of any other type stay as they are. */
export function toClock(value: Sql, storage = '', zone = 'UTC'): Sql {
  if (zone === 'UTC' || !storage.startsWith('TIMESTAMP')) return value;
  return moved(value, storage, (utc) => sql`timezone(${zone}, cast(${utc} as timestamptz))`);
}

export const isClockReading = (storage?: string): storage is string => /^TIMESTAMP(_\w+)?$/.test(storage ?? '');
