// The first stage: a frozen plan, with each column's format inferred from a sample.

import { Decimal } from '../base/decimal.ts';
import { must, TieoutError } from '../base/errors.ts';
import { lazy } from '../base/lazy.ts';
import type { Session } from '../base/session.ts';
import { type Both, both, bothAsync, SIDES } from '../base/sides.ts';
import { type Bands, EXACT, judgeAmount, resolveThreshold, type Verdict } from '../project/threshold.ts';
import {
  type Ambiguity,
  type ComparedColumn,
  comparedColumn,
  type FormatHints,
  hintColumns,
} from '../table/formats.ts';
import { formatsMustAgree } from '../table/formats-agree.ts';
import { scanHints } from '../table/scan-hints.ts';
import { AMBIGUOUS_HINTS, KIND_HINTS } from '../values/hints.ts';
import type { ComparisonRequest, KeepEqual } from './comparison.ts';
import type { Field } from './field.ts';
import { type Input, openInput } from './input.ts';
import type { JoinMethod } from './pair/join.ts';
import type { Prefilter } from './prefilter/prefilter.ts';
import type { ScanTuning } from './prefilter/same-cells/same-cells.ts';

/** Choices that change the route and never the answer. With them a test sends a few rows the way of millions. */
export interface Tuning {
  prefilters?: readonly Prefilter[];
  joinMethod?: JoinMethod;
  sampleRows?: number;
  /** A table with more columns has its cells compared in lists. */
  widestUsual?: number;
  scan?: ScanTuning;
}

/** What is fixed before any row is read. */
export interface Settings extends Readonly<ComparisonRequest> {
  readonly session: Session;
  readonly tuning: Tuning;
  /** The threshold of each column. */
  readonly bands: readonly Bands[];
  readonly keepEqual: KeepEqual;
}

export interface Plan extends Settings {
  /** The rows and their sample. This fetches a server's rows, so it waits to be asked: a prefilter may spare that. */
  readonly input: () => Promise<Input>;
  readonly hints: FormatHints;
  /** The source columns to scan for hints during the pass over every row. */
  readonly toScan: Both<readonly number[]>;
  readonly fields: readonly Field[];
  readonly ambiguities: readonly Ambiguity[];
  readonly assumedAlike: readonly Ambiguity[];
}

export function settingsFor(session: Session, request: ComparisonRequest, tuning: Tuning): Settings {
  const bands = bandsOf(request);
  // Under a rule such as High is good at 0, equal pairs fail, and so are evidence.
  const keepEqual = equalRowsPass(bands) ? (request.keepEqual ?? 'never') : 'always';
  return { ...request, session, tuning, bands, keepEqual };
}

export async function planComparison(settings: Settings): Promise<Plan> {
  const input = lazy(() => openInput(settings));
  const plan = withHints({ ...settings, input, toScan: both(() => []) }, await sampleHints(settings, input));
  return Object.freeze({ ...plan, toScan: await columnsToScan(plan) });
}

/** The plan under the formats that these hints give. Each of the `flipped` ambiguities takes its other answer. */
export function withHints(
  plan: Omit<Plan, 'hints' | 'fields' | 'ambiguities' | 'assumedAlike'>,
  hints: FormatHints,
  flipped: readonly Ambiguity[] = [],
): Plan {
  const fields = plan.columns.map((column, position) =>
    asField(comparedColumn(column, plan.sources, hints, flipped), position, must(plan.bands[position])),
  );
  const toScan = both((side) => plan.toScan[side].filter((index) => hints.unscanned[side].has(index)));
  const ambiguities = fields.flatMap((one) => one.ambiguities);
  const assumedAlike = fields.flatMap((one) => one.assumedAlike);
  return Object.freeze({ ...plan, hints, toScan, fields, ambiguities, assumedAlike });
}

export function asField(compared: ComparedColumn, position: number, bands: Bands): Field {
  const isGuessed = compared.ambiguities.some(({ isGuess }) => isGuess);
  return { ...compared, position, bands, isGuessed, whenEqual: verdictOnEqual(bands) };
}

export function isFullyScanned({ hints }: Plan): boolean {
  return SIDES.every((side) => hints.unscanned[side].size === 0);
}

function bandsOf({ columns, thresholds, variables = {} }: ComparisonRequest): Bands[] {
  return columns.map(({ name, key }) => {
    const threshold = thresholds?.get(name);
    if (!threshold) return resolveThreshold(EXACT, {}, name);
    const context = `The threshold of ${name}`;
    if (key) throw new TieoutError('definition', `${context}: a key is matched exactly, and takes no threshold.`);
    if (!columns.some((column) => column.key)) {
      const message = `${context} needs a key, to say which rows to subtract. Choose a key, or remove the threshold.`;
      throw new TieoutError('definition', message, { setting: 'columns', column: name });
    }
    return resolveThreshold(threshold, variables, context);
  });
}

export function verdictOnEqual(bands: Bands): Verdict {
  return judgeAmount(bands, Decimal(0), Decimal(0));
}

export function equalRowsPass(bands: readonly Bands[]): boolean {
  return bands.every((one) => verdictOnEqual(one) === 'passed');
}

async function sampleHints({ session, sources, columns }: Settings, input: Plan['input']): Promise<FormatHints> {
  const sampled = await bothAsync(async (side) => {
    const indexes = hintColumns(sources[side], side, columns);
    if (indexes.length === 0) return { found: [], unscanned: [] };
    const { table, isWhole } = (await input()).sample[side];
    return { found: await scanHints(session, table, indexes), unscanned: isWhole ? [] : indexes };
  });
  return { found: both((side) => sampled[side].found), unscanned: both((side) => new Set(sampled[side].unscanned)) };
}

/** The columns in which the rows that are set aside may hold a hint that matters. */
async function columnsToScan(plan: Plan): Promise<Both<number[]>> {
  const { sources, fields, hints, thresholds } = plan;
  const unscanned = both((side) => [...hints.unscanned[side]]);
  const sidesDiffer = fields.some(({ trustsText }) => !trustsText) || !formatsMustAgree(plan.columns, sources, hints);
  if (sidesDiffer || isFullyScanned(plan)) return unscanned;

  const { reformatted } = await plan.input();
  return both((side) =>
    unscanned[side].filter((index) => {
      const field = fields.find(({ column }) => column.index[side] === index);
      // These cells are set aside though their text differs, so each side may have hints of its own.
      if (!field || reformatted.has(field.position)) return true;
      const { key, type, name } = field.column;
      const found = hints.found[side][index] ?? 0;
      return key
        ? (found & ~KIND_HINTS) !== 0 || type !== 'auto'
        : thresholds?.has(name) && (found & AMBIGUOUS_HINTS) !== 0;
    }),
  );
}
