// Works out from a stored result how its run would have ended under another threshold on one column.

import { must } from '../../base/errors.ts';
import type { Session } from '../../base/session.ts';
import { any, cases, list, type Sql, sql, unionAll } from '../../base/sql.ts';
import { withVerdictOn } from '../../checks/verdict.ts';
import { verdictOnEqual } from '../../compare/plan.ts';
import { type CellStatus, type Evidence, statusColumn } from '../../evidence/layout.ts';
import { countRecords, type PlacedColumn } from '../../evidence/records.ts';
import type { Bands, Verdict } from '../../project/threshold.ts';
import { rangesOf } from '../../project/threshold-words.ts';
import { KIND } from '../../values/canonical.ts';
import { bandsFor, judgeLongDecimals, STATUS_OF, withDifferences } from '../../values/difference.ts';
import type { OpenResult } from '../open-result.ts';
import { summariseAcceptances } from '../sign-off/acceptances.ts';
import { doubtOf } from './doubts.ts';
import { BINS_IN_DECADE, type Measures, measuresOf } from './measures.ts';

/** The differences whose size is nearest to `10^(bin / binsInDecade)`. With no bin, they are infinite. */
export interface Bar {
  sign: number;
  bin: number | null;
  status: CellStatus;
  pairs: number;
}

/** How a run would have come out under another threshold on one field. */
export interface Preview {
  status: Verdict;
  reason: string;
  /** Why only a run can tell. The status is then not to be shown, and the counts are those of the stored pairs. */
  doubt?: string;
  /** The pairs, by their cell in this column. */
  cells: Record<CellStatus | 'equal' | 'accepted', number>;
  bars: Bar[];
  binsInDecade: number;
  /** The measures are seconds. */
  dated: boolean;
  /** The bands in the unit of the measures, lowest first. Each ends at `to`. */
  bands: { verdict: Verdict; to?: number }[];
}

interface Group extends Omit<Bar, 'status'> {
  status: keyof Preview['cells'];
  kind: string | null;
  others: string;
}

/** The status of a cell whose measure is clear of every bound, so that a DOUBLE can decide. Otherwise null. */
function clearStatus(bands: Bands): Sql {
  const ofKind = (fitted: Bands): Sql => {
    const bounds = fitted.bounds.map((bound) => sql`${String(Number(bound.toString()))}::double`);
    const near = bounds.map((bound) => sql`isfinite(${bound}) and abs(size - ${bound}) <= abs(${bound}) * 1e-9`);
    const statuses = fitted.rule.bands.map((verdict) => STATUS_OF[verdict]);
    return cases(
      [
        [any([sql`size is null or not isfinite(size) or abs(size) < 1e-300`, ...near]), null],
        ...bounds.map((bound, i): [Sql, string] => [sql`size < ${bound}`, must(statuses[i])]),
      ],
      must(statuses.at(-1)),
    );
  };
  const kinds = [KIND.number, KIND.date, KIND.time].map((kind): [Sql, Sql | string] => {
    const fitted = bandsFor(bands, kind);
    return [sql`kind = ${kind}`, fitted ? ofKind(fitted) : 'failed'];
  });
  return sql`coalesce(fixed, ${cases(kinds)})`;
}

async function judgeGroups(session: Session, { table }: Measures, bands: Bands): Promise<Group[]> {
  const count = (relation: Sql): Promise<Group[]> =>
    session.rows(sql`select status, kind, sign, bin, others, sum(n)::double as pairs from ${relation} group by all`);
  const groups = await count(sql`(select *, ${clearStatus(bands)} as status from ${table})`);
  if (groups.every(({ status }) => status)) return groups;
  const unclear = sql`(select kind, first, second, sign, bin, others, n from ${table} where ${clearStatus(bands)} is null)`;
  const exact = await session.table(
    'exact',
    sql`select kind, case when status is null then first end as first, second, status, difference, sign, bin, others, n
      from ${withDifferences(unclear, bands)} as cells`,
  );
  await judgeLongDecimals(session, exact, bands);
  const rest = await count(exact);
  await session.run(sql`drop table ${exact}`);
  return [...groups.filter(({ status }) => status), ...rest];
}

const LETTERS: Record<string, CellStatus> = { f: 'failed', w: 'warned' };

