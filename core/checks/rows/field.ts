import { type Both, both } from '../../base/sides.ts';
import { list, type Sql, sql } from '../../base/sql.ts';
import type { MappedColumn } from '../../mapping/mapping.ts';
import type { Bands, Verdict } from '../../project/threshold.ts';
import type { SourceColumn } from '../../sources/source.ts';
import type { Reading } from '../../values/reading.ts';

/** A mapped column, ready to be compared under one way of reading each side. */
export interface Field {
  /** Its place among the comparison's columns. */
  position: number;
  column: MappedColumn;
  source: Both<SourceColumn>;
  reading: Both<Reading>;
  bands: Bands;
  /** The verdict on equal cells. Under some rules they do not pass. */
  whenEqual: Verdict;
  /** Cells that are written the same are equal. They need not be where the sides are read differently. */
  trustsText: boolean;
  /** Its doubtful cells could as well be read the other way, so their differences are not known. */
  isGuessed: boolean;
}

/** The field with lean readings, or as it is. */
export function leanField(field: Field, lean: boolean): Field {
  return lean ? { ...field, reading: both((side) => ({ ...field.reading[side], lean })) } : field;
}

/** One text for a key's canonical parts. Lengths keep the parts apart, whatever they hold. */
export function keyText(parts: readonly Sql[]): Sql {
  if (parts.length <= 1) return sql`coalesce(${parts[0] ?? null}, '')`;
  return sql`concat_ws('', list_transform([${list(parts)}], lambda part: concat(strlen(part), ':', part)))`;
}

/** Fields in groups that the same SQL serves, so that a query does not grow with the number of columns. */
export function alikeFields(fields: readonly Field[], by: (field: Field) => unknown): [Field, ...Field[]][] {
  const groups = new Map<string, [Field, ...Field[]]>();
  for (const field of fields) {
    const signature = JSON.stringify([field.column.key, by(field)]);
    const group = groups.get(signature);
    if (group) group.push(field);
    else groups.set(signature, [field]);
  }
  return [...groups.values()];
}
