import { must } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { ident, list, type Sql, sql } from '../../base/sql.ts';
import type { TypeClass } from '../../catalogue/options.ts';
import { COMPARED_AS } from '../../mapping/types.ts';
import type { ColumnType } from '../../project/column.ts';
import {
  cell,
  cellText,
  derivedSource,
  loadSource,
  type Source,
  type SourceColumn,
  type SourceFormat,
} from '../../sources/source.ts';
import { composed, fromWord, wordOf } from '../../table/inferred-types.ts';
import { isWritten } from '../../table/scan-hints.ts';
import { typeSource } from '../../table/typed.ts';
import { refuseTextOrder } from '../../user-sql/text-order.ts';
import { fromClock, isClockReading, toClock } from '../../values/clock.ts';

/** A column of a {@link Table}. */
export interface Field {
  session: Session;
  /** What messages call its dataset. */
  label: string;
  /** The relation that `value` is read from. */
  rows: Sql;
  /** The same rows with this column alone, which is much quicker to plan where a table is wide. */
  alone?: Sql;
  /** Planning a query takes the square of its width, so a wide table is measured in bands of columns. */
  band?: number;
  /** The rows of its table, before any filter. */
  size: number;
  /** Only its cells say what type it has. */
  guessed: boolean;
  /** Its text is known to be all ASCII. */
  ascii?: boolean;
  /** The column is blank, and `value` is a null of the type that was asked for, which belongs to no relation. */
  constant?: boolean;
  /** `rows` is the table's `writtenRows`. */
  asWritten?: boolean;
  typeClass: TypeClass;
  /** Its dataset's. A timestamp's `value` is in UTC all the same. */
  zone?: string;
  /** Describes `value`. */
  column: SourceColumn;
  value: Sql;
  /** The cell as the source wrote it. Only a table's `writtenRows` has it. */
  written: Sql;
  /** Describes the cell as it was before typing. */
  original: SourceColumn;
}

/** A dataset loaded and typed by itself. Its relations also have each column under its own name, for users' SQL. */
export interface Table {
  source: Source;
  fields: Field[];
  /** Whose clock the timestamps under their own names show. */
  zone: string;
  rows: Sql;
  /** The same rows with their cells as written too, which are slower to scan. */
  writtenRows: Sql;
  /** Throws if a user's SQL orders a column of numbers or dates that a stray cell has made text. */
  refuseTextOrder(expression: Sql, place: string, asText?: string): Promise<void>;
}

/** What the pair says about a column. */
export interface ColumnHint {
  type?: ColumnType | 'timestamp' | 'uuid';
  /** The master's name for it. */
  alias?: string;
}

function typeClassOf({ type }: SourceColumn): TypeClass {
  const comparedAs = COMPARED_AS[type];
  return comparedAs === 'auto' ? 'text' : comparedAs === 'binary' ? 'other' : comparedAs;
}

/** A type that the user set keeps untyped cells as text, or has a column of text read like untyped cells. */
function hinted(column: SourceColumn, { type }: ColumnHint = {}): SourceColumn {
  if (type === 'text' && column.type === 'untyped') return { ...column, type: 'text' };
  if (!isWritten(column) || !type || type === 'auto' || type === 'text') return column;
  if (type === 'number' || type === 'date') return { ...column, type: 'untyped', expected: type };
  return column.type === 'text' ? { ...column, type: 'untyped' } : column;
}

/** Typing turns written timestamps into instants in UTC, and leaves stored ones as clock readings. */
function inUtc(value: Sql, { storage }: SourceColumn, { zone }: SourceFormat): Sql {
  return zone && isClockReading(storage) ? fromClock(value, storage, zone) : value;
}

const BAND_WIDTH = 16;

/** The positions of the text columns that have a character beyond ASCII. */
async function beyondAscii(session: Session, typed: Source): Promise<Set<number>> {
  const texts = typed.columns.flatMap(({ type, storage }, index) => (type === 'text' && !storage ? [index] : []));
  if (texts.length === 0) return new Set();
  const tests = texts.map((index) => sql`bool_or(strlen(${cell(index)}) <> length(${cell(index)}))`);
  const [found = []] = await session.arrays<boolean>(sql`select ${list(tests)} from ${await typed.rows()}`);
  return new Set(texts.filter((_, i) => found[i]));
}

