// Decides which columns pair, from their names and the user's settings.
import { must, TieoutError } from '../base/errors.ts';
import { type Both, both, otherSide, SIDES, type Side } from '../base/sides.ts';
import { listed } from '../base/words.ts';
import { type ColumnSetting, isOnlyShown, isSetAside } from '../project/column.ts';
import type { Pair } from '../project/project.ts';
import { columnNames, type Source } from '../sources/source.ts';
import { rulesOf, withPairDefaults } from '../table/rules.ts';
import type { MappedColumn, Mapping, ShownColumn } from './mapping.ts';
import { refuseValuesAsNames } from './missing-header.ts';
import { namesMeant, pairNames } from './names.ts';

export type MappingSettings = Pick<Pair, 'columns' | 'trim' | 'ignoreCase' | 'emptyIsNull'>;

export type Described = Pick<Source, 'label' | 'columns' | 'sourceFormat'>;

/** A column of either side with its counterpart, if it has one, and what the user set for them. */
export interface ColumnPairing {
  names: Partial<Both<string>>;
  setting: ColumnSetting;
}

export interface Pairings {
  /** The master's columns in order, then those that only the compared side has. */
  pairings: ColumnPairing[];
  /** Settings that cannot be applied, such as those of a column that is gone. */
  faults: { setting: ColumnSetting; message: string }[];
}

/** The source's name for the column that the user means: the same name, or the only one that is loosely so. */
export function findName(names: readonly string[], wanted: string): string | undefined {
  const meant = namesMeant(names, wanted);
  return meant.length === 1 ? meant[0] : undefined;
}

/** The same among things that have names. */
export function findNamed<T extends { name: string }>(things: readonly T[], wanted: string): T | undefined {
  const names = things.map(({ name }) => name);
  const found = findName(names, wanted);
  return things.find(({ name }) => name === found);
}

export function noSuchColumn(source: Pick<Source, 'label' | 'columns'>, name: string): string {
  return `${source.label} has no column named ${name}. Its columns are ${listed(columnNames(source), 12)}.`;
}

/** The column of each side that a setting names. */
export function namedBy(setting: ColumnSetting, names: Both<readonly string[]>): Both<string | undefined> {
  const found = both((side) => (setting[side] === undefined ? undefined : findName(names[side], setting[side])));
  const { master, compared } = setting;
  if (!isSetAside(setting) || master === undefined || compared !== undefined || found.master === master) return found;
  // The command line ignores or shows a column by one name, whichever side has it. The other's `_id` is not the master's `id`.
  const other = findName(names.compared, master);
  return other === master || found.master === undefined ? { master: undefined, compared: other } : found;
}

/** Pairs the columns without refusing anything, for a screen on which faults can be fixed. */
export function pairColumns(settings: readonly ColumnSetting[], sources: Both<Described>): Pairings {
  const names = both((side) => columnNames(sources[side]));
  const faults: Pairings['faults'] = [];
  const byName = both(() => new Map<string, ColumnPairing>());

  for (const setting of settings) {
    const found = namedBy(setting, names);
    const gone = SIDES.find((side) => setting[side] !== undefined && found[side] === undefined);
    if (gone && !(isSetAside(setting) && found[otherSide(gone)] !== undefined)) {
      faults.push({ setting, message: noSuchColumn(sources[gone], must(setting[gone])) });
      continue;
    }
    // Several settings may be about one pairing, as a key and a mapping are, but a column has only one counterpart.
    const earlier = SIDES.flatMap((side) => (found[side] === undefined ? [] : (byName[side].get(found[side]) ?? [])));
    const pairing = earlier[0] ?? { names: {}, setting: {} };
    const taken = SIDES.find(
      (side) => found[side] !== undefined && (pairing.names[side] ?? found[side]) !== found[side],
    );
    if (taken || earlier.some((other) => other !== pairing)) {
      faults.push({ setting, message: `The column ${found[otherSide(taken ?? 'master')]} is mapped twice.` });
      continue;
    }
    pairing.setting = { ...pairing.setting, ...setting };
    for (const side of SIDES) assign(byName, pairing, side, found[side]);
  }

  // The columns that no setting gave a counterpart pair by name. Two single columns pair whatever their names.
  const free = both((side) =>
    names[side].filter((name) => byName[side].get(name)?.names[otherSide(side)] === undefined),
  );
  const single = SIDES.every((side) => names[side].length === 1 && free[side].length === 1);
  const matched = single ? [[must(free.master[0]), must(free.compared[0])]] : pairNames(free.master, free.compared);
  for (const [master, compared] of matched) {
    const setting = { ...byName.compared.get(must(compared))?.setting, ...byName.master.get(must(master))?.setting };
    const pairing = { names: {}, setting };
    assign(byName, pairing, 'master', master);
    assign(byName, pairing, 'compared', compared);
  }
  const of = (side: Side): ColumnPairing[] =>
    names[side].map((name) => byName[side].get(name) ?? { names: { [side]: name }, setting: {} });
  return { pairings: [...of('master'), ...of('compared').filter(({ names }) => names.master === undefined)], faults };
}

