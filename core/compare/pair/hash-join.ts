// Joins the sides on a hash of the key in one pass, keeping the hash of every row and the cells of those that differ.
// DuckDB's hash collides on ordinary text, so it only brings rows together: their cells decide what is equal.

import { type Both, both, SIDES, type Side } from '../../base/sides.ts';
import { all, any, cases, ident, list, type Sql, sql, trusted, unionAll } from '../../base/sql.ts';
import { cell, cellText } from '../../sources/source.ts';
import { SOURCE_ROW } from '../../sources/source-row.ts';
import { cellValue, differAsText, equalByText, equalByValue } from '../../values/equality.ts';
import { mayBeAmbiguous } from '../../values/fast-parsers.ts';
import { hintsOf } from '../../values/hints.ts';
import { NO_DUPLICATES } from '../duplicates.ts';
import { type Field, keyFields } from '../field.ts';
import { gatherHints, type HintScan, hintsFrom, scanItem } from '../hints.ts';
import { carried, inShares, isAmong, joinLimit, MATCHING, recordCells, recordColumns, rowValue } from '../sql-parts.ts';
import { groupJoin } from './group-join.ts';
import { type Fallback, type Joined, type JoinJob, keyFormsOf } from './join-job.ts';
import {
  exactColumns,
  hasExtraSeparator,
  hasNullMarker,
  type JoinLayout,
  joinColumn,
  joinColumns,
  joinValues,
  loadRow,
  PACKED_ROW,
  parsedColumn,
  sourceText,
  unloadRows,
  withParsed,
} from './join-layout.ts';

/** One in this many reformatted pairs is kept, to serve as an example. */
const EXAMPLE_RATE = 256;

/** Types in which one value has one representation, so that they can be hashed as they are. */
const HASHABLE = /^(U?(TINY|SMALL|BIG|HUGE)?INT(EGER)?|DECIMAL.*|DATE|UUID|BOOLEAN)$/;

const reformattedColumn = ({ position }: Field): Sql => ident(`reformatted${position}`);

/** The join multiplies rows whose hash repeats. If they are few they are read again and grouped; if not, it gives up. */
export async function hashJoin(job: JoinJob): Promise<Joined | Fallback> {
  const { session, layout } = job;
  const table = await session.table('joined', joinQuery(job), MATCHING);
  const giveUp = async (reason: Fallback, ownTable = table): Promise<Fallback> => {
    await session.run(sql`drop table ${ownTable}`);
    return reason;
  };
  const whole = await totalsOf(job, table);
  if (whole.has_marker) return giveUp('marker-in-cell');
  if (Number(whole.joined) >= joinLimit(job.size)) return giveUp('keys-repeat');

  const repeated = await session.table('repeated', sql`select hash from ${table} group by hash having count(*) > 1`);
  const repeats = (await session.count(repeated)) > 0;
  if (repeats) await session.run(sql`delete from ${table} where hash in (from ${repeated})`);
  const totals = repeats ? await totalsOf(job, table) : whole;
  const reformatted = totals.reformatted.map(Number);
  if (reformatted.some((count, i) => count > 0 && !totals.has_example[i])) return giveUp('no-example');
  const grouped = repeats ? await groupJoin(onlyHashes(job, repeated)) : undefined;
  if (typeof grouped === 'string') return giveUp(grouped);

  const records = await keptRecords(job, table);
  if (await pairsDifferentKeys(job, records)) return giveUp('hash-collision', records);
  const hasKey = keyFields(job.fields).length > 0;
  return {
    read: both((side) => Number(totals[side]) + (grouped?.read[side] ?? 0)),
    setAside: Number(totals.set_aside) + (grouped?.setAside ?? 0),
    reformatted: new Map(layout.byValue.map(({ position }, i) => [position, reformatted[i] ?? 0])),
    keyForms: keyFormsOf(job),
    duplicates: grouped?.duplicates ?? NO_DUPLICATES,
    hints: hintsFrom(job.scans, whole.hints),
    unique: hasKey ? inShares(records, Number(totals.joined) - Number(totals.set_aside)) : undefined,
    numbered: job.numbered,
    unpaired: hasKey ? grouped?.unpaired : takenApart(job, records, grouped?.unpaired),
    equalRows: grouped?.equalRows,
    repeatedRows: grouped?.repeatedRows,
  };
}

/** A hash of the key, or with none of the whole row. */
function hashOf({ fields, layout }: JoinJob, side: Side): Sql {
  const parts = keyFields(fields).map((field) =>
    layout.native.includes(field) && HASHABLE.test(field.source[side].storage ?? '')
      ? cell(field.column.index[side])
      : cellValue(field, side, sourceText(field, side)),
  );
  return sql`hash(${list(parts.length > 0 ? parts : joinValues(layout, side))})`;
}

