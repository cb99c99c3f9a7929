import type { CompareOptions, FieldSetting } from '../../core/catalogue/entries/compare.ts';
import { findName } from '../../core/mapping/map-columns.ts';
import { setOption } from '../project/set-option.ts';

/** The change that removes both of a column's thresholds. */
export const NO_THRESHOLDS: FieldSetting = { threshold: undefined, recordThreshold: undefined };

/** A test's thresholds by the real name of their column. One whose column is gone keeps the name that it was given. */
export function fieldsOf(test: CompareOptions | undefined, names: readonly string[]): Map<string, FieldSetting> {
  return new Map(
    Object.entries(test?.fields ?? {}).map(([written, field]) => [findName(names, written) ?? written, field]),
  );
}

/** Changes a column's thresholds in a draft of a test. An undefined one is removed. */
export function setField(test: CompareOptions, column: string, names: readonly string[], patch: FieldSetting): void {
  const fields = fieldsOf(test, names);
  const kept = Object.entries({ ...fields.get(column), ...patch }).filter(([, threshold]) => threshold !== undefined);
  if (kept.length > 0) fields.set(column, Object.fromEntries(kept));
  else if (!fields.delete(column)) return;
  setOption(test, 'fields', fields.size > 0 ? Object.fromEntries(fields) : undefined);
}
