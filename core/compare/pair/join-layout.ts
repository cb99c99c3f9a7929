// The columns in which a row goes through a join, and the SQL that loads and unloads them.

import { must } from '../../base/errors.ts';
import { type Both, SIDES, type Side } from '../../base/sides.ts';
import { any, cases, ident, list, type Sql, sql } from '../../base/sql.ts';
import { cell, cellText } from '../../sources/source.ts';
import { type FastParser, parseFast } from '../../values/fast-parsers.ts';
import { type Field, fastParsersOf } from '../field.ts';
import type { Input } from '../input.ts';

export interface JoinLayout {
  /** Compared as text, all in one string. That keeps the hash table narrow and makes the comparison one step. */
  packed: Field[];
  /** Both sides hold the same DuckDB type, whose equality is the values'. */
  native: Field[];
  /** Compared as text, each in a column of its own. */
  byText: Field[];
  /** Compared by value, since the sides write them differently or have different formats. */
  byValue: Field[];
  /** For those of them that seem to keep to one form on each side, the pattern and cast that parse it. */
  fastParsers: Map<Field, Both<FastParser>>;
  /** The packed row must tell null from the empty string. */
  marksNulls: boolean;
}

// Not NUL, which LIKE takes for an escape.
const SEPARATOR = '\u001f';
const NULL_MARKER = '\u0001';
/** Packing fewer cells than this saves nothing. */
const FEWEST_PACKED = 3;

export const PACKED_ROW = sql`packed_row`;

export const joinColumn = ({ position }: Field): Sql => ident(`field${position}`);
export const parsedColumn = ({ position }: Field): Sql => ident(`parsed${position}`);
const textColumn = ({ position }: Field): Sql => ident(`text${position}`);

export function planLayout(
  fields: readonly Field[],
  { reformatted, firstCells }: Input,
  { pack, marksNulls }: { pack: boolean; marksNulls: boolean },
): JoinLayout {
  const layout: JoinLayout = { packed: [], native: [], byText: [], byValue: [], fastParsers: new Map(), marksNulls };
  for (const field of fields) {
    const { master, compared } = field.source;
    if (!field.trustsText) layout.byValue.push(field);
    else if (master.storage && master.storage === compared.storage) layout.native.push(field);
    else if (reformatted.has(field.position)) layout.byValue.push(field);
    else layout.byText.push(field);
  }
  if (pack && layout.byText.length >= FEWEST_PACKED) layout.packed = layout.byText.splice(0);
  for (const field of layout.byValue) {
    const parsers = fastParsersOf(field, firstCells);
    if (parsers) layout.fastParsers.set(field, parsers);
  }
  return layout;
}

/** A side's rows with its typed cells as text too. Each is then cast once, and only if {@link sourceText} is used. */
export function withTexts(fields: readonly Field[], side: Side, rows: Sql): Sql {
  const casts = fields
    .filter(({ source }) => source[side].storage)
    .map((field) => sql`${cellText(cell(field.column.index[side]), field.source[side])} as ${textColumn(field)}`);
  return casts.length > 0 ? sql`(select *, ${list(casts)} from ${rows})` : rows;
}

export function sourceText(field: Field, side: Side): Sql {
  return field.source[side].storage ? textColumn(field) : cell(field.column.index[side]);
}

/** A side's rows with what the fast parsers give: each cell's typed value, or null if it has another form. */
export function withParsed({ fastParsers }: JoinLayout, side: Side, rows: Sql): Sql {
  const values = [...fastParsers].map(
    ([field, parser]) => sql`${parseFast(sourceText(field, side), parser[side])} as ${parsedColumn(field)}`,
  );
  return values.length > 0 ? sql`(select *, ${list(values)} from ${rows})` : rows;
}

/** The columns that are equal only if they hold the same. */
export function exactColumns({ packed, native, byText }: JoinLayout): Sql[] {
  return [...(packed.length > 0 ? [PACKED_ROW] : []), ...[...native, ...byText].map(joinColumn)];
}

export function joinColumns(layout: JoinLayout): Sql[] {
  return [...exactColumns(layout), ...layout.byValue.map(joinColumn)];
}

/** What a source's row puts into each of the {@link joinColumns}. */
export function joinValues({ packed, native, byText, byValue, marksNulls }: JoinLayout, side: Side): Sql[] {
  const texts = packed.map((field) => sourceText(field, side));
  const marked = marksNulls ? texts.map((text) => sql`coalesce(${text}, ${NULL_MARKER})`) : texts;
  return [
    ...(packed.length > 0 ? [sql`concat(${list(marked, sql`, ${SEPARATOR}, `)})`] : []),
    ...native.map((field) => cell(field.column.index[side])),
    ...[...byText, ...byValue].map((field) => sourceText(field, side)),
  ];
}

/** Select items that put a source's row into the {@link joinColumns}. */
export function loadRow(layout: JoinLayout, side: Side): Sql[] {
  const names = joinColumns(layout);
  return joinValues(layout, side).map((value, i) => sql`${value} as ${must(names[i])}`);
}

/** Whether a source's row holds a cell that would be unpacked as null. */
export function hasNullMarker({ packed, marksNulls }: JoinLayout, side: Side): Sql {
  return any((marksNulls ? packed : []).map((field) => sql`${sourceText(field, side)} = ${NULL_MARKER}`));
}

/** Whether a cell in a packed row holds the separator. */
export function hasExtraSeparator({ packed }: JoinLayout, packedRow: Sql): Sql {
  const pattern = `${`%${SEPARATOR}`.repeat(packed.length)}%`;
  return packed.length > 0 ? sql`${packedRow} like ${pattern}` : sql`false`;
}

/** Where a relation holds one side's join columns, and the names under which its fields are wanted. */
interface Unloading {
  stored(column: Sql): Sql;
  as(field: Field): Sql;
}

/** A relation's own columns, and each field of the given sides as text. */
export function unloadRows(layout: JoinLayout, relation: Sql, sides: Partial<Both<Unloading>>): Sql {
  const wanted = SIDES.flatMap((side) =>
    sides[side] ? [{ side, parts: ident(`${side}_parts`), ...sides[side] }] : [],
  );
  const splits = wanted.map(({ stored, parts }) => sql`string_split(${stored(PACKED_ROW)}, ${SEPARATOR}) as ${parts}`);
  const split = layout.packed.length > 0 ? sql`(select *, ${list(splits)} from ${relation})` : relation;
  const texts = wanted.flatMap(({ side, parts, stored, as }) => [
    ...layout.packed.map((field, i) => {
      const part = sql`${parts}[${i + 1}]`;
      return sql`${cases([[sql`${part} <> ${layout.marksNulls ? NULL_MARKER : ''}`, part]])} as ${as(field)}`;
    }),
    ...layout.native.map((field) => sql`${cellText(stored(joinColumn(field)), field.source[side])} as ${as(field)}`),
    ...[...layout.byText, ...layout.byValue].map((field) => sql`${stored(joinColumn(field))} as ${as(field)}`),
  ]);
  return sql`(select *, ${list(texts)} from ${split})`;
}