export async function openTable(
  session: Session,
  opened: Source,
  hints: ColumnHint[] = [],
  zone = 'UTC',
): Promise<Table> {
  const source = await loadSource(session, opened);
  const raw = await source.rows();
  const declared = source.columns.map((column, index) => hinted(column, hints[index]));
  const unchanged = declared.every((column, index) => column === source.columns[index]);
  const stored = unchanged ? opened : derivedSource(source, declared, raw);
  const typed = await typeSource(session, stored);
  const typedRows = await typed.rows();
  const unicode = await beyondAscii(session, typed);

  const parts = await Promise.all(
    source.columns.map(async (original, index) => {
      const found = typed.columns[index] ?? original;
      const mayBeWord =
        declared[index]?.type === 'untyped' && (found.type === 'text' || hints[index]?.type === 'boolean');
      const word = mayBeWord ? await wordOf(session, raw, index, hints[index]?.type) : undefined;
      const own = sql`typed.${cell(index)}`;
      const held = unicode.has(index) ? composed(own) : inUtc(own, original, source.sourceFormat);
      const spelled = word !== undefined || typeClassOf(found) === 'text';
      const [column, value] = spelled
        ? fromWord(word, { ...found, storage: undefined }, cellText(held, found))
        : [found, held];
      const isText = typeClassOf(column) === 'text' && source.sourceFormat.emptyIsNull;
      const typeClass = word === 'empty' ? word : typeClassOf(column);
      const ascii = found.type === 'text' && !found.storage && !unicode.has(index);
      const guessed = declared[index]?.type === 'untyped';
      return { original, column, typeClass, index, ascii, guessed, value: isText ? sql`nullif(${value}, '')` : value };
    }),
  );
  const valueName = (index: number): Sql => ident(`tieout value ${index}`);
  const writtenName = (index: number): Sql => ident(`tieout written ${index}`);
  const taken = new Set(source.columns.map(({ name }) => name.toLowerCase()));
  const named = parts.flatMap(({ column, typeClass, value, index }) => {
    const alias = hints[index]?.alias;
    const names = alias && !taken.has(alias.toLowerCase()) ? [column.name, alias] : [column.name];
    // A null of no type fits whatever a user's SQL does with the column.
    const seen =
      typeClass === 'empty' && source.sourceFormat.emptyIsNull ? sql`null` : toClock(value, column.storage, zone);
    return names.map((name) => sql`${seen} as ${ident(name)}`);
  });
  const values = parts.map(({ value, index }) => sql`${value} as ${valueName(index)}`);
  const written = parts.map(({ original, index }) => {
    return sql`${cellText(sql`raw.${cell(index)}`, original)} as ${writtenName(index)}`;
  });
  const rows = sql`(select ${list([...values, ...named])} from ${typedRows} typed)`;
  const writtenRows = sql`(
    select ${list([...values, ...written, ...named])} from ${typedRows} typed positional join ${raw} raw)`;
  const fields = parts.map(({ index, ...part }) => {
    const alone = sql`(select ${part.value} as ${valueName(index)} from ${typedRows} typed)`;
    const place = {
      session,
      label: source.label,
      zone: source.sourceFormat.zone,
      rows,
      alone,
      band: Math.floor(index / BAND_WIDTH),
      size: must(source.estimatedRows),
    };
    return { ...part, ...place, value: valueName(index), written: writtenName(index) };
  });
  const aliased = declared.map((column, index) => ({ ...column, name: hints[index]?.alias ?? column.name }));
  return {
    source,
    fields,
    zone,
    rows,
    writtenRows,
    async refuseTextOrder(...use) {
      const hasAlias = aliased.some(({ name }, index) => name !== declared[index]?.name);
      await refuseTextOrder(session, stored, typed, ...use);
      if (hasAlias) await refuseTextOrder(session, { ...stored, columns: aliased }, typed, ...use);
    },
  };
}

/** The rows of a table that meet a condition. */
export function narrowed(table: Table, condition: Sql): Table {
  const rows = sql`(select * from ${table.rows} where ${condition})`;
  const writtenRows = sql`(select * from ${table.writtenRows} where ${condition})`;
  return { ...table, rows, writtenRows, fields: table.fields.map((field) => ({ ...field, rows, alone: undefined })) };
}