/** The job for only the rows whose hash is in a table. */
function onlyHashes(job: JoinJob, hashes: Sql): JoinJob {
  const rows = both((side) => sql`(from ${job.rows[side]} where ${isAmong(hashOf(job, side), hashes)})`);
  return { ...job, rows, scans: [] };
}

/** Like `scanItem`, but skips a cell that a fast parser has taken, unless it could give a new hint. */
function scanUnparsed({ fastParsers }: JoinLayout, scan: HintScan): Sql {
  const { side, index, known, name } = scan;
  const [field, parser] = [...fastParsers].find(([{ column }]) => column.index[side] === index) ?? [];
  if (!field || !parser || parser[side].hints & ~known) return scanItem(scan);
  const isKnown = sql`${parsedColumn(field)} is not null and not ${mayBeAmbiguous(cell(index), parser[side])}`;
  return sql`${cases([[isKnown, sql`0::usmallint`]], hintsOf(cell(index), known))} as ${name}`;
}

/** What a side of a pair needs if it is kept. */
function keptColumns({ layout, numbered }: JoinJob, side: Side): Sql[] {
  return [...joinColumns(layout), ...(numbered.includes(side) ? [SOURCE_ROW] : [])];
}

/** Both sides' join columns, side by side. */
function sideBySide(job: JoinJob): Sql {
  const { layout, scans } = job;
  const parsed = [...layout.fastParsers.keys()].map(parsedColumn);
  const rowsOf = (side: Side): Sql => {
    const items = [
      sql`${hashOf(job, side)} as hash`,
      sql`${hasNullMarker(layout, side)} as has_marker`,
      ...loadRow(layout, side),
      ...(job.numbered.includes(side) ? [SOURCE_ROW] : []),
      ...parsed,
      ...scans.filter((scan) => scan.side === side).map((scan) => scanUnparsed(layout, scan)),
    ];
    return sql`(select ${list(items)} from ${withParsed(layout, side, job.rows[side])}) as ${trusted(side)}`;
  };
  const columns = SIDES.flatMap((side) =>
    [...keptColumns(job, side), ...parsed].map((name) => sql`${trusted(side)}.${name} as ${carried(side, name)}`),
  );
  return sql`
    select coalesce(master.hash, compared.hash) as hash,
      master.hash is not null as in_master, compared.hash is not null as in_compared,
      coalesce(master.has_marker or compared.has_marker, false) as has_marker,
      ${list([...columns, ...scans.map(({ name }) => name)])}
    from ${rowsOf('master')} full join ${rowsOf('compared')} on master.hash = compared.hash`;
}

/** For a field that is compared by value: whether its cells are surely equal, and whether they differ as text. */
function valueTests({ fastParsers }: JoinLayout, field: Field): { isEqual: Sql; textDiffers: Sql } {
  const text = both((side) => carried(side, joinColumn(field)));
  // Reformatted cells are counted only where the user has not said what the column holds.
  const ifCounted = (condition: Sql): Sql => (field.column.type === 'auto' ? condition : sql`false`);
  if (!fastParsers.has(field)) {
    return { isEqual: equalByValue(field, text), textDiffers: ifCounted(differAsText(field, text)) };
  }
  // A cell of another form is kept, and judged later.
  const sameValue = sql`${carried('master', parsedColumn(field))} = ${carried('compared', parsedColumn(field))}`;
  return {
    isEqual: cases([[sameValue, true]], equalByText(field, text)),
    textDiffers: ifCounted(sql`coalesce(${text.master} <> ${text.compared}, false)`),
  };
}

/** Both sides' kept columns, each with its name and its text. */
function keptCells(job: JoinJob): { name: Sql; text: Sql }[] {
  const typed = new Map(job.layout.native.map((field) => [joinColumn(field).text, field]));
  return SIDES.flatMap((side) =>
    keptColumns(job, side).map((column) => {
      const name = carried(side, column);
      const field = typed.get(column.text);
      return { name, text: field ? cellText(name, field.source[side]) : sql`cast(${name} as varchar)` };
    }),
  );
}

