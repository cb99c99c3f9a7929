import { type Both, both, SIDES, type Side } from '../../base/sides.ts';
import { all, any, cases, ident, list, type Sql, sql, trusted, unionAll } from '../../base/sql.ts';
import { valueColumn } from '../../evidence/layout.ts';
import { cell } from '../../sources/source.ts';
import { cellValue, differAsText, equalByText, equalByValue } from '../../values/equality.ts';
import { NO_DUPLICATES } from './duplicates.ts';
import type { Field } from './field.ts';
import { siftByRow } from './group-join.ts';
import { cluesFrom, gatheredClues, watchesOf, watchItemAfterLanes } from './hints.ts';
import {
  hasLeanKeys,
  isAmong,
  recordColumns,
  rowValue,
  type Setback,
  SIFTING,
  type Sifted,
  type SiftJob,
} from './join-job.ts';
import {
  isBroken,
  type Lanes,
  lane,
  laneNames,
  laneValues,
  loadLanes,
  PACK,
  shortLane,
  sourceText,
  spoilsPack,
  unloadLanes,
  withShortLanes,
} from './join-layout.ts';

/** One in this many respelled pairs is kept, to serve as an example. */
const EXAMPLE_RATE = 256;

/** Types in which one value has one representation. */
const SELF_ROUTING = /^(U?(TINY|SMALL|BIG|HUGE)?INT(EGER)?|DECIMAL.*|DATE|UUID|BOOLEAN)$/;

interface Totals extends Both<string> {
  set_aside: string;
  respelled: string[];
  clues: number[];
  joined: string;
  spoiled: boolean | null;
}

/** A hash of the key, or with none of the row. It collides often, so it only routes rows: values decide what is equal. */
function routeOf({ fields, lanes }: SiftJob, side: Side): Sql {
  const parts = fields
    .filter(({ column }) => column.key)
    .map((field) =>
      lanes.native.includes(field) && SELF_ROUTING.test(field.source[side].storage ?? '')
        ? cell(field.column.index[side])
        : cellValue(field, side, sourceText(field, side)),
    );
  return sql`hash(${list(parts.length > 0 ? parts : laneValues(lanes, side))})`;
}

/** The job for only the rows whose route is in a table. */
function onRoutes(job: SiftJob, routes: Sql): SiftJob {
  const rows = both((side) => sql`(from ${job.rows[side]} where ${isAmong(routeOf(job, side), routes)})`);
  return { ...job, rows, watched: both(() => new Map()) };
}

/** A side's lane in the joined table. Lane names are plain words of ours. */
const stored = (side: Side, name: Sql): Sql => ident(`${side}_${name.text.replaceAll('"', '')}`);
const respelledIn = ({ position }: Field): Sql => ident(`respelled${position}`);

/** Both sides' lanes, side by side. */
function joinedLanes(job: SiftJob): Sql {
  const { lanes } = job;
  const shorts = lanes.short.map(({ field }) => shortLane(field));
  const rowsOf = (side: Side): Sql => {
    const clues = watchesOf(job, [side]).map((watch) => watchItemAfterLanes(job, watch));
    const marks = [sql`${routeOf(job, side)} as route`, sql`${spoilsPack(lanes, side)} as spoiled`];
    const items = list([...marks, ...loadLanes(lanes, side), ...shorts, ...clues]);
    return sql`(select ${items} from ${withShortLanes(lanes, side, job.rows[side])}) as ${trusted(side)}`;
  };
  const items = SIDES.flatMap((side) => [
    ...[...laneNames(lanes), ...shorts].map((name) => sql`${trusted(side)}.${name} as ${stored(side, name)}`),
    ...watchesOf(job, [side]).map(({ name }) => name),
  ]);
  return sql`
    select coalesce(master.route, compared.route) as route,
      master.route is not null as in_master, compared.route is not null as in_compared,
      coalesce(master.spoiled or compared.spoiled, false) as spoiled, ${list(items)}
    from ${rowsOf('master')} full join ${rowsOf('compared')} on master.route = compared.route`;
}

/** For a lane that is compared by value: whether its cells are surely equal, and if so, whether they differ as text. */
function valuedTests({ short }: Lanes, field: Field): { isEqual: Sql; isRespelled: Sql } {
  const text = both((side) => stored(side, lane(field)));
  const isCounted = field.column.type === 'auto';
  if (!short.some((own) => own.field === field)) {
    return { isEqual: equalByValue(field, text), isRespelled: isCounted ? differAsText(field, text) : sql`false` };
  }
  // A cell that strays from its form is kept, and judged later.
  const sameValue = sql`${stored('master', shortLane(field))} = ${stored('compared', shortLane(field))}`;
  return {
    isEqual: cases([[sameValue, true]], equalByText(field, text)),
    isRespelled: isCounted ? sql`coalesce(${text.master} <> ${text.compared}, false)` : sql`false`,
  };
}

