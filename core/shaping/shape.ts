// Runs a dataset's steps of shaping in order.

import { BIZDATE, businessDate } from '../base/business-date.ts';
import { TieoutError } from '../base/errors.ts';
import type { Session } from '../base/session.ts';
import type { Dataset, DatasetRef, StepKind } from '../project/dataset.ts';
import { type ShapingStep, stepsOf } from '../project/steps.ts';
import { VARIABLE_REFERENCE, type Variables } from '../project/variables.ts';
import type { NotFound } from '../sources/not-found.ts';
import {
  alreadyLoaded,
  columnNames,
  markLoaded,
  type Source,
  type SourceFormat,
  type StepRecord,
} from '../sources/source.ts';
import { scanHints, untypedColumns, zoneOf } from '../table/scan-hints.ts';
import { type ColumnSettings, Table } from '../table/table.ts';
import { userSqlError } from '../user-sql/parse.ts';
import { ALL_HINTS, AMBIGUOUS_HINTS } from '../values/hints.ts';
import { type Worked, withComputed } from './computed.ts';
import { withFilter } from './filter.ts';
import { withGrouping } from './group.ts';
import { withLookup } from './lookup.ts';
import { withoutMarks } from './marks.ts';
import { withPivot } from './pivot.ts';
import type { Guesses, Step } from './step.ts';
import { loaded, release } from './tables.ts';
import { withUnpivot } from './unpivot.ts';

/** What a pair says about the columns that a step starts from. The step is named as the dataset's property is. */
export type PairSettings = (source: Source, step: StepKind) => Promise<ColumnSettings[]>;

/** What shaping takes from the pair of which the dataset is a side. */
export interface InPair {
  settingsOf: PairSettings;
  isKey(name: string): boolean;
  /** Keeps the marks of rows that were not found from being equal to the other side's. */
  markEnding?: string;
  guesses?: Guesses;
}

export interface Shaping {
  variables: Variables;
  /** The time that `${bizdate}` is the day of, if not now. */
  asOf?: Date;
  openLookup(ref: DatasetRef): Promise<Source>;
  pair?: InPair;
  /** Called after each step, while its table can be read. */
  onStep?(result: StepResult): Promise<void>;
}

export interface StepResult {
  table: Table;
  worked?: Worked;
  lookup?: Source;
  notFound?: NotFound;
}

/** A source of up to this many rows is stored, since planning its steps for each query would take longer than that. */
const STORED_ROWS = 200_000;

/** The rows that are removed may be the only ones to show whether the day or the month comes first. */
async function removedHints(session: Session, whole: Source, rest: Source): Promise<SourceFormat['removedHints']> {
  const left = await scanHints(session, await rest.rows(), untypedColumns(rest), ALL_HINTS & ~AMBIGUOUS_HINTS);
  if (!left.some((hints) => hints & AMBIGUOUS_HINTS)) return whole.sourceFormat.removedHints;
  const hints = await scanHints(session, await whole.rows(), untypedColumns(whole));
  const named = whole.columns.map(({ name }, index): [string, number] => [
    name,
    (hints[index] ?? 0) & ~AMBIGUOUS_HINTS,
  ]);
  return [...(whole.sourceFormat.removedHints ?? []), ...named];
}

const inZone = (source: Source, zone?: string): Source => ({
  ...source,
  sourceFormat: { ...source.sourceFormat, zone },
});

function nameOf(step: ShapingStep): string {
  if (step.kind === 'computed') return `computed column ${step.computed.name}`;
  if (step.kind === 'lookups') return `lookup of ${step.lookup.on.map(([ours]) => ours).join(', ') || 'a column'}`;
  return step.kind === 'group' ? 'grouping' : step.kind;
}

const changesRows = ({ kind }: ShapingStep): boolean => kind === 'filter' || kind === 'pivot' || kind === 'group';

async function runStep(
  before: Table,
  steps: readonly ShapingStep[],
  shaping: Shaping,
  common: Pick<Step, 'variables' | 'asOf' | 'context' | 'zone' | 'guesses'>,
): Promise<StepResult> {
  const current = steps.at(-1) as ShapingStep;
  const isSql = current.kind === 'computed' && 'sql' in current.computed;
  const unmarked = withoutMarks(before);
  const given = current.kind === 'computed' || current.kind === 'filter' ? unmarked.table : before;
  const table = isSql || changesRows(current) ? await loaded(given) : given;
  const settings = await shaping.pair?.settingsOf(table.source, current.kind);
  const step = { ...common, table, compared: new Table(table.session, inZone(table.source, common.zone), settings) };

  const apply = async (): Promise<StepResult> => {
    switch (current.kind) {
      case 'filter':
        return { table: await withFilter(step, unmarked, current.filter) };
      case 'computed':
        return withComputed(step, unmarked, current.computed);
      case 'lookups': {
        const lookup = await shaping.openLookup(current.lookup.dataset);
        const inLookup = { ...step, context: `${step.context} in ${lookup.label}` };
        return {
          lookup,
          ...(await withLookup(inLookup, current.lookup, lookup, shaping.pair ?? { isKey: () => false })),
        };
      }
      case 'unpivot':
        return { table: await withUnpivot(step, current.unpivot) };
      case 'pivot':
        return { table: await withPivot(step, current.pivot, steps.slice(0, -1)) };
      case 'group':
        return { table: await withGrouping(step, current.group) };
    }
  };
  const result = await apply();
  const { source } = result.table;
  if (changesRows(current)) {
    source.sourceFormat = {
      ...source.sourceFormat,
      removedHints: await removedHints(table.session, table.source, source),
    };
  }
  await shaping.onStep?.(result);
  await release(before, result.table);
  await release(table, result.table);
  return result;
}