function assign(byName: Both<Map<string, ColumnPairing>>, pairing: ColumnPairing, side: Side, name?: string): void {
  if (name === undefined) return;
  pairing.names[side] = name;
  byName[side].set(name, pairing);
}

/** A pairing's name, its position on each side that has it, and its rules. */
function located(pair: MappingSettings, sources: Both<Described>, { names, setting }: ColumnPairing): ShownColumn {
  const sides = SIDES.filter((side) => names[side] !== undefined);
  const positionOn = (side: Side): number => sources[side].columns.findIndex(({ name }) => name === names[side]);
  const columns = sides.map((side) => must(sources[side].columns[positionOn(side)]));
  const formats = sides.map((side) => sources[side].sourceFormat);
  const rules = rulesOf(withPairDefaults(setting, pair), columns, formats);
  const index = Object.fromEntries(sides.map((side) => [side, positionOn(side)]));
  return { name: must(names.master ?? names.compared), index, ...rules };
}

function mapped(pair: MappingSettings, sources: Both<Described>, pairing: ColumnPairing): MappedColumn {
  const column = located(pair, sources, pairing);
  return { ...column, index: both((side) => must(column.index[side])), key: pairing.setting.key ?? false };
}

/** The columns that a pair compares. Throws if a listed column is gone, or if there is nothing to compare. */
export function mapColumns(pair: MappingSettings, sources: Both<Described>): Mapping {
  const refuse = (message: string): TieoutError => new TieoutError('definition', message, { setting: 'columns' });
  const { pairings, faults } = pairColumns(pair.columns ?? [], sources);
  if (faults[0]) throw refuse(faults[0].message);

  const isPaired = ({ names }: ColumnPairing): boolean => SIDES.every((side) => names[side] !== undefined);
  for (const { names, setting } of pairings.filter(({ setting }) => setting.key)) {
    const name = must(names.master ?? names.compared);
    const lacking = SIDES.find((side) => names[side] === undefined);
    if (lacking) throw refuse(noSuchColumn(sources[lacking], name));
    if (setting.ignore) throw refuse(`The column ${name} is part of the key, so it cannot be ignored.`);
  }
  const active = pairings.filter((pairing) => isPaired(pairing) && !isSetAside(pairing.setting));
  if (active.length === 0) {
    const labels = `${sources.master.label} and ${sources.compared.label}`;
    if (pairings.some(isPaired))
      throw refuse(`${labels} have only ignored or shown columns in common. Map the columns to compare.`);
    const names = (side: Side): string =>
      listed(
        sources[side].columns.map(({ name }) => name.slice(0, 60)),
        4,
      );
    const found = SIDES.map((side) => `${sources[side].label} has ${names(side)}.`).join(' ');
    throw refuse(
      `${labels} have no column in common. ${found} Check the header row and the delimiter, or map the columns.`,
    );
  }
  const [only] = pairings;
  if (only && pairings.length === 1 && SIDES.some((side) => only.setting[side] === undefined)) {
    refuseValuesAsNames(
      both((side) => must(only.names[side])),
      both((side) => sources[side].label),
    );
  }
  const listedAt = ({ setting }: ColumnPairing): number =>
    (pair.columns ?? []).findIndex(
      (c) => c.key && SIDES.some((side) => c[side] !== undefined && c[side] === setting[side]),
    );
  const keys = active.filter(({ setting }) => setting.key).sort((a, b) => listedAt(a) - listedAt(b));
  const namesOf = (chosen: ColumnPairing[]): Both<string[]> =>
    both((side) => chosen.flatMap(({ names }) => names[side] ?? []));
  return {
    columns: [...keys, ...active.filter(({ setting }) => !setting.key)].map((pairing) =>
      mapped(pair, sources, pairing),
    ),
    shown: pairings.filter(({ setting }) => isOnlyShown(setting)).map((pairing) => located(pair, sources, pairing)),
    ignored: namesOf(pairings.filter(({ setting }) => setting.ignore && !isOnlyShown(setting))),
    notCompared: namesOf(pairings.filter((pairing) => !isPaired(pairing) && !isSetAside(pairing.setting))),
  };
}