function joinQuery(job: SiftJob): Sql {
  const { lanes, keepEqual, mostRows } = job;
  const names = laneNames(lanes);
  const sameText = (name: Sql): Sql => sql`${stored('master', name)} is not distinct from ${stored('compared', name)}`;
  const asWritten = names.filter((name) => !lanes.valued.some((field) => lane(field).text === name.text));
  const tests = lanes.valued.map((field) => ({ field, ...valuedTests(lanes, field) }));
  const isPlainlySame = all([sql`in_master and in_compared`, ...asWritten.map(sameText)]);
  const equal = cases([[isPlainlySame, all(tests.map(({ isEqual }) => isEqual))]], false);
  const isExample = cases(
    [[sql`route % ${EXAMPLE_RATE} = 0`, any(tests.map(({ isRespelled }) => isRespelled))]],
    false,
  );
  const kept = keepEqual ? sql`true` : sql`not ${equal} or ${isExample}`;

  const values = SIDES.flatMap((side) =>
    names.map((name) => sql`${cases([[sql`kept`, stored(side, name)]])} as ${stored(side, name)}`),
  );
  const flags = tests.map(({ field, isRespelled }) => sql`${isRespelled} as ${respelledIn(field)}`);
  const clues = watchesOf(job, SIDES).map(({ name }) => name);
  // A pack that equals a sound one is sound.
  const broken = both((side) => isBroken(lanes, stored(side, PACK)));
  const spoiled = any([sql`spoiled`, broken.master, cases([[sql`kept`, broken.compared]])]);
  return sql`
    select route, in_master, in_compared, ${spoiled} as spoiled, kept, ${list([...values, ...flags, ...clues])}
    from (select *, ${kept} as kept from (${joinedLanes(job)})) limit ${mostRows}`;
}

/** Later steps read the kept records several times, so they are unpacked once. That also frees the rest. */
async function keptRecords({ session, lanes, fields }: SiftJob, joined: Sql): Promise<Sql> {
  const sides = both((side) => ({
    stored: (name: Sql) => stored(side, name),
    as: ({ position }: Field) => valueColumn(side, position),
  }));
  const records = unloadLanes(lanes, sql`(select rowid as id, * from ${joined} where kept)`, sides);
  const table = await session.table('kept', sql`select ${recordColumns(fields)} from ${records}`);
  await session.run(sql`drop table ${joined}`);
  return table;
}

/** With no key the join pairs only identical rows, so each side of a kept record is still to be paired. */
function looseRows({ fields }: SiftJob, records: Sql, more?: Sql): Sql {
  const parts = SIDES.map((side) => {
    const values = fields.map((field) => sql`${valueColumn(side, field.position)} as ${rowValue(field)}`);
    return sql`select ${side === 'master'} as is_master, '' as key, ${list(values)} from ${records} where ${ident(`in_${side}`)}`;
  });
  return sql`(${unionAll(more ? [...parts, sql`from ${more}`] : parts)})`;
}

/**
 * Joins the sides on their keys in one pass, keeping a hash for every row and values only where they differ. The join
 * multiplies rows whose key repeats, so it gives up at `mostRows`; below that, such rows are read again and sifted whole.
 */
export async function siftByKey(job: SiftJob): Promise<Sifted | Setback> {
  const { session, lanes, mostRows } = job;
  const watches = watchesOf(job, SIDES);
  const table = await session.table('joined', joinQuery(job), SIFTING);
  const respelled = lanes.valued.map((field) => sql`count(*) filter (not kept and ${respelledIn(field)})`);
  const total = (): Promise<Totals> =>
    session.one(sql`
      select count(*) as joined, count(*) filter (in_master) as master, count(*) filter (in_compared) as compared,
        count(*) filter (not kept) as set_aside, [${list(respelled)}] as respelled, ${gatheredClues(watches)} as clues,
        bool_or(spoiled) as spoiled
      from ${table}`);
  const whole = await total();
  if (whole.spoiled || Number(whole.joined) >= mostRows) {
    await session.run(sql`drop table ${table}`);
    return whole.spoiled ? 'pack-spoiled' : 'keys-repeat';
  }

  const repeated = await session.table('repeated', sql`select route from ${table} group by route having count(*) > 1`);
  let [totals, rest]: [Totals, Sifted | Setback | undefined] = [whole, undefined];
  if ((await session.count(repeated)) > 0) {
    await session.run(sql`delete from ${table} where route in (from ${repeated})`);
    totals = await total();
    rest = await siftByRow(onRoutes(job, repeated));
    if (typeof rest === 'string') return rest;
  }

  const records = await keptRecords(job, table);
  return {
    ...rest,
    ...(job.fields.some(({ column }) => column.key)
      ? { unique: records }
      : { loose: looseRows(job, records, rest?.loose) }),
    read: both((side) => Number(totals[side]) + (rest?.read[side] ?? 0)),
    leanKeys: hasLeanKeys(job),
    setAside: Number(totals.set_aside) + (rest?.setAside ?? 0),
    respelled: new Map(lanes.valued.map(({ position }, i) => [position, Number(totals.respelled[i])])),
    duplicates: rest?.duplicates ?? NO_DUPLICATES,
    clues: cluesFrom(watches, whole.clues),
  };
}