/** Evidence that has the groups' statuses and nothing else, which is all that a verdict reads. */
async function evidenceOf(open: OpenResult, columns: PlacedColumn[], groups: Group[]): Promise<Evidence> {
  const { layout } = open.evidence;
  const { records: accepted } = await open.shared(summariseAcceptances);
  const oneSided = (['only-master', 'only-compared'] as const).map((status) => ({
    status,
    cells: [],
    pairs: countRecords(layout, [status]) - (accepted[status] ?? 0),
  }));
  const paired = [...Map.groupBy(groups, ({ status, others }) => status + others).values()].map((alike) => {
    const { status, others } = must(alike[0]);
    const cells: (string | undefined)[] = [status, ...[...others].map((letter) => LETTERS[letter])];
    const pairs = alike.reduce((sum, group) => sum + group.pairs, 0);
    return { status: ['failed', 'warned'].find((worst) => cells.includes(worst)) ?? 'tolerated', cells, pairs };
  });
  const kinds = [...oneSided, ...paired];
  const records: Record<string, number> = {};
  for (const { status, pairs } of kinds) records[status] = (records[status] ?? 0) + pairs;
  const rows = kinds.map(({ status, cells, pairs }) => {
    const statuses = columns.map(({ index }, i) => sql`${cells[i] ?? null}::varchar as ${statusColumn(index)}`);
    return sql`select ${status} as status, ${list(statuses)} from range(${status === 'tolerated' ? 0 : pairs})`;
  });
  const judged = layout.columns.map((column, i) => ({ ...column, judged: columns.some(({ index }) => index === i) }));
  return { layout: { ...layout, columns: judged, records }, records: sql`(${unionAll(rows)})` };
}

/** The run's verdict on other statuses. */
function verdictOf({ session, result, run, pair, test }: OpenResult, evidence: Evidence) {
  const ran = must(result.rows);
  const { failed = 0, warned = 0 } = evidence.layout.records;
  const passed = ran.passed + ran.warned + ran.failed - warned - failed;
  // Accepted pairs have not passed, and how many of them would be mismatches is not known.
  const rows = ran.accepted ? { ...ran, accepted: undefined } : { ...ran, passed, warned, failed };
  return withVerdictOn(
    session,
    { test, variables: run.variables, outcome: result },
    { rows, evidence, sideNames: pair },
  );
}

export async function previewThreshold(open: OpenResult, column: PlacedColumn, bands: Bands): Promise<Preview> {
  const { session, evidence, result } = open;
  const rows = must(result.rows);
  const measures = await measuresOf(open, column, bands.unit === 'percent');
  const unkept = rows.passed - countRecords(evidence.layout, ['equal', 'tolerated']);
  const whenEqual = verdictOnEqual(bands);
  const groups = [
    ...(await judgeGroups(session, measures, bands)),
    { status: 'equal', kind: null, sign: 0, bin: null, others: '', pairs: unkept } as const,
  ].map(
    (group): Group =>
      group.status === 'equal' && whenEqual !== 'passed' ? { ...group, status: STATUS_OF[whenEqual] } : group,
  );
  const { status, reason } = await verdictOf(open, await evidenceOf(open, [column, ...measures.others], groups));
  const cells = { failed: 0, warned: 0, tolerated: 0, equal: 0, accepted: 0 };
  for (const group of groups) cells[group.status] += group.pairs;
  const measured = groups.filter((group) => group.sign);
  const kind = measured.toSorted((a, b) => b.pairs - a.pairs)[0]?.kind ?? KIND.number;
  const bars = [...Map.groupBy(measured, (group) => `${group.sign} ${group.bin} ${group.status}`).values()].map(
    (alike): Bar => {
      const { sign, bin, status } = must(alike[0]);
      return { sign, bin, status: status as CellStatus, pairs: alike.reduce((sum, { pairs }) => sum + pairs, 0) };
    },
  );
  const fitted = bandsFor(bands, kind);
  const ranges = fitted ? rangesOf(fitted) : [{ verdict: 'failed' as const }];
  return {
    status,
    reason,
    doubt: await doubtOf({ open, column, measures, bands, agreeing: cells.equal + cells.tolerated }),
    cells,
    bars,
    binsInDecade: BINS_IN_DECADE,
    dated: kind !== KIND.number && bands.unit !== 'percent',
    bands: ranges.map(({ verdict, to }) => ({ verdict, to: to && Number(to.value.toString()) })),
  };
}