/** An error of a step, with the step's property as the setting that mends it. */
function stepError(thrown: unknown, step: ShapingStep, label: string, context: string): unknown {
  const error = userSqlError(thrown, context);
  if (!(error instanceof TieoutError)) return error;
  // A question about how the file is written comes from the table, which knows nothing of steps.
  if (error.code === 'ambiguous')
    return new TieoutError(
      error.code,
      error.message.replace(`${label}:`, () => `${context}:`),
      error.remedy,
    );
  if (error.remedy) return error;
  const column = step.kind === 'computed' ? step.computed.name : undefined;
  return new TieoutError(error.code, error.message, { setting: step.kind, column });
}

/** The steps that run here. A database has applied a filter that comes first. */
function localSteps(dataset: Dataset, storedColumns: readonly string[]): ShapingStep[] {
  return stepsOf(dataset, storedColumns).filter((step, position) => !isSkipped(dataset, step, position));
}

export function isSkipped({ connection }: Dataset, step: ShapingStep, position: number): boolean {
  return step.kind === 'filter' && (step.filter.trim() === '' || (connection !== undefined && position === 0));
}

/** Applies a dataset's steps. Cells that are kept stay as they were written. */
export async function shapeSource(
  session: Session,
  stored: Source,
  dataset: Dataset,
  shaping: Shaping,
): Promise<Source> {
  const { variables, asOf = new Date() } = shaping;
  const steps = localSteps(dataset, columnNames(stored));
  const zone = zoneOf(stored);
  const isSmall = ({ source }: Table): boolean => (source.estimatedRows ?? 0) <= STORED_ROWS;
  // Expressions see the clock readings that the user sees. The zone applies to the result.
  let table = new Table(session, inZone(stored, undefined));
  if (alreadyLoaded(stored)) markLoaded(table.source);
  const [first] = steps;
  if (isSmall(table) || (first && changesRows(first))) table = await loaded(table);
  let isCounted = table.source.load !== undefined;
  const rowsRead = isCounted ? { rowsRead: table.source.estimatedRows ?? 0 } : undefined;

  const records: StepRecord[] = [];
  for (const [position, step] of steps.entries()) {
    const context = `${stored.label}, ${nameOf(step)}`;
    const rowsBefore = isCounted ? table.source.estimatedRows : undefined;
    const result = await runStep(table, steps.slice(0, position + 1), shaping, {
      variables,
      asOf,
      context,
      zone,
      guesses: shaping.pair?.guesses,
    }).catch((error) => Promise.reject(stepError(error, step, stored.label, context)));
    table = result.table;
    isCounted ||= changesRows(step);
    const rowsAfter = isCounted ? table.source.estimatedRows : undefined;
    records.push({ kind: step.kind, rowsBefore, rowsAfter, lookup: result.lookup, notFound: result.notFound });
  }
  if (isSmall(table) && !shaping.onStep) table = await loaded(table);

  const definition = JSON.stringify(steps);
  const values = [...definition.matchAll(VARIABLE_REFERENCE)].map(([, name = '']) => variables[name]);
  if (definition.includes(BIZDATE)) values.push(businessDate(asOf));
  const lookups = records.flatMap(({ lookup }) => lookup?.identity ?? []);
  const filter = steps.find((step) => step.kind === 'filter')?.filter;
  const isEmptied = ({ kind, rowsAfter }: StepRecord): boolean => kind === 'filter' && rowsAfter === 0;
  const isEmptiedByServer = dataset.connection !== undefined && rowsRead?.rowsRead === 0;
  // Changed in place, so that it is still known to be loaded.
  Object.assign(table.source, {
    leftOut: stored.leftOut,
    headerAssumed: stored.headerAssumed,
    numberedRows: stored.numberedRows && table.source.numberedRows,
    steps: records,
    filteredToNothing: Boolean(dataset.filter?.trim()) && (isEmptiedByServer || records.some(isEmptied)),
    identity: stored.identity + definition + JSON.stringify([values, lookups]),
    sourceFormat: { ...table.source.sourceFormat, zone: stored.sourceFormat.zone },
  });
  // A reader corrects its encoding when the end of a file proves it wrong, which may be long after this.
  const settings = (): Source['settings'] => ({ ...stored.settings, ...(filter ? { filter } : {}), ...rowsRead });
  return Object.defineProperty(table.source, 'settings', { get: settings });
}
