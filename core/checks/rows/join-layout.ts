import { must } from '../../base/errors.ts';
import { type Both, both, SIDES, type Side } from '../../base/sides.ts';
import { any, cases, ident, list, type Sql, sql } from '../../base/sql.ts';
import { cell, cellText } from '../../sources/source.ts';
import { type ShortForm, shortFormOf, shortValue } from '../../values/short-forms.ts';
import type { Field } from './field.ts';

/**
 * How a row travels through the sift. Text that is compared as written is packed into one string, which keeps the hash
 * table narrow and makes the comparison one step. The other fields have a lane each.
 */
export interface Lanes {
  packed: Field[];
  /** Both sides hold the same DuckDB type, whose equality is the values'. */
  native: Field[];
  /** Compared as written, but not packed. */
  plain: Field[];
  /** Compared by value, since the sides spell them differently or read them differently. */
  valued: Field[];
  /** Those of them that seem to keep to a short form on each side. */
  short: { field: Field; forms: Both<ShortForm> }[];
  /** The pack must tell null from the empty string. */
  marksNulls: boolean;
}

// Not NUL, which LIKE takes for an escape.
const SEPARATOR = '\u001f';
const NULL_MARK = '\u0001';

export const PACK = sql`pack`;

export function planLanes(
  fields: readonly Field[],
  options: { pack: boolean; respelled: ReadonlySet<number>; marksNulls: boolean; firstCells: Both<string[][]> },
): Lanes {
  const lanes: Lanes = { packed: [], native: [], plain: [], valued: [], short: [], marksNulls: options.marksNulls };
  for (const field of fields) {
    const { master, compared } = field.source;
    if (!field.trustsText) lanes.valued.push(field);
    else if (master.storage && master.storage === compared.storage) lanes.native.push(field);
    else if (options.respelled.has(field.position)) lanes.valued.push(field);
    else (options.pack ? lanes.packed : lanes.plain).push(field);
  }
  if (lanes.packed.length < 3) lanes.plain.push(...lanes.packed.splice(0));
  for (const field of lanes.valued.filter(({ column }) => !column.key)) {
    const { master, compared } = both((side) =>
      shortFormOf(options.firstCells[side][field.position] ?? [], field.reading[side]),
    );
    if (master && master.kind === compared?.kind) lanes.short.push({ field, forms: { master, compared } });
  }
  return lanes;
}

export function shortLane({ position }: Field): Sql {
  return ident(`short${position}`);
}

/** A side's rows with their short lanes: each cell's typed value, or null if it strays from the form. */
export function withShortLanes({ short }: Lanes, side: Side, rows: Sql): Sql {
  const values = short.map(
    ({ field, forms }) => sql`${shortValue(sourceText(field, side), forms[side])} as ${shortLane(field)}`,
  );
  return short.length > 0 ? sql`(select *, ${list(values)} from ${rows})` : rows;
}

export function lane({ position }: Field): Sql {
  return ident(`lane${position}`);
}

/** The names of the columns that {@link loadLanes} makes. */
export function laneNames({ packed, native, plain, valued }: Lanes): Sql[] {
  return [...(packed.length > 0 ? [PACK] : []), ...[...native, ...plain, ...valued].map(lane)];
}

const castCell = ({ position }: Field): Sql => ident(`text${position}`);

/** A side's rows with its typed cells as text too. Each is then cast once, and only if {@link sourceText} is used. */
export function withTexts(fields: readonly Field[], side: Side, rows: Sql): Sql {
  const casts = fields
    .filter(({ source }) => source[side].storage)
    .map((field) => sql`${cellText(cell(field.column.index[side]), field.source[side])} as ${castCell(field)}`);
  return casts.length > 0 ? sql`(select *, ${list(casts)} from ${rows})` : rows;
}

export function sourceText(field: Field, side: Side): Sql {
  return field.source[side].storage ? castCell(field) : cell(field.column.index[side]);
}

/** What a source's row puts into each lane, in the order of {@link laneNames}. */
export function laneValues({ packed, native, plain, valued, marksNulls }: Lanes, side: Side): Sql[] {
  const texts = packed.map((field) => sourceText(field, side));
  const marked = marksNulls ? texts.map((text) => sql`coalesce(${text}, ${NULL_MARK})`) : texts;
  return [
    ...(packed.length > 0 ? [sql`concat(${list(marked, sql`, ${SEPARATOR}, `)})`] : []),
    ...native.map((field) => cell(field.column.index[side])),
    ...[...plain, ...valued].map((field) => sourceText(field, side)),
  ];
}

/** Select items that put a source's row into its lanes. */
export function loadLanes(lanes: Lanes, side: Side): Sql[] {
  const names = laneNames(lanes);
  return laneValues(lanes, side).map((value, i) => sql`${value} as ${must(names[i])}`);
}

/** Whether a source's row holds a cell that its pack would show as null. */
export function spoilsPack({ packed, marksNulls }: Lanes, side: Side): Sql {
  const written = marksNulls ? packed.filter(({ source }) => !source[side].storage) : [];
  return any(written.map((field) => sql`${sourceText(field, side)} = ${NULL_MARK}`));
}

/** Whether a cell in a pack holds the separator. */
export function isBroken({ packed }: Lanes, pack: Sql): Sql {
  return packed.length > 0 ? sql`${pack} like ${`${`%${SEPARATOR}`.repeat(packed.length)}%`}` : sql`false`;
}

/**
 * A relation's own columns, with each field as text under the names that `as` gives. `stored` names a side's lane in
 * the relation.
 */
export function unloadLanes(
  lanes: Lanes,
  relation: Sql,
  sides: Partial<Both<{ stored(lane: Sql): Sql; as(field: Field): Sql }>>,
): Sql {
  const wanted = SIDES.flatMap((side) =>
    sides[side] ? [{ side, parts: ident(`${side}_parts`), ...sides[side] }] : [],
  );
  const splits = wanted.map(({ stored, parts }) => sql`string_split(${stored(PACK)}, ${SEPARATOR}) as ${parts}`);
  const split = lanes.packed.length > 0 ? sql`(select *, ${list(splits)} from ${relation})` : relation;
  const texts = wanted.flatMap(({ side, parts, stored, as }) => [
    ...lanes.packed.map((field, i) => {
      const part = sql`${parts}[${i + 1}]`;
      return sql`${cases([[sql`${part} <> ${lanes.marksNulls ? NULL_MARK : ''}`, part]])} as ${as(field)}`;
    }),
    ...lanes.native.map((field) => sql`${cellText(stored(lane(field)), field.source[side])} as ${as(field)}`),
    ...[...lanes.plain, ...lanes.valued].map((field) => sql`${stored(lane(field))} as ${as(field)}`),
  ]);
  return sql`(select *, ${list(texts)} from ${split})`;
}
