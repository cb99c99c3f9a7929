// The queries for runs and their results.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { TieoutError } from '../base/errors.ts';
import { monitorTests } from '../catalogue/monitors/kinds.ts';
import type { Project } from '../project/project.ts';
import { type Run, type RunSummary, type Signature, type SourceRecord, type TestResult, tally } from '../runs/run.ts';
import type { Store } from './store.ts';

/** A run's summary as JSON. Patching an empty object drops the nulls. */
const SUMMARY = `json_patch('{}', json_object(
  'id', id, 'projectId', project_id, 'state', state, 'trigger', started_by, 'asOf', as_of, 'startedAt', started_at,
  'finishedAt', finished_at, 'status', status, 'counts', json(counts), 'signature', json(signature),
  'partial', json(iif(partial, 'true', 'false')), 'settled', json(iif(settled, 'true', 'false'))))`;

/** The folder of a test's evidence, or without `index` the one that holds all of a run's. */
export function evidenceFolder(store: Pick<Store, 'home'>, runId: string, index?: number): string {
  if (!/^[\w-]+$/.test(runId)) throw new TieoutError('store', `${runId} is not the id of a run.`);
  return join(store.home, 'evidence', runId, String(index ?? ''));
}

/** A project's runs, newest first. */
export function listRuns(store: Store, projectId: string, limit = -1): RunSummary[] {
  const query = `select ${SUMMARY} from runs where project_id = ? order by started_at desc, rowid desc limit ?`;
  return store.texts(query, projectId, limit).map((summary) => JSON.parse(summary));
}

export function readRun(store: Store, id: string): Run {
  type Row = Record<'summary' | 'project' | 'variables' | 'folder' | 'inputs' | 'sources', string>;
  const query = `select ${SUMMARY} as summary, project, variables, folder, inputs, sources
    from runs join definitions on digest = definition where id = ?`;
  const [row] = store.rows<Row>(query, id);
  if (!row) throw new TieoutError('store', 'That run has been deleted.');
  const results = store.texts('select result from results where run_id = ? order by position', id);
  return {
    ...JSON.parse(row.summary),
    project: JSON.parse(row.project),
    variables: JSON.parse(row.variables),
    folder: row.folder,
    inputs: JSON.parse(row.inputs),
    sources: JSON.parse(row.sources),
    tests: results.map((result) => JSON.parse(result)),
  };
}

/** Reads each run once, for the many results that may be from it. */
export function runReader(store: Store): (id: string) => Run {
  const runs = new Map<string, Run>();
  return (id) => runs.getOrInsertComputed(id, () => readRun(store, id));
}

function freeze(store: Store, project: Project): string {
  const json = JSON.stringify(project);
  const digest = createHash('sha256').update(json).digest('hex');
  store.change('insert or ignore into definitions values (?, ?)', digest, json);
  return digest;
}

function putResults(store: Store, id: string, tests: readonly TestResult[]): void {
  const { status, counts } = tally(tests);
  store.change('update runs set status = ?, counts = ? where id = ?', status, JSON.stringify(counts), id);
  const put = store.db.prepare('insert or replace into results values (?, ?, ?, ?, ?)');
  for (const test of tests) put.run(id, test.index, test.pairId, test.testId, JSON.stringify(test));
}

/** Whether any process is running the project. Call `tidyStore` first, so that a dead one does not count. */
export function isRunning(store: Store, projectId: string): boolean {
  return store.texts("select id from runs where project_id = ? and state = 'running'", projectId).length > 0;
}

/**
 * Notes that a run has started, so that it shows as interrupted if this process dies. Runs of one project never
 * overlap: while another is under way this does nothing and gives false.
 */
export function beginRun(store: Store, run: Run): boolean {
  const insert = `insert into runs (id, project_id, definition, pid, state, started_by, as_of, started_at, partial, variables, folder)
    values (@id, @projectId, @definition, @pid, 'running', @trigger, @asOf, @startedAt, @partial, @variables, @folder)`;
  const values = { ...run, pid: process.pid, partial: Number(run.partial), variables: JSON.stringify(run.variables) };
  return store.write(() => {
    if (isRunning(store, run.projectId)) return false;
    store.change(insert, { ...values, definition: freeze(store, run.project) });
    return true;
  });
}

/** Commits a run's results. Its evidence must be on the disk already. */
export function finishRun(store: Store, { id, finishedAt, inputs, sources, tests }: Run): void {
  const update = `update runs set state = 'finished', finished_at = ?, inputs = ?, sources = ?
    where id = ? and state = 'running'`;
  store.write(() => {
    const changes = store.change(update, finishedAt, JSON.stringify(inputs), JSON.stringify(sources), id);
    if (changes === 0) throw new TieoutError('store', 'The project was deleted while it was running.');
    putResults(store, id, tests);
  });
}

export function finaliseRun(store: Store, id: string, sources?: readonly SourceRecord[]): void {
  const json = sources ? JSON.stringify(sources) : null;
  store.change('update runs set settled = 1, sources = coalesce(?, sources) where id = ?', json, id);
}

/** Ends a run that has not finished, and says whether it was one. */
export function abandonRun(store: Store, id: string, state: 'cancelled' | 'interrupted'): boolean {
  return store.change("update runs set state = ?, settled = 1 where id = ? and state = 'running'", state, id) > 0;
}

export function assertChangeable({ state, signature }: RunSummary): void {
  if (state !== 'finished') throw new TieoutError('store', 'That run did not finish.');
  if (signature) throw new TieoutError('store', `${signature.name} has signed this run, so it cannot be changed.`);
}

