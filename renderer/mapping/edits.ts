import type { Both } from '../../core/base/sides.ts';
import type { CompareOptions } from '../../core/checks/rows/compare-test.ts';
import { type ColumnPairing, findName, namedBy } from '../../core/mapping/map-columns.ts';
import type { ColumnSetting } from '../../core/project/column.ts';
import type { Pair } from '../../core/project/project.ts';
import { NO_THRESHOLDS, setField } from '../thresholds/fields.ts';

// These change a draft of a pair. `names` are the real column names of its two sources.

type Names = Both<readonly string[]>;
type Column = ColumnPairing['names'];

export type ColumnPatch = Omit<ColumnSetting, 'master' | 'compared'>;

/** Whether a setting is about the column. A name in `master` may stand for an ignored column of either side. */
function isAbout(setting: ColumnSetting, column: Column, names: Names): boolean {
  const { master, compared } = namedBy(setting, names);
  if (master !== undefined) return master === column.master;
  return compared !== undefined && compared === column.compared && (setting.master === undefined || !!setting.ignore);
}

/** Replaces the column's settings with one entry, or with none if nothing is left to say. */
function rewrite(pair: Pair, column: Column, names: Names, patch: ColumnSetting): void {
  const settings = pair.columns ?? [];
  const own = settings.filter((setting) => isAbout(setting, column, names));
  const written: ColumnSetting = Object.assign({}, ...own);
  const compared = column.master === undefined || written.compared !== undefined ? column.compared : undefined;
  const { master: _, compared: __, ...options } = written;
  const merged = Object.entries({ master: column.master, compared, ...options, ...patch });
  const entry: ColumnSetting = Object.fromEntries(merged.filter(([, value]) => value !== undefined));
  const rest = settings.filter((setting) => !own.includes(setting));
  // The order of the entries is the order of the key's parts, so a new part goes last.
  const place = own[0] && !(patch.key && !written.key) ? settings.indexOf(own[0]) : rest.length;
  pair.columns = Object.keys(entry).length > 1 ? rest.toSpliced(place, 0, entry) : rest;
}

export function setColumn(pair: Pair, column: Column, names: Names, patch: ColumnPatch): void {
  const exclusive = patch.key ? { ignore: undefined } : patch.ignore ? { key: undefined } : {};
  rewrite(pair, column, names, { ...patch, ...exclusive });
  if (column.master === undefined || !(patch.key || patch.ignore)) return;
  // Neither a key nor an ignored column is judged, and a threshold left on one would be an error.
  for (const test of pair.tests.filter(({ type }) => type === 'compare')) {
    setField(test as CompareOptions, column.master, names.master, NO_THRESHOLDS);
  }
}

/** Gives a master column a partner, taking it from any other, or with none goes back to pairing by name. */
export function setPartner(pair: Pair, column: Column, names: Names, partner: string | undefined): void {
  pair.columns = pair.columns?.flatMap((setting) => {
    if (
      partner === undefined ||
      setting.compared === undefined ||
      findName(names.compared, setting.compared) !== partner
    )
      return [setting];
    const { compared: _, ...rest } = setting;
    return rest.master !== undefined && Object.keys(rest).length > 1 ? [rest] : [];
  });
  rewrite(pair, { master: column.master }, names, {
    compared: partner,
    ...(partner === undefined ? {} : { ignore: undefined }),
  });
}