/** A row for each pair or one-sided row. Its cells are null unless it is `kept`. */
function joinQuery(job: JoinJob): Sql {
  const { layout, keepEqual } = job;
  const isSame = (name: Sql): Sql => sql`${carried('master', name)} is not distinct from ${carried('compared', name)}`;
  const restIsSame = all([sql`in_master and in_compared`, ...exactColumns(layout).map(isSame)]);
  const tests = layout.byValue.map((field) => ({ field, ...valueTests(layout, field) }));
  const equal = cases([[restIsSame, all(tests.map(({ isEqual }) => isEqual))]], false);
  const isExample = cases([[sql`hash % ${EXAMPLE_RATE} = 0`, any(tests.map((test) => test.textDiffers))]], false);
  const kept = keepEqual ? sql`true` : sql`not ${equal} or ${isExample}`;

  // In a list, the cells of the rows that are not kept take no time or room at all.
  const cells = sql`${cases([[sql`kept`, sql`[${list(keptCells(job).map(({ text }) => text))}]`]])} as cells`;
  const reformatted = tests.map(({ field, isEqual, textDiffers }) => {
    const isReformatted = cases([[sql`kept`, cases([[textDiffers, isEqual]], false)]], textDiffers);
    return sql`${keepEqual ? false : isReformatted} as ${reformattedColumn(field)}`;
  });
  // A packed row that equals a sound one is sound, so the compared side's is tested only if it is kept.
  const isUnsound = both((side) => hasExtraSeparator(layout, carried(side, PACKED_ROW)));
  const hasMarker = any([sql`has_marker`, isUnsound.master, cases([[sql`kept`, isUnsound.compared]])]);
  return sql`
    select hash, in_master, in_compared, ${hasMarker} as has_marker, kept,
      ${list([cells, ...reformatted, ...job.scans.map(({ name }) => name)])}
    from (select *, ${kept} as kept from (${sideBySide(job)})) limit ${joinLimit(job.size)}`;
}

interface Totals extends Both<string> {
  joined: string;
  set_aside: string;
  /** For each field that is compared by value: the reformatted cells that were set aside, and whether one was kept. */
  reformatted: string[];
  has_example: (boolean | null)[];
  hints: number[];
  has_marker: boolean | null;
}

function totalsOf({ session, layout, scans }: JoinJob, joined: Sql): Promise<Totals> {
  const flags = layout.byValue.map(reformattedColumn);
  return session.one(sql`
    select count(*) as joined, count(*) filter (in_master) as master, count(*) filter (in_compared) as compared,
      count(*) filter (not kept) as set_aside,
      [${list(flags.map((flag) => sql`count(*) filter (not kept and ${flag})`))}] as reformatted,
      [${list(flags.map((flag) => sql`bool_or(kept and ${flag})`))}] as has_example,
      ${gatherHints(scans)} as hints, bool_or(has_marker) as has_marker
    from ${joined}`);
}

/** Later stages read the kept records several times, so they are unpacked once. That also frees the rest. */
async function keptRecords(job: JoinJob, joined: Sql): Promise<Sql> {
  const { session, layout, fields, numbered } = job;
  const sides = both((side) => ({
    stored: (column: Sql) => carried(side, column),
    as: (field: Field) => recordCells(field)[side],
  }));
  const cells = keptCells(job).map(({ name }, i) => sql`cells[${i + 1}] as ${name}`);
  const records = unloadRows(
    { ...layout, native: [], byText: [...layout.native, ...layout.byText] },
    sql`(select rowid as id, in_master, in_compared, ${list(cells)} from ${joined} where kept)`,
    sides,
  );
  const columns = [recordColumns(fields), ...numbered.map((side) => carried(side, SOURCE_ROW))];
  const table = await session.table('kept', sql`select ${list(columns)} from ${records}`);
  await session.run(sql`drop table ${joined}`);
  return table;
}

/** Whether two different keys with one hash were joined. Their text is tested first, as it mostly leaves none to parse. */
async function pairsDifferentKeys({ session, fields }: JoinJob, records: Sql): Promise<boolean> {
  const keys = keyFields(fields);
  const someFail = async (areEqual: typeof equalByValue): Promise<boolean> => {
    const sameKey = all(keys.map((field) => areEqual(field, recordCells(field))));
    const differs = cases([[sql`in_master and in_compared`, sql`not ${sameKey}`]]);
    return (await session.count(sql`(from ${records} where ${differs} limit 1)`)) > 0;
  };
  return keys.length > 0 && (await someFail(equalByText)) && someFail(equalByValue);
}

/** With no key the join pairs only identical rows, so each side of a kept record is still to be paired. */
function takenApart({ fields }: JoinJob, records: Sql, moreRows?: Sql): Sql {
  const parts = SIDES.map((side) => {
    const values = fields.map((field) => sql`${recordCells(field)[side]} as ${rowValue(field)}`);
    return sql`select ${side === 'master'} as is_master, '' as key, ${list(values)} from ${records} where ${ident(`in_${side}`)}`;
  });
  return sql`(${unionAll(moreRows ? [...parts, sql`from ${moreRows}`] : parts)})`;
}