function changeUnsigned(store: Store, id: string, change: () => void): void {
  store.write(() => {
    const [summary] = store.texts(`select ${SUMMARY} from runs where id = ?`, id);
    if (!summary) throw new TieoutError('store', 'That run has been deleted.');
    assertChangeable(JSON.parse(summary));
    change();
  });
}

export function signRun(store: Store, id: string, signature: Signature): void {
  changeUnsigned(store, id, () => {
    store.change('update runs set signature = ? where id = ?', JSON.stringify(signature), id);
  });
}

/** Replaces the definition and results of a run that has been judged again from its evidence. */
export function reviseRun(store: Store, { id, project, tests }: Pick<Run, 'id' | 'project' | 'tests'>): void {
  changeUnsigned(store, id, () => {
    store.change('update runs set definition = ? where id = ?', freeze(store, project), id);
    store.change('delete from definitions where digest not in (select definition from runs)');
    putResults(store, id, tests);
  });
}

/** A result, and the run that it is from. */
export interface DatedResult extends TestResult {
  runId: string;
  asOf: string;
}

function datedResults(store: Store, query: string, parameters: object): DatedResult[] {
  return store.rows<{ result: string; run_id: string; as_of: string }>(query, parameters).map((row) => {
    const result: TestResult = JSON.parse(row.result);
    return { ...result, runId: row.run_id, asOf: result.origin?.asOf ?? row.as_of };
  });
}

export interface TestAddress {
  projectId: string;
  pairId: string;
  testId: string;
}

const LONGEST_HISTORY = 2000;

/** A test's latest results, oldest first; with `before`, only those of runs whose time is earlier. */
export function testHistory(store: Store, test: TestAddress, before?: Date): DatedResult[] {
  // A result that a sign-off has gathered counts once, from the first run that still holds it.
  return datedResults(
    store,
    `select result, run_id, as_of, coalesce(result ->> '$.origin.asOf', as_of) as made, min(runs.rowid) as run_order
    from results join runs on id = run_id
    where project_id = @projectId and pair_id = @pairId and test_id = @testId and (@before is null or made < @before)
    group by coalesce(result ->> '$.origin.runId', run_id) order by made desc, run_order desc limit ${LONGEST_HISTORY}`,
    { ...test, before: before?.toISOString() ?? null },
  ).reverse();
}

/** A test's last `count` results that are not Error, oldest first. Unlike its history, no other result is read. */
export function recentMeasured(store: Store, test: TestAddress, count: number): DatedResult[] {
  // The inner limit keeps SQLite from merging the two queries, which would have it parse every result before it sorts.
  return datedResults(
    store,
    `select result, run_id, as_of from (
      select results.rowid as row, as_of from results join runs on id = run_id
      where project_id = @projectId and pair_id = @pairId and test_id = @testId
      order by as_of desc, runs.rowid desc limit ${LONGEST_HISTORY})
    cross join results on results.rowid = row where result ->> 'status' != 'error' limit @count`,
    { ...test, count },
  ).reverse();
}

/** A test's last result with evidence among the runs that were made before `runId`, whatever their `--as-of`. */
export function resultBefore(store: Store, test: TestAddress, runId: string): DatedResult | undefined {
  return datedResults(
    store,
    `select result, run_id, as_of from results join runs on id = run_id
    where project_id = @projectId and pair_id = @pairId and test_id = @testId
      and runs.rowid < (select rowid from runs where id = @runId) and json_type(result, '$.layout') is not null
    order by runs.rowid desc limit 1`,
    { ...test, runId },
  )[0];
}

/**
 * The runs that may hold a test's latest result, so that a long history need not be read. Whole runs of one definition
 * have the same tests, so of those only the last counts: by the day that it started, and by the day that it is for.
 * A signed run may have been gathered from others, and its results have days of their own.
 */
const RUNS_WITH_LATEST = `
  select id from (
    select id,
      row_number() over (partition by definition order by substr(started_at, 1, 10) desc, rowid desc) as by_start,
      row_number() over (partition by definition order by substr(min(as_of, started_at), 1, 10) desc, rowid desc) as by_day
    from runs where project_id = @projectId and state = 'finished' and not partial and signature is null)
  where by_start = 1 or by_day = 1
  union all select id from runs where project_id = @projectId and (partial or signature is not null)`;

/**
 * The latest result of every test that a project has run. A run that was set back to an earlier day does not replace a
 * result of a later day. Within a day the last run wins, since `--as-of` with a date alone means that day's first
 * moment. A run that was set ahead counts on the day that it started, or no run could follow it. So does any
 * run of a monitor, whose last look at a table is the one that says how the table is now.
 */
export function latestResults(store: Store, projectId: string): DatedResult[] {
  const ofMonitor = `result ->> 'type' in (${Object.keys(monitorTests)
    .map((type) => `'${type}'`)
    .join()})`;
  const time = `iif(${ofMonitor}, started_at, min(coalesce(result ->> '$.origin.asOf', as_of), started_at))`;
  const day = `substr(${time}, 1, 10)`;
  // Beside max(), SQLite takes the other columns from the row that has the maximum.
  return datedResults(
    store,
    `select result, run_id, as_of, max(${day} || format('%020d', runs.rowid)) from runs cross join results on id = run_id
    where id in (${RUNS_WITH_LATEST}) group by pair_id, test_id order by position`,
    { projectId },
  );
}
